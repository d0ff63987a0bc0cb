#include "report/style.h"

void style_add_status(struct buffer *out, enum report_status status, bool uses_colour)
{
    static const struct {
        const char *word;
        const char *colour;
    } looks[STATUS_COUNT] = {
        [STATUS_ERROR] = {"ERROR", STYLE_BOLD STYLE_RED},
        [STATUS_FAIL] = {"FAIL", STYLE_BOLD STYLE_RED},
        [STATUS_XPASS] = {"XPASS", STYLE_BOLD STYLE_RED},
        [STATUS_XFAIL] = {"xfail", STYLE_YELLOW},
        [STATUS_SKIP] = {"skip", STYLE_YELLOW},
        [STATUS_PASS] = {"pass", STYLE_GREEN},
    };

    buffer_printf(out, "%s%-5s%s ", uses_colour ? looks[status].colour : "", looks[status].word,
                  uses_colour ? STYLE_PLAIN : "");
}
