#include "instance/words.h"

#include <ctype.h>

#include "base/utf8.h"
#include "xsd/order.h"

#define NCNAME "[\\i-[:]][\\c-[:]]*"
#define YEAR "-?([1-9][0-9]{3}|0[0-9]{2}[1-9]|0[0-9][1-9]0|0[1-9]00)"
#define MONTH "(0[1-9]|1[0-2])"
#define DAY "(0[1-9]|[12][0-9]|3[01])"
#define TIME "([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\\.[0-9]+)?"
#define ZONE "(Z|[+\\-](0[0-9]|1[0-3]):[0-5][0-9])?"
#define DECIMAL "[+\\-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)"
#define BASE64 "[A-Za-z0-9+/]"

struct vocabulary {
    const char *endings; /* the last words of names, parted by `|` */
    const char *words;
};

/* The first row that fits wins. */
static const struct vocabulary text_vocabularies[] = {
    {"iban|iban2007identifier", "DE89370400440532013000|GB82WEST12345698765432"},
    {"bic|bicfi|swift", "EXAMDEFFXXX|SMPLGB2L"},
    {"email|mail|emailaddress|emailadr", "ana@example.com|li@example.org"},
    {"phone|telephone|phonenumber|phnenb|mobnb|fax|telefax|faxnb|tel",
     "+1-2025550143|+44-1632960021"},
    {"url|uri|href|link|website|homepage", "https://example.com/a|https://example.org/b"},
    {"currency|ccy|currencycode|currencyid", "EUR|USD|GBP"},
    {"country|ctry|countrycode", "DE|US|FR"},
    {"lang|language|languageid|locale", "en|de|fr"},
    {"city|town|cityname|twnnm", "Lisbon|Oslo|Kyoto"},
    {"state|region|province", "CA|NY|TX"},
    {"street|streetname|strtnm|address|addressline|adrline", "12 Harbour Road|7 Mill Lane"},
    {"zip|zipcode|postcode|postalcode|postalzone|pstcd", "10115|94103"},
    {"firstname|givenname|given", "Jane|John|Erika"},
    {"lastname|surname|familyname|family", "Doe|Roe|Mustermann"},
    {"company|companyname|organization|organisation", "Example Ltd|Sample GmbH"},
    {"filename|file|path", "report.pdf|data.csv"},
    {"author|customer|contact|person|fullname|nm", "Jane Doe|John Roe|Erika Mustermann"},
    {"description|comment|note|remark|remarks|desc", "Leave at the front desk|Handle with care"},
    {"mimetype|mimecode|contenttype|mediatype", "text/plain|application/pdf"},
    {"charset|encoding", "UTF-8|ISO-8859-1"},
    {"uuid|guid", "3f2b8c1e-7a4d-4e9b-8c21-5d6e7f809a10|9c4e1d72-05ab-4c3f-b6d8-2e7a90f1c345"},
    {"version", "1.0|2.1"},
    {"color|colour", "#336699|#CC3300"},
    {"date", "2024-03-15|2025-11-02"},
    {"id|identifier|key|code|ref|sku", "A1001|B2002|C3003"},
};

static const struct vocabulary number_vocabularies[] = {
    {"amount|amt|price|total|cost|sum", "149.50|19.99|80.25"},
    {"quantity|qty|count", "3|12|5"},
    {"percent|rate", "19|7"},
    {"year", "2024|1999"},
    {"lat|latitude", "48.8584|35.0116"},
    {"lon|longitude", "2.2945|135.7681"},
    {"zip|postcode|postalcode", "10115|94103"},
};

static const char *const edges[TYPE_COUNT] = {
    [TYPE_UNTYPED] = "",
    [TYPE_STRING] = "|M\xC3\xBCller & S\xC3\xB6hne <Ltd>",
    [TYPE_NORMALIZED_STRING] = "|M\xC3\xBCller & S\xC3\xB6hne <Ltd>",
    [TYPE_TOKEN] = "",
    [TYPE_DOUBLE] = "0|-1.5E3|INF|NaN",
    [TYPE_FLOAT] = "0|-1.5E3|INF|NaN",
    [TYPE_DECIMAL] = "0|-0.5",
    [TYPE_INTEGER] = "0|-1",
    [TYPE_NON_POSITIVE_INTEGER] = "0",
    [TYPE_NEGATIVE_INTEGER] = "-1",
    [TYPE_LONG] = "0|-9223372036854775808|9223372036854775807",
    [TYPE_INT] = "0|-2147483648|2147483647",
    [TYPE_SHORT] = "0|-32768|32767",
    [TYPE_BYTE] = "0|-128|127",
    [TYPE_NON_NEGATIVE_INTEGER] = "0",
    [TYPE_POSITIVE_INTEGER] = "1",
    [TYPE_UNSIGNED_LONG] = "0|18446744073709551615",
    [TYPE_UNSIGNED_INT] = "0|4294967295",
    [TYPE_UNSIGNED_SHORT] = "0|65535",
    [TYPE_UNSIGNED_BYTE] = "0|255",
    [TYPE_DURATION] = "PT0S|-P1Y2M3DT4H5M6.5S",
    [TYPE_DATE_TIME] = "2024-02-29T23:59:59.999+05:30",
    [TYPE_DATE] = "2024-02-29+05:30",
    [TYPE_TIME] = "23:59:59.999+05:30",
    [TYPE_BOOLEAN] = "1|0",
};

