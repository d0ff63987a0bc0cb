#include "num/scanner.h"

#include "num/word.h"

static void review_plainness(struct num_scanner *scanner)
{
    const struct num_rules *rules = scanner->reader.rules;

    scanner->is_plain = !rules->decimal_comma && !rules->separator &&
                        !rules->ignored_columns.count && !scanner->is_inside_word &&
                        !(scanner->usage && scanner->usage->missing_count);
}

void num_scanner_start(struct num_scanner *scanner, const struct num_rules *rules, bool by_line)
{
    num_values_prepare();
    num_reader_start(&scanner->reader, rules, by_line);
    review_plainness(scanner);
}

/* Every number and word is a column, and so is nothing between two commas or semicolons. */
static bool count_by_tokens(struct num_position *position, const struct num_token *token)
{
    if (token->kind != NUM_MARK) {
        position->column++;
        return true;
    }

    if (*token->text.data == ',' || *token->text.data == ';') {
        position->column += position->column == position->column_at_comma;
        position->column_at_comma = position->column;
    }
    return false;
}

static bool count_by_separator(struct num_scanner *scanner, const struct num_token *token)
{
    struct num_position *position = &scanner->position;
    char mark = token->kind == NUM_MARK ? *token->text.data : '\0';
    bool separates = mark == scanner->reader.rules->separator && !position->is_quoted;

    if (!position->is_in_field) {
        position->field_has_quotes = mark == '"';
        scanner->field_line = scanner->reader.line;
    }
    position->is_in_field = !separates;
    position->is_quoted ^= mark == '"' && position->field_has_quotes;
    position->column_at_comma += separates;
    position->column = position->column_at_comma + 1;
    return !separates;
}

void num_scanner_count(struct num_scanner *scanner, struct num_token *token)
{
    const struct num_rules *rules = scanner->reader.rules;
    struct num_position *position = &scanner->position;
    bool is_in_column =
        rules->separator ? count_by_separator(scanner, token) : count_by_tokens(position, token);

    if (scanner->is_plain)
        return;

    if (scanner->usage && scanner->usage->missing_count) {
        num_usage_note(scanner->usage, token, scanner->reader.line, position->column);
        review_plainness(scanner);
    }
    if (is_in_column && num_ranges_hold(&rules->ignored_columns, position->column))
        token->kind = NUM_IGNORED;
}

/* Moves to the next token, and is false when there is none. */
static bool skip_padding(struct num_reader *reader)
{
    while (reader->at < reader->limit || num_reader_fill(reader)) {
        const char *start = reader->at += *reader->at == ' ';

        if (*start > ' ' && *start < '\x7F' && start < reader->limit)
            return true;

        const char *at = num_skip_padding(start);
        const char *tab =
            reader->rules->separator == '\t' ? memchr(start, '\t', (size_t)(at - start)) : NULL;

        reader->at = tab ? tab : at;
        if (reader->at < reader->limit)
            return true;
    }
    return false;
}

/* A token too long to be held is text, and comes in pieces. */
static void cut_long_token(struct num_scanner *scanner, const char *at, struct num_token *token)
{
    if (scanner->is_inside_word && num_is_number(token))
        token->kind = NUM_WORD;

    scanner->is_inside_word = token->text.length > NUM_LONGEST_TOKEN;
    if (scanner->is_inside_word)
        *token = (struct num_token){.text = {at, NUM_LONGEST_TOKEN}, .kind = NUM_WORD};
    review_plainness(scanner);
}

static void lex(struct num_scanner *scanner, struct num_token *token)
{
    const struct num_rules *rules = scanner->reader.rules;
    const char *at = scanner->reader.at;
    bool decimal_comma =
        rules->decimal_comma && (rules->separator != ',' || scanner->position.is_quoted);

    if (num_delimiters[(unsigned char)*at] || *at == '=' || *at == '(' || *at == ':')
        *token = (struct num_token){.text = {at, 1}, .kind = NUM_MARK};
    else if (decimal_comma || !num_lex_plain(at, token))
        num_lex(at, decimal_comma, token);

    if (scanner->is_inside_word || token->text.length > NUM_LONGEST_TOKEN)
        cut_long_token(scanner, at, token);
    scanner->reader.at = text_end(token->text);
}

/* Such a quote would have the rest of the file ignored. */
static void refuse_open_quote(struct num_scanner *scanner)
{
    struct num_reader *reader = &scanner->reader;

    if (scanner->position.is_quoted &&
        num_ranges_hold(&reader->rules->ignored_columns, scanner->position.column))
        num_reader_fail(reader, scanner->field_line, "the quote in an ignored column never ends");
}

void num_scan_any(struct num_scanner *scanner, struct num_token *token)
{
    struct num_reader *reader = &scanner->reader;

    do {
        if (!skip_padding(reader)) {
            refuse_open_quote(scanner);
            *token = (struct num_token){.text = {reader->at, 0}, .kind = NUM_END};
            return;
        }

        if (*reader->at == '\n' || *reader->at == '\r') {
            *token = (struct num_token){.text = {reader->at, 0}, .kind = NUM_NEWLINE};
            num_scanner_pass_line_end(scanner);
            return;
        }

        lex(scanner, token);
        num_scanner_count(scanner, token);
    } while (token->kind == NUM_IGNORED && reader->rules->separator);
}
