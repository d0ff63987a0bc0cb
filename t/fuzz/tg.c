/* A test script, in both languages. */
#include "fuzz.h"
#include "tg/driver.h"
#include "tg/renumber.h"

static void translate(struct text input, enum tg_language language, struct buffer *out)
{
    struct tg_script script = {"script", language};
    struct tg_settings settings = {.failing = TG_FULL, .name = "D", .speaks_tap = input.length % 2};
    struct diag diag = {0};

    if (tg_script_parse(&script, input, &diag))
        (language == TG_C ? tg_write_c : tg_write_ada)(&script, &settings, out);
    tg_script_free(&script);
    diag_free(&diag);
}

void fuzz_one(struct text input)
{
    struct buffer out = {0};
    struct diag diag = {0};

    translate(input, TG_ADA, &out);
    translate(input, TG_C, &out);
    tg_renumber(input, "script", &out, &diag);
    buffer_free(&out);
    diag_free(&diag);
}
