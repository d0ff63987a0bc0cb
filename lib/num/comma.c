#include "num/comma.h"

#include "num/word.h"

#define DIGITS "0123456789"

enum {
    LONGEST_HEAD = 100, /* less than NUM_HISTORY */
    GROUP_SIZE = 3
};

static bool follows_comma(struct num_sighting number)
{
    return number.place - number.scanner->reader.start >= 2 && number.place[-1] == ',' &&
           char_is_digit(number.place[-2]) && char_is_digit(*number.token->text.data);
}

/* The sign, digits and commas before a number. `before` gets some of what precedes those. */
static struct text head_of(struct num_sighting number, struct text *before)
{
    const char *first = number.scanner->reader.start;
    const char *at = number.place - 1;

    if (number.place - first > LONGEST_HEAD)
        first = number.place - LONGEST_HEAD;
    while (at > first &&
           (char_is_digit(at[-1]) || (at[-1] == ',' && at - first > 1 && char_is_digit(at[-2]))))
        at--;

    if (text_ends_with(text_between(first, at), TEXT(UNICODE_MINUS)))
        at -= TEXT(UNICODE_MINUS).length;
    else if (at > first && (at[-1] == '-' || at[-1] == '+'))
        at--;

    *before = text_between(first, at);
    return text_between(at, number.place);
}

/* Whether the digits are no part of a name, a date, another number or a longer row of fields. */
static bool stands_alone(struct text before, const struct num_token *tail)
{
    const char *after = text_end(tail->text);
    char last = before.length ? text_end(before)[-1] : ' ';

    if (*after == ',' && after[1] > ' ')
        return false;
    if (last == ':' || last == '/')
        return before.length < 2 || !char_is_digit(text_end(before)[-2]);
    return last != ',' && last != '.' && !char_is_digit(last) && !num_is_letter(last);
}

static unsigned count_commas(struct text head)
{
    unsigned count = 0;

    for (size_t i = 0; i < head.length; i++)
        count += head.data[i] == ',';
    return count;
}

/* A point at its end is a full stop. */
static bool has_point(const struct num_token *token)
{
    return memchr(token->text.data, '.', token->text.length - 1) != NULL;
}

static bool is_grouped(struct text head, const struct num_token *tail)
{
    const char *at = head.data + strcspn(head.data, DIGITS);
    size_t leading = strspn(at, DIGITS);

    if (*at == '0' || leading > GROUP_SIZE || strspn(tail->text.data, DIGITS) != GROUP_SIZE)
        return false;

    for (at += leading + 1; at < text_end(head); at += GROUP_SIZE + 1) {
        if (strspn(at, DIGITS) != GROUP_SIZE)
            return false;
    }
    return true;
}

static bool rules_settle_it(struct num_sighting number)
{
    const struct num_rules *rules = number.scanner->reader.rules;
    bool is_quoted = number.scanner->position.is_quoted || *text_end(number.token->text) == '"';

    return rules->decimal_comma || (rules->separator == ',' && !is_quoted);
}

bool num_find_doubt(struct num_sighting expected, struct num_sighting actual,
                    struct num_doubt *doubt)
{
    const struct num_token *tails[] = {expected.token, actual.token};
    struct text before[2];

    if (!follows_comma(expected) || !follows_comma(actual) || rules_settle_it(expected))
        return false;

    *doubt = (struct num_doubt){{head_of(expected, &before[0])}};
    doubt->padding_differs =
        (num_is_padded(tails[0]) || num_is_padded(tails[1])) &&
        strspn(tails[0]->text.data, DIGITS) != strspn(tails[1]->text.data, DIGITS);

    bool is_alone = stands_alone(before[0], tails[0]);
    if (!is_alone && !doubt->padding_differs)
        return false;

    doubt->heads[1] = head_of(actual, &before[1]);
    doubt->comma_count = count_commas(doubt->heads[0]);
    if (is_alone && stands_alone(before[1], tails[1])) {
        doubt->may_be_decimal = doubt->comma_count == 1 && count_commas(doubt->heads[1]) == 1 &&
                                !has_point(tails[0]) && !has_point(tails[1]);
        doubt->may_be_grouped =
            is_grouped(doubt->heads[0], tails[0]) && is_grouped(doubt->heads[1], tails[1]);
    }

    return (doubt->padding_differs || doubt->may_be_decimal || doubt->may_be_grouped) &&
           !(text_equal(doubt->heads[0], doubt->heads[1]) &&
             text_equal(tails[0]->text, tails[1]->text));
}

bool num_join(struct text head, const struct num_token *tail, char mark, struct num_kept *joined)
{
    struct buffer *text = &joined->text;

    text->length = 0;
    for (size_t i = 0; i < head.length; i++) {
        if (head.data[i] != ',' || mark)
            buffer_add_char(text, head.data[i] == ',' ? mark : head.data[i]);
    }
    buffer_add(text, tail->text);
    buffer_add_repeated(text, '\0', NUM_PADDING);

    num_lex(text->data, mark == ',', &joined->token);
    return num_is_finite(&joined->token);
}
