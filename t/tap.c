#include "tap.h"

#include <stdarg.h>
#include <stdio.h>

static int count;
static int failures;

bool tap_check(bool passed, const char *title, ...)
{
    va_list arguments;

    printf("%s %d - ", passed ? "ok" : "not ok", ++count);
    va_start(arguments, title);
    vprintf(title, arguments);
    va_end(arguments);
    putchar('\n');

    failures += !passed;
    return passed;
}

bool tap_text(struct text actual, const char *expected, const char *title)
{
    if (tap_check(text_is(actual, expected), "%s", title))
        return true;

    printf("#   expected: %s\n#   actual:   %.*s\n", expected, TEXT_ARG(actual));
    return false;
}

int tap_finish(void)
{
    printf("1..%d\n", count);
    return failures > 0;
}
