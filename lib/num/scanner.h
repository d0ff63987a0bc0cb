/* The tokens of a source, each with its line and column, as the rules leave them. */
#ifndef XTC_NUM_SCANNER_H
#define XTC_NUM_SCANNER_H

#include "num/reader.h"
#include "num/usage.h"

/* How far a row has been read. Zeroed at its start. Only a quoted field takes a row past a line. */
struct num_position {
    uint64_t column;          /* of the last token */
    uint64_t column_at_comma; /* or, with a separator, the number of them so far */

    /* With a separator. As in RFC 4180, quotes count only in a field that starts with one. */
    bool is_in_field;
    bool field_has_quotes;
    bool is_quoted;
};

/* Open and close `reader` by itself. The other members start zeroed. */
struct num_scanner {
    struct num_reader reader;
    struct num_position position;
    struct num_usage *usage; /* may be NULL */
    uint64_t field_line;     /* where the field started, with a separator */
    bool is_plain;           /* no rule needs to see each token */
    bool is_inside_word;     /* the last token was cut at NUM_LONGEST_TOKEN */
};

void num_scanner_start(struct num_scanner *scanner, const struct num_rules *rules, bool by_line);

void num_scan_any(struct num_scanner *scanner, struct num_token *token);

/* The token is valid until the next. After the last, and after an error, all are NUM_END. */
NUM_INLINE void num_scan(struct num_scanner *scanner, struct num_token *token)
{
    const char *at = num_skip_blanks(scanner->reader.at);

    if (scanner->is_plain && at < scanner->reader.limit && num_lex_plain(at, token)) {
        scanner->reader.at = text_end(token->text);
        scanner->position.column++;
    } else {
        num_scan_any(scanner, token);
    }
}

static inline void num_scanner_end_row(struct num_scanner *scanner)
{
    if (!scanner->position.is_quoted)
        scanner->position = (struct num_position){0};
}

static inline void num_scanner_pass_line_end(struct num_scanner *scanner)
{
    scanner->reader.at++;
    scanner->reader.line++;
    num_scanner_end_row(scanner);
}

/* Counts a token that was read some other way, which may make it NUM_IGNORED. */
void num_scanner_count(struct num_scanner *scanner, struct num_token *token);

/* The line of the last token. */
static inline uint64_t num_scanner_line(const struct num_scanner *scanner,
                                        const struct num_token *token)
{
    return scanner->reader.line - (token->kind == NUM_NEWLINE);
}

/* Whether a token is more than the punctuation between ignored columns. */
static inline bool num_is_content(const struct num_rules *rules, const struct num_token *token)
{
    return token->kind < NUM_IGNORED || (token->kind == NUM_MARK && !rules->ignored_columns.count);
}

/* In "took 3." the number has taken the full stop, which in "took 3.1." follows it. */
static inline void num_share_full_stop(const struct num_token *number, struct num_reader *other)
{
    if (number->text.data[number->text.length - 1] == '.' && *other->at == '.' &&
        char_is_digit(other->at[-1]) && char_is_space(other->at[1]))
        other->at++;
}

#endif
