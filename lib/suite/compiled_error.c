/* From places in a compiled suite back to the suite that was written. */
#include "base/search.h"
#include "base/uri.h"
#include "suite/compiled.h"

static bool is_compiled(const struct compiled_suite *suite, const struct site *site)
{
    return site && site->source && site->source->uri && strcmp(site->source->uri, suite->uri) == 0;
}

static const struct source *original_of(const struct compiled_suite *suite, unsigned line)
{
    static const struct source unknown;
    const struct compiled_line *lines = suite->lines.items;
    size_t before = COUNT_WHILE(i, suite->lines.count, lines[i].line <= line);

    return before ? &lines[before - 1].origin : &unknown;
}

/* An error of the host's own functions has no place in the user's expression to show. */
static bool is_in_own_call(const struct site *site)
{
    return !site->start && text_starts_with(site->source->text, TEXT("xtc"));
}

/* The calls less that of the unit, and with the suite's own lines. */
static void translate_calls(const struct compiled_suite *suite, struct error *error)
{
    const struct call *calls = error->calls.items;
    size_t count = error->calls.count;

    memset(&error->calls, 0, sizeof(error->calls));
    for (size_t i = 0; i < count; i++) {
        struct call call = calls[i];

        if (is_compiled(suite, call.site))
            call.site = HEAP_NEW(struct site, original_of(suite, call.site->source->line));
        if (!strstr(call.callee, "xtc:unit-"))
            HEAP_ADD(error->calls, call);
    }
}

void compiled_error_to_diag(const struct compiled_suite *suite, const struct error *error,
                            struct diag *diag)
{
    struct buffer explanation = HEAP_BUFFER;
    struct error shown = *error;
    struct place place = site_place(&error->site);

    if (is_compiled(suite, &error->site)) {
        const struct source *original = original_of(suite, error->site.source->line);

        place.file = original->uri ? heap_adopt(uri_for_display(original->uri)) : "<stdin>";
        place.line = original->line;
        place.column = 0;
        shown.site.source = is_in_own_call(&error->site)
                                ? NULL
                                : HEAP_NEW(struct source, .text = error->site.source->text);
    }

    translate_calls(suite, &shown);
    buffer_add_string(&explanation, error->message);
    buffer_add_char(&explanation, '\n');
    error_explain(&shown, &explanation);

    diag_set_code(diag, place, error->code->uri == URI_SUITE ? NULL : error_code_text(error),
                  "%.*s", TEXT_ARG(text_trim(buffer_text(&explanation))));
}
