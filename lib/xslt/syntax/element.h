/*
 * A stylesheet after preprocessing: white space is stripped, use-when and shadow attributes are
 * applied, and every element has been checked against the grammar.
 */
#ifndef XTC_XSLT_SYNTAX_ELEMENT_H
#define XTC_XSLT_SYNTAX_ELEMENT_H

#include "xpath/context.h"

enum element_kind {
    XSL_ACCEPT,
    XSL_ACCUMULATOR,
    XSL_ACCUMULATOR_RULE,
    XSL_ANALYZE_STRING,
    XSL_APPLY_IMPORTS,
    XSL_APPLY_TEMPLATES,
    XSL_ASSERT,
    XSL_ATTRIBUTE,
    XSL_ATTRIBUTE_SET,
    XSL_BREAK,
    XSL_CALL_TEMPLATE,
    XSL_CATCH,
    XSL_CHARACTER_MAP,
    XSL_CHOOSE,
    XSL_COMMENT,
    XSL_CONTEXT_ITEM,
    XSL_COPY,
    XSL_COPY_OF,
    XSL_DECIMAL_FORMAT,
    XSL_DOCUMENT,
    XSL_ELEMENT,
    XSL_EVALUATE,
    XSL_EXPOSE,
    XSL_FALLBACK,
    XSL_FOR_EACH,
    XSL_FOR_EACH_GROUP,
    XSL_FORK,
    XSL_FUNCTION,
    XSL_GLOBAL_CONTEXT_ITEM,
    XSL_IF,
    XSL_IMPORT,
    XSL_IMPORT_SCHEMA,
    XSL_INCLUDE,
    XSL_ITERATE,
    XSL_KEY,
    XSL_MAP,
    XSL_MAP_ENTRY,
    XSL_MATCHING_SUBSTRING,
    XSL_MERGE,
    XSL_MERGE_ACTION,
    XSL_MERGE_KEY,
    XSL_MERGE_SOURCE,
    XSL_MESSAGE,
    XSL_MODE,
    XSL_NAMESPACE,
    XSL_NAMESPACE_ALIAS,
    XSL_NEXT_ITERATION,
    XSL_NEXT_MATCH,
    XSL_NON_MATCHING_SUBSTRING,
    XSL_NUMBER,
    XSL_ON_COMPLETION,
    XSL_ON_EMPTY,
    XSL_ON_NON_EMPTY,
    XSL_OTHERWISE,
    XSL_OUTPUT,
    XSL_OUTPUT_CHARACTER,
    XSL_OVERRIDE,
    XSL_PACKAGE,
    XSL_PARAM,
    XSL_PERFORM_SORT,
    XSL_PRESERVE_SPACE,
    XSL_PROCESSING_INSTRUCTION,
    XSL_RESULT_DOCUMENT,
    XSL_SEQUENCE,
    XSL_SORT,
    XSL_SOURCE_DOCUMENT,
    XSL_STRIP_SPACE,
    XSL_STYLESHEET,
    XSL_TEMPLATE,
    XSL_TEXT,
    XSL_TRANSFORM,
    XSL_TRY,
    XSL_USE_PACKAGE,
    XSL_VALUE_OF,
    XSL_VARIABLE,
    XSL_WHEN,
    XSL_WHERE_POPULATED,
    XSL_WITH_PARAM,

    LITERAL_ELEMENT,
    LITERAL_TEXT,
    UNKNOWN_INSTRUCTION, /* an extension, or one of a later XSLT; its children are its fallbacks */
    ELEMENT_KIND_COUNT
};

/* Modules that include one another. Those that it imports have precedences from `lowest_import`. */
struct import_level {
    unsigned precedence; /* from 1; 0 while it is being read */
    unsigned lowest_import;
};

struct uri_list {
    const char *uri;
    const struct uri_list *next;
};

/* What an element inherits, besides its static context. */
struct defaults {
    const struct import_level *level;
    double version;
    bool expands_text;
    bool preserves_space;
    const struct name *mode;
    const struct uri_list *excluded;
    const struct uri_list *extensions;
};

