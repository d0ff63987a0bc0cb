#include "regex/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <unicode/uchar.h>
#include <utf8proc.h>

#include "base/icu.h"
#include "base/list.h"

enum {
    BLOCK_ALIGNMENT = 16,
    LAST_CASED = 0x1FFFF,
    DOTTED_CAPITAL_I = 0x130,
    DOTLESS_I = 0x131,
    LONG_S = 0x17F,
    KELVIN_SIGN = 0x212A
};

typedef LIST(struct char_range) range_list;

const char regex_category_names[][3] = {
    "Cn", "Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Me", "Nd", "Nl", "No", "Pc", "Pd", "Ps",
    "Pe", "Pi", "Pf", "Po", "Sm", "Sc", "Sk", "So", "Zs", "Zl", "Zp", "Cc", "Cf", "Cs", "Co",
};

uint32_t regex_categories_named(struct text name)
{
    uint32_t categories = 0;

    for (unsigned i = 0; name.length && i < REGEX_CATEGORY_COUNT; i++) {
        if (text_starts_with(text_of(regex_category_names[i]), name))
            categories |= 1U << i;
    }
    return categories;
}

static bool is_block_name(struct text name)
{
    for (size_t i = 0; i < name.length; i++) {
        if (!isascii(name.data[i]) || (!isalnum(name.data[i]) && name.data[i] != '-'))
            return false;
    }
    return name.length && isupper(name.data[0]);
}

static struct char_range block_range(int32_t block)
{
    int32_t first = 0;

    while (first < REGEX_LAST_CODE_POINT && ICU(ublock_getCode)(first) != block)
        first += BLOCK_ALIGNMENT;

    int32_t end = first;

    while (end < REGEX_LAST_CODE_POINT && ICU(ublock_getCode)(end) == block)
        end += BLOCK_ALIGNMENT;
    return (struct char_range){first, end - 1};
}

const struct regex_set *regex_set_of_block(struct arena *arena, struct text name, struct diag *diag)
{
    /* XML Schema keeps this name of Unicode 3.1, where it covered three blocks. */
    static const struct char_range private_use[] = {
        {0xE000, 0xF8FF}, {0xF0000, 0xFFFFD}, {0x100000, 0x10FFFD}};
    static struct char_range known[UCHAR_MAX * 4];

    if (text_is(name, "PrivateUse"))
        return regex_set_of_ranges(arena, private_use, COUNT_OF(private_use));
    if (!is_block_name(name) || !icu_load(ICU_COMMON, diag))
        return NULL;

    int32_t block = ICU(u_getPropertyValueEnum)(UCHAR_BLOCK, arena_string(arena, name));

    if (block <= UBLOCK_NO_BLOCK || (size_t)block >= COUNT_OF(known))
        return NULL;
    if (!known[block].last)
        known[block] = block_range(block);
    return regex_set_of_ranges(arena, &known[block], 1);
}

struct cased {
    int32_t code_point;
    int32_t lower;
    int32_t upper;
};

typedef LIST(struct cased) cased_list;

static void add_if_cased(cased_list *list, int32_t code_point)
{
    /* The lower case of this one is two characters. */
    int32_t lower = code_point == DOTTED_CAPITAL_I ? code_point : utf8proc_tolower(code_point);
    int32_t upper = utf8proc_toupper(code_point);

    if (lower != code_point || upper != code_point)
        LIST_ADD(*list, (struct cased){code_point, lower, upper});
}

/* The characters that have case. Finding all takes a millisecond, which ASCII need not pay. */
static cased_list *cased_characters(bool only_for_ascii)
{
    static cased_list lists[2];
    cased_list *list = &lists[only_for_ascii];

    if (list->count)
        return list;

    for (int32_t code_point = 'A'; code_point <= (only_for_ascii ? 'z' : LAST_CASED); code_point++)
        add_if_cased(list, code_point);
    if (only_for_ascii) {
        add_if_cased(list, DOTLESS_I);
        add_if_cased(list, LONG_S);
        add_if_cased(list, KELVIN_SIGN);
    }
    return list;
}

static const struct regex_set *set_of_list(struct arena *arena, range_list *list)
{
    const struct regex_set *set = regex_set_of_ranges(arena, list->items, list->count);

    free(list->items);
    return set;
}

const struct regex_set *regex_set_with_case_variants(struct arena *arena,
                                                     const struct regex_set *set)
{
    cased_list *all = cased_characters(regex_set_next(set, 0x80, REGEX_LAST_CODE_POINT) < 0);
    range_list cases = {0};
    range_list variants = {0};

    LIST_EACH (cased, *all) {
        if (regex_set_contains(set, cased->code_point)) {
            LIST_ADD(cases, (struct char_range){cased->lower, cased->lower});
            LIST_ADD(cases, (struct char_range){cased->upper, cased->upper});
        }
    }
    if (!cases.count)
        return set;

    const struct regex_set *shared = set_of_list(arena, &cases);

    LIST_EACH (cased, *all) {
        if (regex_set_contains(shared, cased->lower) || regex_set_contains(shared, cased->upper))
            LIST_ADD(variants, (struct char_range){cased->code_point, cased->code_point});
    }
    return regex_set_union(arena, set, set_of_list(arena, &variants));
}