static const char *const patterns[TYPE_COUNT] = {
    [TYPE_ANY_URI] = "[^\\s%\\[\\]]*",
    [TYPE_NORMALIZED_STRING] = "[^\\t\\n\\r]*",
    [TYPE_TOKEN] = "[^\\t\\n\\r]*",
    [TYPE_LANGUAGE] = "[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*",
    [TYPE_NMTOKEN] = "\\c+",
    [TYPE_NAME] = "\\i\\c*",
    [TYPE_NCNAME] = NCNAME,
    [TYPE_ID] = NCNAME,
    [TYPE_IDREF] = NCNAME,
    [TYPE_ENTITY] = NCNAME,
    [TYPE_DOUBLE] = DECIMAL "([eE][+\\-]?[0-9]+)?|-?INF|NaN",
    [TYPE_FLOAT] = DECIMAL "([eE][+\\-]?[0-9]+)?|-?INF|NaN",
    [TYPE_DECIMAL] = DECIMAL,
    [TYPE_DURATION] =
        "-?P([0-9]+Y)?([0-9]+M)?([0-9]+D)?(T([0-9]+H)?([0-9]+M)?([0-9]+(\\.[0-9]+)?S)?)?",
    [TYPE_DATE_TIME] = YEAR "-" MONTH "-" DAY "T" TIME ZONE,
    [TYPE_DATE] = YEAR "-" MONTH "-" DAY ZONE,
    [TYPE_TIME] = TIME ZONE,
    [TYPE_G_YEAR_MONTH] = YEAR "-" MONTH ZONE,
    [TYPE_G_YEAR] = YEAR ZONE,
    [TYPE_G_MONTH_DAY] = "--" MONTH "-" DAY ZONE,
    [TYPE_G_DAY] = "---" DAY ZONE,
    [TYPE_G_MONTH] = "--" MONTH ZONE,
    [TYPE_BOOLEAN] = "true|false|1|0",
    [TYPE_HEX_BINARY] = "([0-9a-fA-F]{2})*",
    [TYPE_BASE64_BINARY] = "(" BASE64 "{4})*(" BASE64 "{2}[AEIMQUYcgkosw048]=|" BASE64 "[AQgw]==)?",
    [TYPE_QNAME] = "(" NCNAME ":)?" NCNAME,
};

struct text words_next(const char **rest)
{
    const char *end = strchrnul(*rest, '|');
    struct text word = text_between(*rest, end);

    *rest = *end ? end + 1 : NULL;
    return word;
}

/* Whether the last words of `name`, in any style of joining them, are `ending`. */
static bool ends_in_words(struct text name, struct text ending)
{
    size_t at = name.length;

    for (size_t left = ending.length; left; at--) {
        if (!at)
            return false;
        if (tolower((unsigned char)name.data[at - 1]) == ending.data[left - 1])
            left--;
        else if (!strchr("-_.", name.data[at - 1]))
            return false;
    }
    return !at || !isalpha((unsigned char)name.data[at - 1]) ||
           (isupper((unsigned char)name.data[at]) && islower((unsigned char)name.data[at - 1]));
}

const char *words_for_name(const char *name, const char *type_name, enum type type)
{
    bool is_number = type_is_numeric(type);
    const struct vocabulary *rows = is_number ? number_vocabularies : text_vocabularies;
    size_t count = is_number ? COUNT_OF(number_vocabularies) : COUNT_OF(text_vocabularies);
    struct text names[] = {text_of(name), text_of(type_name)};

    if (!is_number && !type_between(type, TYPE_STRING, TYPE_NCNAME) && type != TYPE_UNTYPED)
        return NULL;

    for (size_t i = 0; i < count; i++) {
        for (const char *rest = rows[i].endings; rest;) {
            struct text ending = words_next(&rest);

            if (ends_in_words(names[0], ending) || ends_in_words(names[1], ending))
                return rows[i].words;
        }
    }
    return NULL;
}