/* An attribute that XSLT defines: on a literal result element, one in the XSLT namespace. */
struct property {
    const char *name;
    struct source source;
};

struct element {
    enum element_kind kind;
    bool is_excluded; /* by use-when, which leaves the outermost element of a module in place */
    uint32_t property_count;
    struct property *properties;
    struct element *parent;
    struct element *first;
    struct element *next;

    struct value node;
    struct source source; /* has text only for LITERAL_TEXT */
    const struct statics *statics;
    const struct defaults *defaults;
    void *product; /* what a declaration declares */
};

struct element_list {
    struct element **items;
    size_t count;
    size_t capacity;
};

#define ELEMENT_EACH(child, parent)                                                                \
    for (struct element *child = (parent)->first; child; child = child->next)

static inline struct package *element_package(const struct element *element)
{
    return element->statics->host_data;
}

static inline struct site element_site(const struct element *element)
{
    return (struct site){&element->source};
}

/* Marks it as the place of any error that is raised next. */
static inline void element_blame(const struct element *element)
{
    error_site = HEAP_NEW(struct site, &element->source);
}

static inline unsigned element_precedence(const struct element *element)
{
    return element->defaults->level->precedence;
}

/* Whether it has XSLT 1.0 behaviour. */
static inline bool element_is_backwards(const struct element *element)
{
    return element->defaults->version < 2;
}

/* Its name as written, for messages. */
const char *element_title(const struct element *element);

noreturn void element_fail(const struct element *element, const char *code, const char *format, ...)
    PRINTF_LIKE(3);

/* The first child of a kind, or NULL. */
struct element *element_child(const struct element *element, enum element_kind kind);
size_t element_count(const struct element *element, enum element_kind kind);

/* The first child that belongs to its sequence constructor and is no xsl:fallback, or NULL. */
const struct element *element_content(const struct element *element);

/* An attribute, or NULL. */
const struct source *element_property(const struct element *element, const char *name);

/* An attribute's value without the white space around it. Its data is NULL when it is absent. */
struct text element_token(const struct element *element, const char *name);

bool element_says(const struct element *element, const char *name, const char *token);
bool element_flag(const struct element *element, const char *name, bool otherwise);

/* These resolve an EQName to a name without prefix. An absent attribute gives NULL. */
const struct name *element_resolve(const struct element *element, struct text lexical);
const struct name *element_name(const struct element *element, const char *name);

/* A name that is declared, and so may not be in a reserved namespace. */
const struct name *element_check_name(const struct element *element, const struct name *name);
const struct name *element_declared_name(const struct element *element);

/* The `as` attribute, or NULL. */
const struct sequence_type *element_type(const struct element *element);

/* A name test. Each part is interned, or NULL for any. */
struct name_test {
    const char *uri;
    const char *local;
};

struct name_test element_name_test(const struct element *element, struct text token,
                                   const char *default_uri);

static inline bool name_test_passes(struct name_test test, const struct name *name)
{
    return (!test.uri || test.uri == name->uri) && (!test.local || test.local == name->local);
}

/* 0 for `*`, 2 for a whole name. */
static inline int name_test_precision(struct name_test test)
{
    return (test.uri != NULL) + (test.local != NULL);
}

bool uri_is_reserved(const char *uri);
bool uri_list_has(const struct uri_list *list, const char *uri);

/* Which of "a|b|c" the text is, with any white space around it; -1 for none. */
int choice_index(struct text text, const char *choices);

/* Whether it is yes, true or 1; and whether it is that or no, false or 0. */
bool text_says_yes(struct text text);
bool text_is_flag(struct text text);

/* An xs:decimal; false when it is none. */
bool parse_decimal(struct text text, double *number);

/* Resolves a URI against a base, which may be NULL. In the heap. */
const char *resolve_uri(struct text reference, const char *base);

#endif
