#include "xpath/format/number.h"

#include <math.h>
#include <sys/param.h>

#include "base/utf8.h"
#include "xdm/digits.h"
#include "xdm/error.h"
#include "xdm/floating.h"
#include "xdm/number.h"
#include "xpath/format/pattern.h"

struct subpicture {
    struct text prefix;
    struct text suffix;
    struct digit_pattern whole;
    struct digit_pattern fraction;
    struct digit_pattern exponent; /* its count is 0 when there is none */
    size_t scaling;                /* the digits before the point of a mantissa */
    int64_t multiplier;
};

struct number_picture {
    struct text text;
    const struct symbols *symbols;
    struct subpicture positive;
    struct subpicture negative;
};

/* One character of a picture. */
struct mark {
    enum symbol symbol;
    const char *start;
};

static noreturn void reject(const struct number_picture *picture, const char *reason)
{
    error_raise("FODF1310", "the picture \"%.*s\" has %s", TEXT_ARG(picture->text), reason);
}

/* An exponent separator is active only between two of these. */
static bool is_active(enum symbol symbol)
{
    return symbol == SYMBOL_DECIMAL_SEPARATOR || symbol == SYMBOL_GROUPING_SEPARATOR ||
           symbol == SYMBOL_DIGIT || symbol == SYMBOL_ZERO_DIGIT;
}

static const struct mark *find_mark(const struct mark *mark, const struct mark *end,
                                    enum symbol symbol)
{
    while (mark < end && mark->symbol != symbol)
        mark++;
    return mark;
}

/* Reads `count` marks outward from the point: to the left when `step` is -1. */
static struct digit_pattern read_digits(const struct number_picture *picture,
                                        const struct mark *nearest, ptrdiff_t count, int step)
{
    struct digit_pattern pattern = {symbols_character(picture->symbols, SYMBOL_ZERO_DIGIT)};

    for (ptrdiff_t i = 0; i < count; i++) {
        enum symbol symbol = nearest[i * step].symbol;

        if (symbol == SYMBOL_GROUPING_SEPARATOR) {
            if (i == 0 || nearest[(i - 1) * step].symbol == symbol)
                reject(picture, "a grouping separator without a digit beside it");
            digit_pattern_add_separator(&pattern, picture->symbols->text[symbol]);
            continue;
        }

        if (symbol == SYMBOL_DECIMAL_SEPARATOR)
            reject(picture, "a decimal separator out of place");
        if (!is_active(symbol))
            reject(picture, "other characters among its digits");
        if (symbol == SYMBOL_ZERO_DIGIT && pattern.least++ < pattern.count)
            reject(picture, "an optional digit nearer to the point than a mandatory one");
        pattern.count++;
    }
    return pattern;
}

/* Section 4.7.4: the result always has a digit. */
static void adjust_sizes(struct subpicture *sub)
{
    sub->scaling = sub->whole.least;

    if (!sub->whole.least && !sub->fraction.count) {
        if (sub->exponent.count)
            sub->fraction.least = sub->fraction.count = 1;
        else
            sub->whole.least = 1;
    }
    if (sub->exponent.count && !sub->whole.least && sub->whole.count)
        sub->whole.least = 1;
    if (!sub->whole.least && !sub->fraction.least)
        sub->fraction.least = 1;
}

static void read_active(const struct number_picture *picture, struct subpicture *sub,
                        const struct mark *first, const struct mark *end)
{
    const struct mark *exponent = find_mark(first, end, SYMBOL_EXPONENT_SEPARATOR);
    const struct mark *point = find_mark(first, exponent, SYMBOL_DECIMAL_SEPARATOR);

    sub->whole = read_digits(picture, point > first ? point - 1 : first, point - first, -1);
    sub->fraction = read_digits(picture, point + 1, exponent - point - 1, 1);
    sub->exponent = read_digits(picture, exponent + 1, end - exponent - 1, 1);
    digit_pattern_find_regularity(&sub->whole);

    if (!sub->whole.count && !sub->fraction.count)
        reject(picture, "no digits");
    if (exponent < end && (ptrdiff_t)sub->exponent.least != end - exponent - 1)
        reject(picture, "more than mandatory digits in its exponent");
    if (exponent < end && sub->multiplier != 1)
        reject(picture, "both an exponent and a percent or per-mille sign");
    adjust_sizes(sub);
}

static struct subpicture read_subpicture(const struct number_picture *picture,
                                         const struct mark *start, const struct mark *end)
{
    struct subpicture sub = {.multiplier = 1};
    const struct mark *first = start;
    const struct mark *after = end;

    for (const struct mark *mark = start; mark < end; mark++) {
        if (mark->symbol == SYMBOL_PATTERN_SEPARATOR)
            reject(picture, "more than two parts");
        if (mark->symbol != SYMBOL_PERCENT && mark->symbol != SYMBOL_PER_MILLE)
            continue;
        if (sub.multiplier != 1)
            reject(picture, "more than one percent or per-mille sign");
        sub.multiplier = mark->symbol == SYMBOL_PERCENT ? 100 : 1000;
    }

    while (first < end && !is_active(first->symbol))
        first++;
    while (after > first && !is_active(after[-1].symbol))
        after--;

    sub.prefix = text_between(start->start, first->start);
    sub.suffix = text_between(after->start, end->start);
    read_active(picture, &sub, first, after);
    return sub;
}

