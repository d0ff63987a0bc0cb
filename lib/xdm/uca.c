#include "xdm/uca.h"

#include <stdlib.h>
#include <unicode/uchar.h>
#include <unicode/ucol.h>
#include <unicode/uscript.h>
#include <unicode/usearch.h>
#include <unicode/ustring.h>

#include "base/icu.h"
#include "xdm/error.h"

struct uca {
    UCollator *collator;
    bool is_reordered;
};

struct utf16 {
    UChar *units;
    int32_t length;
};

struct choice {
    const char *word;
    int value;
};

static const struct choice yes_or_no[] = {{"yes", UCOL_ON}, {"no", UCOL_OFF}, {0}};

static const struct choice strengths[] = {
    {"primary", UCOL_PRIMARY},
    {"secondary", UCOL_SECONDARY},
    {"tertiary", UCOL_TERTIARY},
    {"quaternary", UCOL_QUATERNARY},
    {"identical", UCOL_IDENTICAL},
    {"1", UCOL_PRIMARY},
    {"2", UCOL_SECONDARY},
    {"3", UCOL_TERTIARY},
    {"4", UCOL_QUATERNARY},
    {"5", UCOL_IDENTICAL},
    {0},
};

static const struct choice alternates[] = {
    {"non-ignorable", UCOL_NON_IGNORABLE},
    {"shifted", UCOL_SHIFTED},
    {"blanked", UCOL_SHIFTED},
    {0},
};

static const struct choice case_orders[] = {
    {"upper", UCOL_UPPER_FIRST},
    {"lower", UCOL_LOWER_FIRST},
    {0},
};

static const struct choice groups[] = {
    {"space", UCOL_REORDER_CODE_SPACE},   {"punct", UCOL_REORDER_CODE_PUNCTUATION},
    {"symbol", UCOL_REORDER_CODE_SYMBOL}, {"currency", UCOL_REORDER_CODE_CURRENCY},
    {"digit", UCOL_REORDER_CODE_DIGIT},   {0},
};

static bool choose(const struct choice *choices, struct text word, int *value)
{
    while (choices->word && !text_is(word, choices->word))
        choices++;
    *value = choices->value;
    return choices->word;
}

/* Takes what comes before the separator off `rest`, with the separator. */
static struct text take_until(struct text *rest, const char *separator)
{
    struct text taken = text_take_until(rest, separator);

    text_take(rest, separator);
    return taken;
}

struct parameter {
    const char *keyword;
    /* False when the value is unknown, or cannot be had. */
    bool (*apply)(UCollator *collator, const struct parameter *parameter, struct text value);
    const struct choice *choices;
    UColAttribute attribute;
};

static bool apply_attribute(UCollator *collator, const struct parameter *parameter,
                            struct text value)
{
    UErrorCode status = U_ZERO_ERROR;
    int chosen;

    if (!choose(parameter->choices, value, &chosen))
        return false;

    ICU(ucol_setAttribute)(collator, parameter->attribute, chosen, &status);
    return U_SUCCESS(status);
}

static bool apply_max_variable(UCollator *collator, const struct parameter *parameter,
                               struct text value)
{
    UErrorCode status = U_ZERO_ERROR;
    int chosen;

    if (!choose(parameter->choices, value, &chosen))
        return false;

    ICU(ucol_setMaxVariable)(collator, chosen, &status);
    return U_SUCCESS(status);
}

static bool apply_reorder(UCollator *collator, const struct parameter *parameter, struct text value)
{
    LIST(int32_t) codes = {0};
    UErrorCode status = U_ZERO_ERROR;

    while (value.length) {
        struct text word = take_until(&value, ",");
        int code;

        if (!choose(parameter->choices, word, &code))
            code = word.length == 4 ? ICU(u_getPropertyValueEnum)(UCHAR_SCRIPT, heap_string(word))
                                    : UCHAR_INVALID_CODE;
        if (code == UCHAR_INVALID_CODE)
            return false;
        HEAP_ADD(codes, code);
    }

    ICU(ucol_setReorderCodes)(collator, codes.items, (int32_t)codes.count, &status);
    return U_SUCCESS(status);
}

