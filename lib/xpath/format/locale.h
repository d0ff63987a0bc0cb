/*
 * What ICU knows of languages other than English, of numeral systems and of places. It is loaded
 * only when one of these is asked for. Texts that are returned are in the heap, and empty when ICU
 * has no answer.
 */
#ifndef XTC_XPATH_FORMAT_LOCALE_H
#define XTC_XPATH_FORMAT_LOCALE_H

#include "base/text.h"

struct locale;

/* True of the empty language too. */
bool language_is_english(struct text language);

/* NULL for English, and for a language that is not known. */
struct locale *locale_find(struct text language);

/* `variation` is empty, an ending such as "-er", or the name of a rule set. */
struct text locale_spell(struct locale *locale, int64_t number, bool is_ordinal,
                         struct text variation);

/* What follows the digits of an ordinal. */
struct text locale_ordinal_suffix(struct locale *locale, int64_t number);

enum date_name {
    NAME_OF_MONTH,   /* from January */
    NAME_OF_WEEKDAY, /* from Monday */
    NAME_OF_HALF_DAY,
    NAME_OF_ERA
};

/* `index` counts from 0. */
struct text locale_date_name(struct locale *locale, enum date_name kind, int index, bool is_short);

/* In one of CLDR's numbering systems, such as "hebr". */
struct text locale_numeral(const char *system, int64_t number);

struct zone {
    int offset; /* minutes east of UTC */
    struct text name;
};

/* The timezone of a place such as Europe/Rome, some seconds after 1970; false if there is none. */
bool locale_zone(struct text place, int64_t instant, struct zone *zone);

#endif
