#include "xpath/format/locale.h"

#include <strings.h>
#include <unicode/ucal.h>
#include <unicode/udat.h>
#include <unicode/uloc.h>
#include <unicode/unum.h>
#include <unicode/ustring.h>

#include "base/icu.h"
#include "xdm/error.h"

/* A string of ICU's. The longest that is needed is a list of rule sets. */
struct units {
    UChar data[2048];
    int32_t length;
};

#define UNITS_ROOM(units) (units).data, (int32_t)COUNT_OF((units).data)

/* Formatters are opened on first use, and stay open. */
struct locale {
    char id[ULOC_FULLNAME_CAPACITY]; /* empty for a language that is not known */
    UNumberFormat *words;
    UNumberFormat *ordinals;
    UDateFormat *dates;
};

static void load(void)
{
    struct diag diag = {0};

    if (!icu_load(ICU_I18N, &diag))
        error_raise_diag("FOER0000", &diag);
}

/* Soft hyphens, with which ICU spells long words, are left out. */
static struct text text_of_units(const struct units *units, UErrorCode status)
{
    struct buffer out = HEAP_BUFFER;

    for (int32_t next = 0; U_SUCCESS(status) && next < units->length;) {
        UChar32 character;

        U16_NEXT_OR_FFFD(units->data, next, units->length, character);
        if (character != 0xAD)
            buffer_add_code_point(&out, character);
    }
    return buffer_text(&out);
}

static void units_of_text(struct units *units, struct text text, UErrorCode *status)
{
    ICU(u_strFromUTF8)(UNITS_ROOM(*units), &units->length, text.data, (int32_t)text.length, status);
}

bool language_is_english(struct text language)
{
    return !language.length ||
           ((language.length == 2 || (language.length > 2 && language.data[2] == '-')) &&
            strncasecmp(language.data, "en", 2) == 0);
}

static bool has_language(const char *id)
{
    struct text language = {id, strcspn(id, "_@")};

    for (int32_t i = ICU(uloc_countAvailable)(); i-- > 0;) {
        if (text_is(language, ICU(uloc_getAvailable)(i)))
            return true;
    }
    return false;
}

struct locale *locale_find(struct text language)
{
    static struct table locales = {.allocate = heap_alloc};

    if (language_is_english(language))
        return NULL;

    struct locale *locale = table_get(&locales, language);

    if (!locale) {
        UErrorCode status = U_ZERO_ERROR;

        load();
        locale = heap_alloc(sizeof(*locale));
        ICU(uloc_forLanguageTag)
        (heap_string(language), locale->id, sizeof(locale->id) - 1, NULL, &status);
        if (U_FAILURE(status) || !has_language(locale->id))
            locale->id[0] = '\0';
        table_put(&locales, heap_text(language), locale);
    }
    return locale->id[0] ? locale : NULL;
}

static UNumberFormat *open_number_format(UNumberFormatStyle style, const char *id)
{
    UErrorCode status = U_ZERO_ERROR;
    UNumberFormat *format = ICU(unum_open)(style, NULL, 0, id, NULL, &status);

    if (U_FAILURE(status))
        error_raise("FOER0000", "ICU cannot format numbers for %s", id);
    return format;
}

/* By the named rule set, unless the name is empty. */
static struct text format_number(UNumberFormat *format, struct text rule_set, int64_t number)
{
    UErrorCode status = U_ZERO_ERROR;
    struct units units;

    if (rule_set.length) {
        units_of_text(&units, rule_set, &status);
        ICU(unum_setTextAttribute)(format, UNUM_DEFAULT_RULESET, units.data, units.length, &status);
    }

    units.length = ICU(unum_formatInt64)(format, number, UNITS_ROOM(units), NULL, &status);
    return text_of_units(&units, status);
}

/* By the rule set of this kind that gives the ending, else the plain, masculine or first one. */
static struct text spell_inflected(UNumberFormat *format, struct text kind, int64_t number,
                                   struct text ending)
{
    UErrorCode status = U_ZERO_ERROR;
    struct units units;
    struct text usual = {0};

    units.length =
        ICU(unum_getTextAttribute)(format, UNUM_PUBLIC_RULESETS, UNITS_ROOM(units), &status);
    struct text rest = text_of_units(&units, status);

    for (const char *end; (end = text_find(rest, TEXT(";")));) {
        struct text name = text_between(rest.data, end);

        rest = text_after(rest, name.length + 1);
        if (!text_starts_with(name, kind))
            continue;

        struct text words = format_number(format, name, number);
        struct text form = text_after(name, kind.length);

        if (ending.length && text_ends_with(words, ending))
            return words;
        if (!usual.length || !form.length || text_is(form, "-masculine"))
            usual = words;
    }
    return usual;
}