static bool check_version(UCollator *collator, const struct parameter *parameter UNUSED,
                          struct text value)
{
    UVersionInfo wanted;
    UVersionInfo offered;

    ICU(u_versionFromString)(wanted, heap_string(value));
    ICU(ucol_getUCAVersion)(collator, offered);
    return memcmp(wanted, offered, sizeof(wanted)) == 0;
}

static bool check_language(UCollator *collator, const struct parameter *parameter UNUSED,
                           struct text value)
{
    UErrorCode status = U_ZERO_ERROR;
    const char *locale = ICU(ucol_getLocaleByType)(collator, ULOC_VALID_LOCALE, &status);

    return text_is(value, "und") || (locale && *locale && strcmp(locale, "root") != 0);
}

static bool check_choice(UCollator *collator UNUSED, const struct parameter *parameter,
                         struct text value)
{
    return choose(parameter->choices, value, &(int){0});
}

static const struct parameter parameters[] = {
    {"fallback", check_choice, yes_or_no},
    {"lang", check_language},
    {"version", check_version},
    {"strength", apply_attribute, strengths, UCOL_STRENGTH},
    {"maxVariable", apply_max_variable, groups},
    {"alternate", apply_attribute, alternates, UCOL_ALTERNATE_HANDLING},
    {"backwards", apply_attribute, yes_or_no, UCOL_FRENCH_COLLATION},
    {"normalization", apply_attribute, yes_or_no, UCOL_NORMALIZATION_MODE},
    {"caseLevel", apply_attribute, yes_or_no, UCOL_CASE_LEVEL},
    {"caseFirst", apply_attribute, case_orders, UCOL_CASE_FIRST},
    {"numeric", apply_attribute, yes_or_no, UCOL_NUMERIC_COLLATION},
    {"reorder", apply_reorder, groups},
};

/* Of equal keywords, the last wins. */
static struct table parse_query(struct text query)
{
    struct table values = HEAP_TABLE;

    while (query.length) {
        struct text value = take_until(&query, ";");
        struct text keyword = take_until(&value, "=");

        if (keyword.length)
            table_put(&values, keyword, heap_string(value));
    }
    return values;
}

static bool has_value(const struct table *values, const char *keyword, const char *value)
{
    const char *actual = table_get(values, text_of(keyword));

    return actual && strcmp(actual, value) == 0;
}

static UCollator *open_collator(const char *language)
{
    char locale[ULOC_FULLNAME_CAPACITY] = "";
    UErrorCode status = U_ZERO_ERROR;
    struct diag diag = {0};

    if (!icu_load(ICU_I18N, &diag))
        error_raise_diag("FOCH0002", &diag);

    ICU(uloc_forLanguageTag)(language ? language : "", locale, sizeof(locale) - 1, NULL, &status);

    UCollator *collator = ICU(ucol_open)(locale, &status);

    if (!collator && language)
        return open_collator(NULL);
    if (!collator)
        error_raise("FOCH0002", "ICU has no collation data: %s", ICU(u_errorName)(status));
    return collator;
}

struct uca *uca_open(struct text query)
{
    struct table values = parse_query(query);
    UCollator *collator = open_collator(table_get(&values, TEXT("lang")));
    size_t applied = 0;

    /* ICU cannot blank, but that is shifting with no fourth level. */
    if (has_value(&values, "alternate", "blanked") &&
        (has_value(&values, "strength", "quaternary") || has_value(&values, "strength", "4")))
        table_put(&values, TEXT("strength"), heap_string(TEXT("tertiary")));

    for (size_t i = 0; i < COUNT_OF(parameters); i++) {
        const char *value = table_get(&values, text_of(parameters[i].keyword));

        applied += value && parameters[i].apply(collator, &parameters[i], text_of(value));
    }

