/* An expression, which is also run. */
#include "fuzz.h"

void fuzz_one(struct text input)
{
    if (fuzz_is_string(input))
        fuzz_evaluate(&input.data, 1, TEXT("12.5"), TEXT("año 2"));
}