struct text locale_spell(struct locale *locale, int64_t number, bool is_ordinal,
                         struct text variation)
{
    struct text ending =
        text_starts_with(variation, TEXT("-")) ? text_after(variation, 1) : TEXT("");
    struct text words = {0};

    if (!locale->words)
        locale->words = open_number_format(UNUM_SPELLOUT, locale->id);

    if (text_starts_with(variation, TEXT("%")))
        words = format_number(locale->words, variation, number);
    if (!words.length && (is_ordinal || ending.length))
        words = spell_inflected(locale->words,
                                is_ordinal ? TEXT("%spellout-ordinal") : TEXT("%spellout-cardinal"),
                                number, ending);
    return words.length ? words : format_number(locale->words, TEXT("%spellout-numbering"), number);
}

struct text locale_ordinal_suffix(struct locale *locale, int64_t number)
{
    if (!locale->ordinals)
        locale->ordinals = open_number_format(UNUM_ORDINAL, locale->id);

    struct text ordinal = format_number(locale->ordinals, TEXT(""), number);

    for (size_t end = ordinal.length; end > 0; end--) {
        if (char_is_digit(ordinal.data[end - 1]))
            return text_after(ordinal, end);
    }
    return TEXT("");
}

struct text locale_date_name(struct locale *locale, enum date_name kind, int index, bool is_short)
{
    static const UDateFormatSymbolType types[][2] = {
        [NAME_OF_MONTH] = {UDAT_MONTHS, UDAT_SHORT_MONTHS},
        [NAME_OF_WEEKDAY] = {UDAT_WEEKDAYS, UDAT_SHORT_WEEKDAYS},
        [NAME_OF_HALF_DAY] = {UDAT_AM_PMS, UDAT_AM_PMS},
        [NAME_OF_ERA] = {UDAT_ERAS, UDAT_ERAS},
    };
    UErrorCode status = U_ZERO_ERROR;
    struct units units;

    if (!locale->dates)
        locale->dates =
            ICU(udat_open)(UDAT_NONE, UDAT_LONG, heap_printf("%s@calendar=gregorian", locale->id),
                           u"UTC", -1, NULL, 0, &status);
    if (U_FAILURE(status))
        return TEXT("");

    if (kind == NAME_OF_WEEKDAY)
        index = UCAL_SUNDAY + (index + 1) % 7;
    units.length = ICU(udat_getSymbols)(locale->dates, types[kind][is_short], index,
                                        UNITS_ROOM(units), &status);
    return text_of_units(&units, status);
}

struct text locale_numeral(const char *system, int64_t number)
{
    static struct table formats = {.allocate = heap_alloc};
    struct table_entry *entry = table_enter(&formats, text_of(system));

    if (!entry->value) {
        load();
        entry->value =
            (void *)open_number_format(UNUM_DEFAULT, heap_printf("en@numbers=%s", system));
    }
    return format_number(entry->value, TEXT(""), number);
}

/* Each region knows the abbreviations of its own zones, and writes the others as GMT+1. */
static struct text zone_name(const UCalendar *calendar, bool is_summer)
{
    static const char *const regions[] = {"en_US", "en_GB", "en_CA", "en_AU", "en_IN", "en_ZA"};

    for (size_t i = 0; i < COUNT_OF(regions); i++) {
        UErrorCode status = U_ZERO_ERROR;
        struct units units;

        units.length = ICU(ucal_getTimeZoneDisplayName)(
            calendar, is_summer ? UCAL_SHORT_DST : UCAL_SHORT_STANDARD, regions[i],
            UNITS_ROOM(units), &status);
        struct text name = text_of_units(&units, status);

        if (name.length && !char_is_digit(name.data[name.length - 1]))
            return name;
    }
    return TEXT("");
}

bool locale_zone(struct text place, int64_t instant, struct zone *zone)
{
    UErrorCode status = U_ZERO_ERROR;
    struct units id, canonical;

    if (!text_find(place, TEXT("/")))
        return false;

    load();
    units_of_text(&id, place, &status);
    ICU(ucal_getCanonicalTimeZoneID)(id.data, id.length, UNITS_ROOM(canonical), NULL, &status);
    UCalendar *calendar = ICU(ucal_open)(id.data, id.length, "en", UCAL_GREGORIAN, &status);

    if (U_FAILURE(status))
        return false;

    ICU(ucal_setMillis)(calendar, 1000 * (double)instant, &status);
    int32_t summer = ICU(ucal_get)(calendar, UCAL_DST_OFFSET, &status);

    zone->offset = (ICU(ucal_get)(calendar, UCAL_ZONE_OFFSET, &status) + summer) / 60000;
    zone->name = zone_name(calendar, summer != 0);
    ICU(ucal_close)(calendar);
    return U_SUCCESS(status);
}
