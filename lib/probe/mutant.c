/* A mutant as an edit: making, applying and showing it. */
#include "probe/mutant.h"

#include <sys/param.h>

#include "base/utf8.h"
#include "xdm/strings.h"

enum {
    TITLE_CONTEXT = 24 /* bytes on each side of a change */
};

/* Of the characters that markup would misread, a replacement holds only `<`. */
static const char *escaped(const char *plain)
{
    struct buffer markup = HEAP_BUFFER;

    for (; *plain; plain++) {
        if (*plain == '<')
            buffer_add_string(&markup, "&lt;");
        else
            buffer_add_char(&markup, *plain);
    }
    return buffer_string(&markup);
}

/* The value around a change, with `middle` in place of that. */
static struct text excerpt(struct text value, size_t start, size_t end, struct text middle)
{
    size_t from = utf8_character_start(value, start - MIN(start, TITLE_CONTEXT));
    size_t to = MIN(end + TITLE_CONTEXT, value.length);

    while (to < value.length && utf8_is_continuation(value.data[to]))
        to++;

    return string_normalize_space(text_of(heap_printf(
        "%s%.*s%.*s%.*s%s", from ? "…" : "", (int)(start - from), value.data + from,
        TEXT_ARG(middle), (int)(to - end), value.data + end, to < value.length ? "…" : "")));
}

void mutant_add_in_value(const struct mutant_site *site, const char *kind, size_t start, size_t end,
                         const char *replacement)
{
    struct mutant mutant = site->common;
    struct text value = node_string(site->node);
    struct text old = {value.data + start, end - start};

    if (text_is(text_trim(old), replacement) ||
        !listing_find(mutant.listing, site->node, start, &mutant.start) ||
        !listing_find(mutant.listing, site->node, end, &mutant.end))
        return;

    struct text before = excerpt(value, start, end, old);
    struct text after = excerpt(value, start, end, text_of(replacement));

    mutant.kind = kind;
    mutant.replacement = escaped(replacement);
    mutant.title = heap_printf("%.*s → %.*s", TEXT_ARG(before), TEXT_ARG(after));
    HEAP_ADD(*site->mutants, mutant);
}

struct text mutant_apply(const struct mutant *mutant)
{
    struct text text = mutant->listing->text;
    struct buffer edited = HEAP_BUFFER;

    buffer_reserve(&edited, text.length + strlen(mutant->replacement));
    buffer_add(&edited, (struct text){text.data, mutant->start});
    buffer_add_string(&edited, mutant->replacement);
    buffer_add(&edited, text_after(text, mutant->end));
    return buffer_text(&edited);
}

static struct text first_line(struct text text)
{
    struct text line = TEXT("");

    text_next_line(&text, &line);
    return line;
}

struct text mutant_line(const struct mutant *mutant, bool is_applied)
{
    const struct listing *listing = mutant->listing;
    const char *text = listing->text.data;
    size_t start = listing->line_starts.items[listing_line(listing, mutant->start) - 1];
    struct text old = text_between(text + mutant->start, text + mutant->end);
    struct text middle = is_applied ? text_of(mutant->replacement) : first_line(old);
    struct text rest = first_line(text_after(listing->text, mutant->end));
    bool is_cut = !is_applied && middle.length < old.length;

    return text_trim(
        text_of(heap_printf("%.*s%.*s%s%.*s", (int)(mutant->start - start), text + start,
                            TEXT_ARG(middle), is_cut ? " … " : "", TEXT_ARG(rest))));
}
