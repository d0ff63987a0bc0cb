/* A line of flags, a line with a pattern, and a subject. */
#include "regex/regex.h"
#include "fuzz.h"

static void try_dialect(struct text pattern, enum regex_dialect dialect, unsigned flags,
                        struct text subject)
{
    struct diag diag = {0};
    struct regex *regex = regex_compile(pattern, dialect, flags, &diag);

    if (regex && regex_test(regex, subject, &diag) == REGEX_MATCH) {
        struct regex_scan scan = regex_scan(regex, subject);
        struct text groups[3];

        while (regex_scan_next(&scan, groups, COUNT_OF(groups), &diag) == REGEX_MATCH)
            continue;
    }

    regex_free(regex);
    diag_free(&diag);
}

void fuzz_one(struct text input)
{
    static const char *const uses[] = {"replace($b, $a, '[$1$2]'), tokenize($b, $a)",
                                       "analyze-string($b, $a)"};
    unsigned flags;

    if (!fuzz_is_string(input) || !regex_parse_flags(fuzz_take_line(&input), &flags))
        return;

    struct text pattern = fuzz_take_line(&input);
    try_dialect(pattern, REGEX_XSD, 0, input);
    try_dialect(pattern, REGEX_XPATH, flags, input);
    fuzz_evaluate(uses, COUNT_OF(uses), pattern, input);
}
