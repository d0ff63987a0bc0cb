/* The parser of the XSD and XPath dialects. Only lib/regex uses it. */
#ifndef XTC_REGEX_PARSER_H
#define XTC_REGEX_PARSER_H

#include "base/list.h"
#include "regex/regex.h"

struct regex_group {
    unsigned parent;
    bool is_closed;
};

/* Set the first five fields. Afterwards, free `groups.items`. */
struct regex_parser {
    struct arena *arena;
    struct text pattern;
    enum regex_dialect dialect;
    unsigned flags;
    struct diag *diag;

    LIST(struct regex_group) groups; /* from group 1 */
    bool has_back_reference;

    struct text rest;
    unsigned open_group;
    unsigned depth;
};

/* Like all that follow, it returns NULL after a mistake. */
const struct regex_node *regex_parse(struct regex_parser *parser);

/* These start after the `[` and after the backslash. */
const struct regex_set *regex_parse_class(struct regex_parser *parser);
const struct regex_set *regex_parse_escape(struct regex_parser *parser);

/* The set that a literal character stands for. */
const struct regex_set *regex_parser_literal(const struct regex_parser *parser, int32_t code_point);

/* Reports a mistake at what was read last, and returns NULL. */
void *regex_parser_fail(const struct regex_parser *parser, const char *reason);

/* Says what is wrong with a pattern, `offset` bytes into it. */
void regex_report_mistake(struct diag *diag, struct text pattern, size_t offset,
                          const char *reason);

/* As much of a pattern as suits a message. */
struct text regex_excerpt(struct text pattern);

static inline bool regex_parser_sees(const struct regex_parser *parser, const char *string)
{
    return parser->rest.length && *parser->rest.data == *string &&
           text_starts_with(parser->rest, text_of(string));
}

static inline bool regex_parser_take(struct regex_parser *parser, const char *string)
{
    return regex_parser_sees(parser, string) && text_take(&parser->rest, string);
}

#endif