struct text words_at(const char *words, size_t turn, size_t number)
{
    size_t count = 1;

    for (const char *c = words; *c; c++)
        count += *c == '|';

    struct text word = words_next(&words);

    for (size_t i = 0; i < (turn + number) % count; i++)
        word = words_next(&words);
    return number < count ? word : text_of(heap_printf("%.*s%zu", TEXT_ARG(word), number));
}

static const char *moment_for(enum type type, size_t number)
{
    size_t day = (14 + number) % 28 + 1;
    size_t month = (2 + number / 28) % 12 + 1;
    size_t year = 2024 + number / 336;
    size_t minutes = 630 + number;

    switch (type) {
    case TYPE_DATE_TIME:
        return heap_printf("%zu-%02zu-%02zuT10:30:00Z", year, month, day);
    case TYPE_DATE:
        return heap_printf("%zu-%02zu-%02zu", year, month, day);
    case TYPE_TIME:
        return heap_printf("%02zu:%02zu:%02zu", minutes / 60 % 24, minutes % 60,
                           number / 1440 % 60);
    case TYPE_G_YEAR_MONTH:
        return heap_printf("%zu-%02zu", 2024 + number / 12, (2 + number) % 12 + 1);
    case TYPE_G_YEAR:
        return heap_printf("%zu", 2024 + number);
    case TYPE_G_MONTH_DAY:
        return heap_printf("--%02zu-%02zu", month, day);
    case TYPE_G_DAY:
        return heap_printf("---%02zu", (14 + number) % 31 + 1);
    default:
        return heap_printf("--%02zu", (2 + number) % 12 + 1);
    }
}

static const char *number_for(enum type type, size_t number)
{
    if (type == TYPE_NON_POSITIVE_INTEGER || type == TYPE_NEGATIVE_INTEGER)
        return heap_printf("-%zu", 7 + number);
    return heap_printf(type_is_integer(type) ? "%zu" : "%zu.5", 7 + number);
}

static const char *other_for(enum type type, const char *name, size_t number)
{
    switch (type) {
    case TYPE_ANY_URI:
        return heap_printf("https://example.com/%zu", number + 1);
    case TYPE_LANGUAGE:
        return number ? heap_printf("en-x-v%zu", number) : "en";
    case TYPE_ID:
    case TYPE_IDREF:
        return heap_printf("id%zu", number + 1);
    case TYPE_DURATION:
        return heap_printf("P%zuD", number + 3);
    case TYPE_BOOLEAN:
        return number % 2 ? "false" : "true";
    case TYPE_UNTYPED:
    case TYPE_STRING:
    case TYPE_NORMALIZED_STRING:
        return heap_printf("%s %zu", name, number + 1);
    default:
        return heap_printf("%s%zu", name, number + 1);
    }
}

struct text words_for_type(enum type type, const char *name, size_t number)
{
    if (xsd_type_is_binary(type))
        return atomic_text(value_textual(type, text_of(heap_printf("%zu data", number + 1))));
    if (type_is_numeric(type))
        return text_of(number_for(type, number));
    if (xsd_type_is_moment(type))
        return text_of(moment_for(type, number));
    return text_of(other_for(type, name, number));
}

const char *words_at_edges(enum type type)
{
    return edges[type];
}

struct text words_of_length(enum type type, struct text model, size_t length)
{
    static const char prose[] = " and some more words to fill it";
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz";
    struct text filling = text_of(type_between(type, TYPE_STRING, TYPE_TOKEN) ? prose : letters);
    struct buffer out = HEAP_BUFFER;
    size_t count = 0;

    if (type == TYPE_ANY_URI && length < model.length)
        model = TEXT("");

    for (; count < length && model.length; count++)
        buffer_add_code_point(&out, utf8_next(&model));
    for (size_t i = 0; count < length; count++)
        buffer_add_char(&out, filling.data[i++ % filling.length]);

    if (out.length && out.data[out.length - 1] == ' ')
        out.data[out.length - 1] = 's';
    return xsd_type_is_binary(type) ? atomic_text(value_textual(type, buffer_text(&out)))
                                    : buffer_text(&out);
}

const char *words_pattern(enum type type)
{
    if (!type_is_integer(type))
        return patterns[type];
    return type >= TYPE_UNSIGNED_LONG ? "[0-9]+" : "[+\\-]?[0-9]+";
}
