/* Which attributes and children each XSLT element may have. Mistakes are raised. */
#ifndef XTC_XSLT_SYNTAX_GRAMMAR_H
#define XTC_XSLT_SYNTAX_GRAMMAR_H

#include "xslt/syntax/element.h"

enum syntax_flag {
    IS_INSTRUCTION = 1,
    IS_DECLARATION = 2,
    DROPS_SPACE = 4, /* whatever xml:space says */
    FALLS_BACK = 8   /* xsl:fallback may stand beside its select */
};

/*
 * Attributes read `name`, then `!` when required, then `=` and the choices, or `~` and those of a
 * value template. Content is a series of `a|b` with `?`, `*` or `+`, where `...` is a sequence
 * constructor and `#text` is text.
 */
struct syntax {
    const char *name;
    unsigned flags;
    const char *attributes;
    const char *content;
    const char *select_with_content; /* the error for having both */
};

extern const struct syntax syntax_table[ELEMENT_KIND_COUNT];
extern const char standard_attributes[];

/* The kind with a local name in the XSLT namespace, or UNKNOWN_INSTRUCTION. */
enum element_kind grammar_find(struct text local);

static inline bool grammar_is_instruction(enum element_kind kind)
{
    return syntax_table[kind].flags & IS_INSTRUCTION;
}

static inline bool grammar_is_declaration(enum element_kind kind)
{
    return syntax_table[kind].flags & IS_DECLARATION;
}

/* Checks the attributes. Where the element is forwards compatible, unknown ones are dropped. */
void grammar_check_attributes(struct element *element);

/* Whether one kind of element may be a child of another, at whatever place. */
bool grammar_allows(enum element_kind parent, enum element_kind child);

void grammar_check_content(const struct element *element);

/* Says that the XSLT element is unknown, and which one may have been meant. */
noreturn void grammar_fail_unknown(const struct element *element);

#endif
