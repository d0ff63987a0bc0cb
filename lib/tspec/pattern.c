#include "tspec/pattern.h"

/* Not in the heap, so that a leak checker sees what holds the patterns. */
static struct table compiled;

struct regex *tspec_pattern(struct text source, struct value element, struct diag *diag)
{
    struct regex *regex = table_get(&compiled, source);
    struct diag cause = {0};

    if (!regex) {
        regex = regex_compile(source, REGEX_PCRE, REGEX_MULTILINE, &cause);
        if (regex)
            table_put(&compiled, text_of(xstrndup(source.data, source.length)), regex);
        markup_adopt(diag, element, &cause);
    }
    return regex;
}
