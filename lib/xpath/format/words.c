#include "xpath/format/words.h"

#include <utf8proc.h>

#include "base/utf8.h"
#include "xdm/digits.h"
#include "xdm/heap.h"
#include "xdm/strings.h"

/* The cardinal and the ordinal. */
static const char *const below_twenty[][2] = {
    {"zero", "zeroth"},         {"one", "first"},           {"two", "second"},
    {"three", "third"},         {"four", "fourth"},         {"five", "fifth"},
    {"six", "sixth"},           {"seven", "seventh"},       {"eight", "eighth"},
    {"nine", "ninth"},          {"ten", "tenth"},           {"eleven", "eleventh"},
    {"twelve", "twelfth"},      {"thirteen", "thirteenth"}, {"fourteen", "fourteenth"},
    {"fifteen", "fifteenth"},   {"sixteen", "sixteenth"},   {"seventeen", "seventeenth"},
    {"eighteen", "eighteenth"}, {"nineteen", "nineteenth"},
};

static void spell_below_hundred(uint64_t number, bool is_ordinal, struct buffer *out)
{
    static const char *const stems[] = {"twent", "thirt",  "fort",  "fift",
                                        "sixt",  "sevent", "eight", "ninet"};

    if (number >= 20) {
        buffer_add_string(out, stems[number / 10 - 2]);
        number %= 10;
        if (!number) {
            buffer_add_string(out, is_ordinal ? "ieth" : "y");
            return;
        }
        buffer_add_string(out, is_ordinal ? "y-" : "y ");
    }
    buffer_add_string(out, below_twenty[number][is_ordinal]);
}

void words_spell(uint64_t number, bool is_ordinal, struct buffer *out)
{
    static const struct {
        unsigned zeros;
        const char *name;
    } scales[] = {
        {18, " quintillion"}, {15, " quadrillion"}, {12, " trillion"}, {9, " billion"},
        {6, " million"},      {3, " thousand"},     {2, " hundred"},
    };

    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        uint64_t scale = powers_of_ten[scales[i].zeros];

        if (number < scale)
            continue;

        words_spell(number / scale, false, out);
        buffer_add_string(out, scales[i].name);
        number %= scale;
        if (!number) {
            buffer_add_string(out, is_ordinal ? "th" : "");
            return;
        }
        buffer_add_string(out, number < 100 ? " and " : " ");
    }
    spell_below_hundred(number, is_ordinal, out);
}

const char *words_ordinal_suffix(struct text digits)
{
    static const char *const suffixes[] = {"th", "st", "nd", "rd"};
    size_t last = (size_t)(digits.data[digits.length - 1] - '0');
    bool is_teen = digits.length > 1 && digits.data[digits.length - 2] == '1';

    return suffixes[is_teen || last >= COUNT_OF(suffixes) ? 0 : last];
}

static bool ends_word(char c)
{
    return c == ' ' || c == '-' || c == '.';
}

static struct text title_case(struct text rest)
{
    struct buffer out = HEAP_BUFFER;

    buffer_reserve(&out, rest.length);
    while (rest.length) {
        size_t length = 0;

        if (!text_starts_with(rest, TEXT("and ")))
            buffer_add_code_point(&out, utf8proc_totitle(utf8_next(&rest)));

        while (length < rest.length && !ends_word(rest.data[length++]))
            continue;
        buffer_add(&out, (struct text){rest.data, length});
        rest = text_after(rest, length);
    }
    return buffer_text(&out);
}

struct text words_in_case(struct text words, enum letter_case letter_case)
{
    if (letter_case == CASE_TITLE)
        return title_case(words);
    return letter_case == CASE_UPPER ? string_upper_case(words) : string_lower_case(words);
}