    if (applied < values.count && has_value(&values, "fallback", "no")) {
        ICU(ucol_close)(collator);
        return NULL;
    }

    struct uca *uca = xmalloc(sizeof(*uca));

    *uca = (struct uca){collator, table_get(&values, TEXT("reorder"))};
    return uca;
}

static int32_t icu_length(size_t length)
{
    if (length > INT32_MAX / 8)
        error_raise("FOCH0004", "a string of %zu bytes is too long for a UCA collation", length);
    return (int32_t)length;
}

int uca_compare(const struct uca *uca, struct text left, struct text right)
{
    UErrorCode status = U_ZERO_ERROR;

    /* When ICU compares Latin text directly, it overlooks that digits were moved. Keys do not. */
    if (uca->is_reordered)
        return text_compare(uca_key(uca, left), uca_key(uca, right));
    return ICU(ucol_strcollUTF8)(uca->collator, left.data, icu_length(left.length), right.data,
                                 icu_length(right.length), &status);
}

static struct utf16 to_utf16(struct text text)
{
    int32_t capacity = icu_length(text.length);
    struct utf16 wide = {heap_bytes((text.length + 1) * sizeof(UChar))};
    UErrorCode status = U_ZERO_ERROR;

    ICU(u_strFromUTF8)(wide.units, capacity, &wide.length, text.data, capacity, &status);
    return wide;
}

static size_t utf8_size(const UChar *units, int32_t length)
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t size = 0;

    ICU(u_strToUTF8)(NULL, 0, &size, units, length, &status);
    return (size_t)size;
}

struct text uca_key(const struct uca *uca, struct text text)
{
    struct utf16 wide = to_utf16(text);

    for (int32_t capacity = wide.length * 2 + 8;;) {
        uint8_t *key = heap_bytes((size_t)capacity);
        int32_t size = ICU(ucol_getSortKey)(uca->collator, wide.units, wide.length, key, capacity);

        if (!size)
            memory_exhausted();
        if (size <= capacity)
            return (struct text){(const char *)key, (size_t)size - 1};
        capacity = size;
    }
}

static bool is_ignorable(const struct uca *uca, struct text text)
{
    return uca_compare(uca, text, TEXT("")) == 0;
}

static bool find(const struct uca *uca, struct text text, struct text part, bool from_end,
                 struct text *match)
{
    struct utf16 wide = to_utf16(text);
    struct utf16 pattern = to_utf16(part);
    UErrorCode status = U_ZERO_ERROR;
    UStringSearch *search = ICU(usearch_openFromCollator)(
        pattern.units, pattern.length, wide.units, wide.length, uca->collator, NULL, &status);

    if (!search)
        error_raise("FOCH0004", "cannot search with this collation: %s", ICU(u_errorName)(status));

    int32_t start = (from_end ? ICU(usearch_last) : ICU(usearch_first))(search, &status);
    int32_t length = ICU(usearch_getMatchedLength)(search);

    ICU(usearch_close)(search);
    if (start == USEARCH_DONE)
        return false;

    *match = (struct text){text.data + utf8_size(wide.units, start),
                           utf8_size(wide.units + start, length)};
    return true;
}

bool uca_search(const struct uca *uca, struct text text, struct text part,
                enum collation_anchor anchor, struct text *match)
{
    *match = (struct text){anchor == COLLATION_AT_END ? text_end(text) : text.data, 0};
    if (is_ignorable(uca, part))
        return true;
    if (!text.length || !find(uca, text, part, anchor == COLLATION_AT_END, match))
        return false;

    if (anchor == COLLATION_AT_START)
        return is_ignorable(uca, text_between(text.data, match->data));
    return anchor == COLLATION_ANYWHERE ||
           is_ignorable(uca, text_between(text_end(*match), text_end(text)));
}
