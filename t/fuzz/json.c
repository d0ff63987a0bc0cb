/* JSON, through each of its readers and writers. */
#include "fuzz.h"

void fuzz_one(struct text input)
{
    static const char *const uses[] = {
        "parse-json($a)",
        "parse-json($a, map {'liberal': true(), 'escape': true(), 'duplicates': 'reject'})",
        "json-to-xml($a) ! (., xml-to-json(., map {'indent': true()}))",
        "xml-to-json(json-to-xml($a, map {'escape': true(), 'duplicates': 'use-first'}))"};

    if (fuzz_is_string(input))
        fuzz_evaluate(uses, COUNT_OF(uses), input, TEXT(""));
}
