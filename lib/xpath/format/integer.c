#include "xpath/format/integer.h"

#include "base/utf8.h"
#include "xdm/digits.h"
#include "xdm/error.h"
#include "xdm/number.h"
#include "xpath/format/locale.h"
#include "xpath/format/words.h"

/* A way to write numbers other than in decimal digits. */
struct numbering {
    const char *token;
    /* Returns false, having written nothing, for a number outside its range. */
    bool (*write)(const struct integer_format *format, int64_t number, struct buffer *out);
    const char *characters; /* all as long as the token */
    const char *system;     /* of traditional numerals */
    enum letter_case letter_case;
};

static struct text character_at(const struct numbering *numbering, uint64_t index)
{
    size_t width = strlen(numbering->token);

    return (struct text){numbering->characters + index * width, width};
}

static uint64_t character_count(const struct numbering *numbering)
{
    return strlen(numbering->characters) / strlen(numbering->token);
}

static bool write_numeral(const struct integer_format *format, int64_t number, struct buffer *out)
{
    struct text numeral = locale_numeral(format->numbering->system, number);

    buffer_add(out, numeral);
    return numeral.length > 0;
}

/* a, b, ... z, aa, ab, ... */
static bool write_letters(const struct integer_format *format, int64_t number, struct buffer *out)
{
    int64_t count = (int64_t)character_count(format->numbering);

    if (number == 0)
        return false;
    if (format->is_traditional && format->numbering->system)
        return write_numeral(format, number, out);

    write_letters(format, (number - 1) / count, out);
    buffer_add(out, character_at(format->numbering, (uint64_t)((number - 1) % count)));
    return true;
}

/* One character a number, as far as they go. */
static bool write_symbol(const struct integer_format *format, int64_t number, struct buffer *out)
{
    if (number == 0 || (uint64_t)number > character_count(format->numbering))
        return false;

    buffer_add(out, character_at(format->numbering, (uint64_t)number - 1));
    return true;
}

static bool write_roman(const struct integer_format *format, int64_t number, struct buffer *out)
{
    /* Each digit, in the letters for one, five and ten of its place. */
    static const char *const digits[] = {"",  "0",  "00",  "000",  "01",
                                         "1", "10", "100", "1000", "02"};
    const char *letters = format->numbering->characters;

    if (number == 0 || number >= 10000)
        return false;

    buffer_add_repeated(out, letters[6], (size_t)number / 1000);
    for (int place = 2; place >= 0; place--) {
        for (const char *c = digits[(uint64_t)number / powers_of_ten[place] % 10]; *c; c++)
            buffer_add_char(out, letters[2 * place + *c - '0']);
    }
    return true;
}

static bool write_words(const struct integer_format *format, int64_t number, struct buffer *out)
{
    struct locale *locale = locale_find(format->language);
    struct buffer words = HEAP_BUFFER;

    if (locale)
        buffer_add(&words, locale_spell(locale, number, format->is_ordinal, format->variation));
    if (!words.length)
        words_spell((uint64_t)number, format->is_ordinal, &words);

    buffer_add(out, words_in_case(buffer_text(&words), format->numbering->letter_case));
    return true;
}

