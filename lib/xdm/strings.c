/* Case mapping and normalization. ASCII needs no library for either. */
#include "xdm/strings.h"

#include <stdlib.h>
#include <unicode/ucasemap.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <utf8proc.h>

#include "base/icu.h"
#include "base/utf8.h"
#include "xdm/error.h"

static void load_icu(void)
{
    struct diag diag = {0};

    if (!icu_load(ICU_COMMON, &diag))
        error_raise_diag("FOER0000", &diag);
}

static struct text map_case_fully(struct text text, bool to_upper)
{
    static UCaseMap *map;
    UErrorCode status = U_ZERO_ERROR;

    if (text.length > INT32_MAX / UTF8_MAX_BYTES)
        value_too_long();
    if (!map) {
        load_icu();
        map = ICU(ucasemap_open)("", 0, &status);
    }
    if (!map)
        memory_exhausted();

    for (int32_t capacity = (int32_t)text.length;; status = U_ZERO_ERROR) {
        char *mapped = heap_bytes((size_t)capacity);
        int32_t length = (to_upper ? ICU(ucasemap_utf8ToUpper) : ICU(ucasemap_utf8ToLower))(
            map, mapped, capacity, text.data, (int32_t)text.length, &status);

        if (length <= capacity)
            return (struct text){mapped, (size_t)length};
        capacity = length;
    }
}

/* Changes the case of the 26 letters from `first`. */
static struct text map_case(struct text text, char first)
{
    if (!utf8_is_ascii(text))
        return map_case_fully(text, first == 'a');

    size_t same = 0;

    while (same < text.length && (unsigned char)(text.data[same] - first) >= 26)
        same++;
    if (same == text.length)
        return text;

    char *mapped = heap_bytes(text.length);

    for (size_t i = 0; i < text.length; i++)
        mapped[i] = (char)(text.data[i] ^ ((unsigned char)(text.data[i] - first) < 26) << 5);
    return (struct text){mapped, text.length};
}

struct text string_upper_case(struct text text)
{
    return map_case(text, 'a');
}

struct text string_lower_case(struct text text)
{
    return map_case(text, 'A');
}

struct text string_normalize_space(struct text text)
{
    text = text_trim(text);

    size_t length = 0;

    /* No space ends the text now, so one always has a successor. */
    while (length < text.length &&
           ((unsigned char)text.data[length] > ' ' ||
            (text.data[length] == ' ' && (unsigned char)text.data[length + 1] > ' ')))
        length++;
    if (length == text.length)
        return text;

    char *normal = heap_bytes(text.length);

    memcpy(normal, text.data, length);
    for (size_t i = length; i < text.length; i++) {
        if (!char_is_space(text.data[i]))
            normal[length++] = text.data[i];
        else if (!char_is_space(text.data[i + 1]))
            normal[length++] = ' ';
    }
    return (struct text){normal, length};
}

static const struct {
    const char *name;
    utf8proc_option_t options;
} forms[] = {
    [NORMAL_FORM_NFC] = {"NFC", UTF8PROC_COMPOSE},
    [NORMAL_FORM_NFD] = {"NFD", UTF8PROC_DECOMPOSE},
    [NORMAL_FORM_NFKC] = {"NFKC", UTF8PROC_COMPOSE | UTF8PROC_COMPAT},
    [NORMAL_FORM_NFKD] = {"NFKD", UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT},
    [NORMAL_FORM_FULL] = {"FULLY-NORMALIZED", UTF8PROC_COMPOSE},
};

enum normal_form normal_form_named(struct text name)
{
    for (enum normal_form form = NORMAL_FORM_NFC; form < COUNT_OF(forms); form++) {
        if (text_is(name, forms[form].name))
            return form;
    }
    return NORMAL_FORM_NONE;
}

static bool starts_with_composing_character(struct text text)
{
    int32_t first = utf8_next(&text);

    load_icu();
    return ICU(u_getCombiningClass)(first) ||
           ICU(u_getIntPropertyValue)(first, UCHAR_NFC_QUICK_CHECK) == UNORM_MAYBE;
}

/* Below U+0300, whose first byte this is, nothing composes. */
static bool is_plainly_composed(struct text text)
{
    size_t i = 0;

    while (i < text.length && (unsigned char)text.data[i] < 0xCC)
        i++;
    return i == text.length;
}

struct text string_normalize_unicode(struct text text, enum normal_form form)
{
    if (form == NORMAL_FORM_NONE || utf8_is_ascii(text) ||
        (form == NORMAL_FORM_NFC && is_plainly_composed(text)))
        return text;
    if (form == NORMAL_FORM_FULL && starts_with_composing_character(text))
        text = value_text(string_append(value_string(TEXT(" ")), text));

    utf8proc_uint8_t *normal;
    utf8proc_ssize_t length =
        utf8proc_map((const utf8proc_uint8_t *)text.data, (utf8proc_ssize_t)text.length, &normal,
                     forms[form].options | UTF8PROC_STABLE);

    if (length < 0)
        error_raise("FOCH0001", "cannot normalize the string: %s", utf8proc_errmsg(length));
    return (struct text){heap_adopt((char *)normal), (size_t)length};
}
