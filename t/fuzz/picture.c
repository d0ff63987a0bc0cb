/* A line with a picture, a line with a language, and a value as text. */
#include "fuzz.h"

void fuzz_one(struct text input)
{
    static const char *const uses[] = {
        "let $v := tokenize($b, '\n') return format-integer(xs:integer($v[2]), $a, $v[1])",
        "let $v := tokenize($b, '\n') return format-dateTime(xs:dateTime($v[2]), $a, $v[1], (), "
        "$v[3])",
        "let $v := substring-after($b, '\n') return (format-number(xs:double($v), $a), "
        "format-number(xs:float($v), $a), format-number(xs:decimal($v), $a))",
        "parse-ietf-date($a)"};

    if (!fuzz_is_string(input))
        return;

    struct text picture = fuzz_take_line(&input);
    fuzz_evaluate(uses, COUNT_OF(uses), picture, input);
}
