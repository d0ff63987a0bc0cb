/* Rules, a reference and an output, with `@` between them. */
#include "fuzz.h"
#include "num/compare.h"
#include "num/cut.h"

static struct text take_part(struct text *input)
{
    const char *end = memchr(input->data, '@', input->length);
    struct text part = end ? text_between(input->data, end) : *input;

    *input = text_after(*input, part.length + (end != NULL));
    return part;
}

void fuzz_one(struct text input)
{
    struct text rules_text = take_part(&input);
    struct num_data expected = {.text = take_part(&input), .name = "expected"};
    struct num_data actual = {.text = input, .name = "actual"};
    struct num_rules rules = {0};
    struct diag diag = {0};

    if (num_rules_parse(&rules, rules_text, FILE_PLACE("rules"), &diag) &&
        num_rules_check(&rules, &diag)) {
        struct num_comparison comparison = {&rules, expected, actual,
                                            .wants_series = input.length % 2};
        struct num_result result;

        num_compare(&comparison, &result, &diag);
        num_result_free(&result);
        diag_free(&diag);
        num_cut(&rules, actual, false, stdout, &diag);
    }

    num_rules_free(&rules);
    diag_free(&diag);
}