static const struct numbering numberings[] = {
    {"a", write_letters, "abcdefghijklmnopqrstuvwxyz"},
    {"A", write_letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    {"i", write_roman, "ivxlcdm"},
    {"I", write_roman, "IVXLCDM"},
    {"w", write_words, .letter_case = CASE_LOWER},
    {"W", write_words, .letter_case = CASE_UPPER},
    {"Ww", write_words, .letter_case = CASE_TITLE},
    {"α", write_letters, "αβγδεζηθικλμνξοπρστυφχψω", "greklow"},
    {"Α", write_letters, "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", "grek"},
    {"а", write_letters, "абвгдежзиклмнопрстуфхцчшщэюя"},
    {"А", write_letters, "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯ"},
    {"א", write_letters, "אבגדהוזחטיכלמנסעפצקרשת", "hebr"},
    {"あ", write_letters,
     "あいうえおかきくけこさしすせそたちつてとなにぬねの"
     "はひふへほまみむめもやゆよらりるれろわをん"},
    {"ア", write_letters,
     "アイウエオカキクケコサシスセソタチツテトナニヌネノ"
     "ハヒフヘホマミムメモヤユヨラリルレロワヲン"},
    {"い", write_letters,
     "いろはにほへとちりぬるをわかよたれそつねならむ"
     "うゐのおくやまけふこえてあさきゆめみしゑひもせす"},
    {"イ", write_letters,
     "イロハニホヘトチリヌルヲワカヨタレソツネナラム"
     "ウヰノオクヤマケフコエテアサキユメミシヱヒモセス"},
    {"①", write_symbol,
     "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
     "㉑㉒㉓㉔㉕㉖㉗㉘㉙㉚㉛㉜㉝㉞㉟㊱㊲㊳㊴㊵㊶㊷㊸㊹㊺㊻㊼㊽㊾㊿"},
    {"⑴", write_symbol, "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇"},
    {"⒈", write_symbol, "⒈⒉⒊⒋⒌⒍⒎⒏⒐⒑⒒⒓⒔⒕⒖⒗⒘⒙⒚⒛"},
    {"❶", write_symbol, "❶❷❸❹❺❻❼❽❾❿⓫⓬⓭⓮⓯⓰⓱⓲⓳⓴"},
    {"一", write_numeral, .system = "jpan"},
    {"ა", write_numeral, .system = "geor"},
    {"Ա", write_numeral, .system = "armn"},
};

bool integer_token_has_digit(struct text token)
{
    while (token.length) {
        if (digit_family(utf8_next(&token)))
            return true;
    }
    return false;
}

bool integer_format_init(struct integer_format *format, struct text token)
{
    *format = (struct integer_format){.digits = PLAIN_DIGITS};

    if (integer_token_has_digit(token)) {
        if (digit_pattern_parse(&format->digits, token, false))
            return true;

        format->digits = PLAIN_DIGITS;
        return false;
    }

    for (size_t i = 0; i < COUNT_OF(numberings) && !format->numbering; i++) {
        if (text_is(token, numberings[i].token))
            format->numbering = &numberings[i];
    }
    return token.length > 0;
}

/* ([co](\(.+\))?)?[at]? */
static bool parse_modifier(struct integer_format *format, struct text rest)
{
    format->is_traditional = text_ends_with(rest, TEXT("t"));
    if (format->is_traditional || text_ends_with(rest, TEXT("a")))
        rest.length--;

    format->is_ordinal = digits_take_mark(&rest, 'o');
    if ((format->is_ordinal || digits_take_mark(&rest, 'c')) && rest.length > 2 &&
        digits_take_mark(&rest, '(')) {
        format->variation = (struct text){rest.data, rest.length - 1};
        return text_ends_with(rest, TEXT(")"));
    }
    return !rest.length;
}

void integer_format_parse(struct integer_format *format, struct text picture)
{
    const char *semicolon = picture.length ? memrchr(picture.data, ';', picture.length) : NULL;

    if (!integer_format_init(format, semicolon ? text_between(picture.data, semicolon) : picture))
        error_raise("FODF1310",
                    "the picture \"%.*s\" has no valid format token, such as 001, #,##0, a or I",
                    TEXT_ARG(picture));

    if (semicolon && !parse_modifier(format, text_between(semicolon + 1, text_end(picture))))
        error_raise("FODF1310", "the picture \"%.*s\" has no valid modifier after its last ';'",
                    TEXT_ARG(picture));
}

void integer_format_group(struct integer_format *format, struct text separator, size_t size)
{
    if (!size)
        return;

    format->digits.separators.items = HEAP_NEW(struct digit_separator, size, separator);
    format->digits.separators.count = format->digits.separators.capacity = 1;
    format->digits.is_regular = true;
}

static struct text ordinal_suffix(const struct integer_format *format, struct text digits)
{
    struct locale *locale = locale_find(format->language);

    if (!locale)
        return text_of(words_ordinal_suffix(digits));
    if (text_starts_with(format->variation, TEXT("-")))
        return text_after(format->variation, 1);
    return locale_ordinal_suffix(locale, digits_value(digits));
}

void integer_format_write(const struct integer_format *format, struct value integer,
                          struct buffer *out)
{
    char room[DIGITS_MAX];
    struct text digits;

    if (number_sign(integer) < 0) {
        buffer_add_char(out, '-');
        integer = number_negate(integer);
    }

    if (value_is_small_integer(integer)) {
        uint64_t number = (uint64_t)integer.integer;

        if (format->numbering && format->numbering->write(format, integer.integer, out))
            return;
        digits = text_between(room, digits_write(room, number, digits_count(number)));
    } else {
        digits = atomic_text(integer);
    }

    digit_pattern_write(&format->digits, digits, out);
    if (format->is_ordinal)
        buffer_add(out, ordinal_suffix(format, digits));
}
