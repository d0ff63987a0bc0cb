#include "xpath/lexer.h"

#include "base/utf8.h"
#include "xdm/atomic.h"

/* The byte at an offset, or NUL past the end. */
static char at(const struct source *source, size_t offset)
{
    return offset < source->text.length ? source->text.data[offset] : '\0';
}

static noreturn void refuse(const struct source *source, size_t offset, const char *reason)
{
    error_raise_at(&(struct site){source, offset, offset}, "XPST0003", "%s", reason);
}

static size_t skip_comment(const struct source *source, size_t start)
{
    size_t offset = start;
    size_t depth = 0;

    do {
        char c = at(source, offset);
        char next = at(source, offset + 1);

        if (!c)
            refuse(source, start, "this comment is not closed");
        depth += c == '(' && next == ':';
        depth -= c == ':' && next == ')';
        offset += (c == '(' && next == ':') || (c == ':' && next == ')') ? 2 : 1;
    } while (depth);
    return offset;
}

static size_t skip_blanks(const struct source *source, size_t offset)
{
    for (;;) {
        if (char_is_space(at(source, offset)))
            offset++;
        else if (at(source, offset) == '(' && at(source, offset + 1) == ':')
            offset = skip_comment(source, offset);
        else
            return offset;
    }
}

static size_t skip_digits(const struct source *source, size_t offset)
{
    while (char_is_digit(at(source, offset)))
        offset++;
    return offset;
}

/* The NCName or, if allowed, the `*` at an offset; empty when there is neither. */
static struct text name_part(const struct source *source, size_t offset, bool allows_star)
{
    struct text rest = text_after(source->text, offset);

    rest.length = allows_star && at(source, offset) == '*' ? 1 : utf8_ncname_length(rest);
    return rest;
}

static size_t read_number(const struct source *source, size_t offset, struct token *token)
{
    token->kind = TOKEN_NUMBER;
    token->number_type = TYPE_INTEGER;
    offset = skip_digits(source, offset);

    if (at(source, offset) == '.') {
        token->number_type = TYPE_DECIMAL;
        offset = skip_digits(source, offset + 1);
    }

    if (at(source, offset) == 'e' || at(source, offset) == 'E') {
        char sign = at(source, offset + 1);
        size_t digits = offset + 1 + (sign == '+' || sign == '-');

        if (char_is_digit(at(source, digits))) {
            token->number_type = TYPE_DOUBLE;
            offset = skip_digits(source, digits);
        }
    }

    if (name_part(source, offset, false).length)
        refuse(source, offset, "a space must come between a number and a name");
    return offset;
}

static size_t read_string(const struct source *source, size_t start, struct token *token)
{
    char quote = at(source, start);
    size_t offset = start;

    token->kind = TOKEN_STRING;
    do {
        struct text rest = text_after(source->text, offset + 1);
        const char *close = text_find(rest, (struct text){&quote, 1});

        if (!close)
            refuse(source, start, "this string is not closed");
        offset = (size_t)(close - source->text.data) + 1;
    } while (at(source, offset) == quote);
    return offset;
}

static size_t read_braced_name(const struct source *source, size_t start, struct token *token)
{
    size_t offset = start + 2;

    while (at(source, offset) && at(source, offset) != '}' && at(source, offset) != '{')
        offset++;
    if (at(source, offset) != '}')
        refuse(source, start, "this Q{ is not closed");

    token->kind = TOKEN_NAME;
    token->uri = (struct text){source->text.data + start + 2, offset - start - 2};
    token->local = name_part(source, offset + 1, true);
    if (!token->local.length)
        refuse(source, offset + 1, "a local name must follow the namespace");
    return offset + 1 + token->local.length;
}

/* Returns `start` when there is no name. */
static size_t read_name(const struct source *source, size_t start, struct token *token)
{
    struct text first = name_part(source, start, true);
    size_t offset = start + first.length;
    bool is_star = at(source, start) == '*';
    struct text second = {0};

    if (first.length && at(source, offset) == ':')
        second = name_part(source, offset + 1, !is_star);
    if (!second.length && (is_star || !first.length))
        return start;

    token->kind = TOKEN_NAME;
    token->prefix = second.length ? first : (struct text){0};
    token->local = second.length ? second : first;
    return second.length ? offset + 1 + second.length : offset;
}

static size_t read_symbol(const struct source *source, size_t offset, struct token *token)
{
    static const char pairs[][3] = {"!=", "<=", ">=", "<<", ">>", "//",
                                    "::", ":=", "..", "||", "=>"};

    token->kind = TOKEN_SYMBOL;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i][0] == at(source, offset) && pairs[i][1] == at(source, offset + 1))
            return offset + 2;
    }

    struct text rest = text_after(source->text, offset);
    utf8_next(&rest);
    return source->text.length - rest.length;
}

static size_t read_any(const struct source *source, size_t offset, struct token *token)
{
    char c = at(source, offset);

    if (offset == source->text.length)
        return offset;
    if (char_is_digit(c) || (c == '.' && char_is_digit(at(source, offset + 1))))
        return read_number(source, offset, token);
    if (c == '"' || c == '\'')
        return read_string(source, offset, token);
    if (c == 'Q' && at(source, offset + 1) == '{')
        return read_braced_name(source, offset, token);

    size_t end = read_name(source, offset, token);
    return end > offset ? end : read_symbol(source, offset, token);
}

void token_read(const struct source *source, size_t offset, struct token *token)
{
    *token = (struct token){.start = skip_blanks(source, offset)};
    token->end = read_any(source, token->start, token);
    token->text =
        (struct text){text_after(source->text, token->start).data, token->end - token->start};
}

bool token_is_wildcard(const struct token *token)
{
    return token->kind == TOKEN_NAME && (text_is(token->prefix, "*") || text_is(token->local, "*"));
}

static struct text unquote(struct text literal)
{
    struct text content = {literal.data + 1, literal.length - 2};
    struct buffer plain = HEAP_BUFFER;

    if (!memchr(content.data, literal.data[0], content.length))
        return content;

    for (size_t i = 0; i < content.length; i++) {
        buffer_add_char(&plain, content.data[i]);
        i += content.data[i] == literal.data[0];
    }
    return buffer_text(&plain);
}

struct value token_value(const struct token *token)
{
    if (token->kind == TOKEN_STRING)
        return value_string(unquote(token->text));
    return atomic_cast(value_string(token->text), token->number_type, NULL);
}
