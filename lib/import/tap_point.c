#include "import/tap_point.h"

#include <ctype.h>
#include <strings.h>

#include "import/formats.h"

bool tap_take_word(struct text *rest, const char *word)
{
    size_t length = strlen(word);

    if (rest->length < length || strncasecmp(rest->data, word, length) != 0)
        return false;

    *rest = text_after(*rest, length);
    return true;
}

const char *tap_unescape(struct text text, struct arena *arena)
{
    char *copy = arena_string(arena, text);
    char *end = copy;

    for (const char *c = copy; *c; c++) {
        if (c[0] == '\\' && (c[1] == '#' || c[1] == '\\'))
            c++;
        *end++ = *c;
    }
    *end = '\0';
    return copy;
}

static bool starts_with_letter(struct text text)
{
    return text.length && (isalnum((unsigned char)text.data[0]) || text.data[0] == '_');
}

/* What follows a `#`. A failure with SKIP stays a failure. */
static bool read_directive(struct text rest, struct tap_point *point)
{
    bool is_ok = point->status == STATUS_PASS;

    if (tap_take_word(&rest, "time=")) {
        point->seconds = import_number(rest) / (text_ends_with(rest, TEXT("ms")) ? 1000 : 1);
        return true;
    }

    if (tap_take_word(&rest, "skipped") || tap_take_word(&rest, "skip")) {
        if (starts_with_letter(rest))
            return false;
        point->status = is_ok ? STATUS_SKIP : STATUS_FAIL;
    } else if (tap_take_word(&rest, "todo") && !starts_with_letter(rest)) {
        point->status = is_ok ? STATUS_XPASS : STATUS_XFAIL;
    } else {
        return false;
    }

    text_take(&rest, ":");
    point->reason = text_trim(rest);
    return true;
}

static void read_description(struct text rest, struct tap_point *point)
{
    if (text_is(rest, "-") || text_starts_with(rest, TEXT("- ")))
        rest = text_after(rest, 1);

    for (size_t i = 0; i < rest.length; i++) {
        bool may_be_directive = rest.data[i] == '#' && (!i || char_is_space(rest.data[i - 1]));

        if (may_be_directive && read_directive(text_trim(text_after(rest, i + 1)), point))
            rest.length = i;
    }
    point->description = text_trim(rest);
}

bool tap_point_parse(struct text line, struct tap_point *point)
{
    struct text rest = line;
    bool is_ok = text_take(&rest, "ok");

    if (!is_ok && !text_take(&rest, "not ok"))
        return false;
    if (is_ok ? rest.length && !char_is_space(rest.data[0]) : starts_with_letter(rest))
        return false;

    *point = (struct tap_point){.status = is_ok ? STATUS_PASS : STATUS_FAIL};
    rest = text_trim(rest);

    struct text after_number = rest;
    point->is_numbered = text_take_number(&after_number, &point->number) &&
                         (!after_number.length || char_is_space(after_number.data[0]));
    read_description(point->is_numbered ? text_trim(after_number) : rest, point);
    return true;
}