const struct number_picture *number_picture_parse(struct text text, const struct symbols *symbols)
{
    struct number_picture *picture = HEAP_NEW(struct number_picture, text, symbols);
    struct mark *marks = HEAP_ARRAY(struct mark, text.length + 2);
    struct mark *end = marks;

    for (; text.length; end++) {
        end->start = text.data;
        end->symbol = symbols_find(symbols, utf8_next(&text));
    }
    end->start = text.data;

    const struct mark *separator = find_mark(marks, end, SYMBOL_PATTERN_SEPARATOR);

    picture->positive = read_subpicture(picture, marks, separator);
    if (separator < end) {
        picture->negative = read_subpicture(picture, separator + 1, end);
    } else {
        struct value minus = value_string(symbols->text[SYMBOL_MINUS_SIGN]);

        picture->negative = picture->positive;
        picture->negative.prefix = value_text(string_append(minus, picture->positive.prefix));
    }
    return picture;
}

/* A magnitude, as 0.digits * 10^point. */
struct numeral {
    struct buffer digits;
    ptrdiff_t point;
};

static void read_numeral(struct numeral *numeral, struct value number)
{
    struct buffer *digits = &numeral->digits;

    if (number_is_false(number))
        return;

    if (type_is_floating(number.type)) {
        struct scaled shortest = floating_shortest(fabs(number.number), number.type == TYPE_FLOAT);

        digits_add(digits, shortest.coefficient, 1);
        numeral->point = shortest.exponent;
    } else {
        numeral->point = -number_append_coefficient(digits, number);
    }
    numeral->point += (ptrdiff_t)digits->length;
}

static void drop_last(struct buffer *digits, char digit)
{
    while (digits->length && digits->data[digits->length - 1] == digit)
        digits->length--;
}

/* Half to even. It leaves no trailing zero. */
static void round_numeral(struct numeral *numeral, size_t places)
{
    struct buffer *digits = &numeral->digits;
    ptrdiff_t kept = numeral->point + (ptrdiff_t)places;

    drop_last(digits, '0');
    if (kept >= (ptrdiff_t)digits->length)
        return;

    char next = kept >= 0 ? digits->data[kept] : '0';
    int against_half = next == '5' ? kept + 1 < (ptrdiff_t)digits->length : next - '5';
    bool odd = kept > 0 && digits->data[kept - 1] % 2;
    bool up = rounding_moves_away(ROUND_HALF_EVEN, false, against_half, odd);

    digits->length = (size_t)MAX(kept, 0);
    drop_last(digits, up ? '9' : '0');

    if (up && digits->length) {
        digits->data[digits->length - 1]++;
    } else if (up) {
        buffer_add_char(digits, '1');
        numeral->point++;
    }
}

/* Writes out the zeros between the digits and the point. */
static void fill_to_point(struct numeral *numeral)
{
    struct buffer *digits = &numeral->digits;
    size_t length = digits->length;

    if (!length) {
        numeral->point = 0;
    } else if (numeral->point > (ptrdiff_t)length) {
        buffer_add_repeated(digits, '0', (size_t)numeral->point - length);
    } else if (numeral->point < 0) {
        size_t zeros = (size_t)-numeral->point;

        buffer_add_repeated(digits, '0', zeros);
        memmove(digits->data + zeros, digits->data, length);
        memset(digits->data, '0', zeros);
        numeral->point = 0;
    }
}

static void write_finite(const struct subpicture *sub, const struct symbols *symbols,
                         struct value number, struct buffer *out)
{
    char room[64];
    struct numeral numeral = {{room, .capacity = sizeof(room), .allocate = heap_bytes}};
    ptrdiff_t exponent = 0;

    read_numeral(&numeral, number);
    if (sub->exponent.count && numeral.digits.length)
        exponent = numeral.point - (ptrdiff_t)sub->scaling;

    numeral.point -= exponent;
    round_numeral(&numeral, sub->fraction.count);
    fill_to_point(&numeral);

    struct text whole = {numeral.digits.data, (size_t)numeral.point};
    struct text fraction = text_after(buffer_text(&numeral.digits), whole.length);

    digit_pattern_write(&sub->whole, whole, out);
    if (fraction.length || sub->fraction.least) {
        buffer_add(out, symbols->text[SYMBOL_DECIMAL_SEPARATOR]);
        digit_pattern_write_fraction(&sub->fraction, fraction, out);
    }

    if (sub->exponent.count) {
        buffer_add(out, symbols->text[SYMBOL_EXPONENT_SEPARATOR]);
        if (exponent < 0)
            buffer_add(out, symbols->text[SYMBOL_MINUS_SIGN]);
        digit_pattern_write(&sub->exponent, atomic_text(number_absolute(value_integer(exponent))),
                            out);
    }
}

void number_picture_write(const struct number_picture *picture, struct value number,
                          struct buffer *out)
{
    if (atomic_is_nan(number)) {
        buffer_add(out, picture->symbols->text[SYMBOL_NAN]);
        return;
    }

    bool floating = type_is_floating(number.type);
    bool negative = floating ? signbit(number.number) : number_sign(number) < 0;
    const struct subpicture *sub = negative ? &picture->negative : &picture->positive;

    if (sub->multiplier != 1)
        number = number_arithmetic(ARITHMETIC_MULTIPLY, number, value_integer(sub->multiplier));

    buffer_add(out, sub->prefix);
    if (floating && isinf(number.number))
        buffer_add(out, picture->symbols->text[SYMBOL_INFINITY]);
    else
        write_finite(sub, picture->symbols, number, out);
    buffer_add(out, sub->suffix);
}
