/*
 * A comma between digits separates two numbers, but 1,05 may also be one number with a decimal
 * comma, and 1,000 one with a group of thousands. Unless the rules say which, a pair has to pass
 * in every reading.
 */
#ifndef XTC_NUM_COMMA_H
#define XTC_NUM_COMMA_H

#include "num/scanner.h"

/* A number that has been read, and where it stands in its scanner's view. */
struct num_sighting {
    const struct num_scanner *scanner;
    const struct num_token *token;
    const char *place;
};

/* The other readings of two numbers that each follow a digit and a comma. */
struct num_doubt {
    struct text heads[2]; /* what precedes them, with the comma */
    unsigned comma_count; /* in the first head */
    bool padding_differs; /* as 05 and 5, or 000 and 0 */
    bool may_be_decimal;
    bool may_be_grouped;
};

NUM_INLINE bool num_is_padded(const struct num_token *token)
{
    return token->text.data[0] == '0' && char_is_digit(token->text.data[1]);
}

/* A quick test that is false for most numbers, also in CSV. */
NUM_INLINE bool num_may_be_in_doubt(const struct num_scanner *scanner,
                                    const struct num_token *expected,
                                    const struct num_token *actual)
{
    const char *start = expected->text.data;
    const char *end = text_end(expected->text);

    if (start == scanner->reader.start || start[-1] != ',')
        return false;
    if (num_is_padded(expected) || num_is_padded(actual))
        return true;

    /* Only a whole group of thousands can have a fraction. */
    return (*end != ',' || end[1] <= ' ') && !(start[1] == '.' && end - start > 2) &&
           !(start[2] == '.' && end - start > 3);
}

/* False when there is no other reading, or the two are spelled the same. */
bool num_find_doubt(struct num_sighting expected, struct num_sighting actual,
                    struct num_doubt *doubt);

/* Reads a head and the number after it as one, with each comma as `mark` or, for 0, left out. */
bool num_join(struct text head, const struct num_token *tail, char mark, struct num_kept *joined);

#endif
