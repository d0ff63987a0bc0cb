/*
 * Compiled packages and their components. A library is compiled anew for each xsl:use-package, so
 * overriding a component only has to link it to its replacement. References follow those links
 * when their body is prepared, which happens on its first use, after all is compiled.
 */
#ifndef XTC_XSLT_PACKAGE_H
#define XTC_XSLT_PACKAGE_H

#include "xslt/syntax/element.h"
#include "xslt/xslt.h"

enum component_kind {
    COMPONENT_TEMPLATE,
    COMPONENT_FUNCTION,
    COMPONENT_ATTRIBUTE_SET,
    COMPONENT_VARIABLE,
    COMPONENT_MODE,
    /* The rest are local to their package. */
    COMPONENT_KEY,
    COMPONENT_ACCUMULATOR,
    COMPONENT_OUTPUT,
    COMPONENT_CHARACTER_MAP,
    COMPONENT_DECIMAL_FORMAT,
    COMPONENT_ALIAS /* named by its literal namespace */
};

enum visibility {
    VISIBILITY_PUBLIC,
    VISIBILITY_PRIVATE,
    VISIBILITY_FINAL,
    VISIBILITY_ABSTRACT,
    VISIBILITY_HIDDEN
};

/* The first member of each kind of component. */
struct component {
    enum component_kind kind;
    const struct name *name; /* xslt_unnamed_mode() for any that has none */
    size_t arity;
    struct package *package;

    struct element_list declarations; /* by rising precedence; empty for an implicit mode */
    struct component *shadowed;       /* the one with its name that was declared before it */
    struct component *original;       /* the one that it overrides */
    struct component *replacement;    /* the one that overrides it */
};

/* A component as a package sees it. Hidden ones are not listed. */
struct offer {
    struct component *component;
    enum visibility visibility;
};

struct space_rule {
    struct name_test test;
    unsigned precedence;
    bool strips;
};

/* What xsl:context-item and xsl:global-context-item declare. */
enum item_use {
    ITEM_OPTIONAL,
    ITEM_REQUIRED,
    ITEM_ABSENT
};

struct item_declaration {
    enum item_use use;
    const struct sequence_type *type; /* NULL for any item */
};

struct package {
    struct stylesheet *stylesheet;
    const struct package *user; /* NULL for the top-level package */
    const struct element *root;
    struct element_list declarations; /* by rising precedence, then in declaration order */
    unsigned level_count;
    unsigned rank; /* above that of the packages that it uses */
    struct text annotations;

    struct table offers;
    struct table functions; /* one component of each name, whatever its arity */
    struct table static_variables;
    struct table decimal_formats;
    LIST(const struct alias *) aliases;
    LIST(struct space_rule) space_rules;
    const struct element *global_item_element;
    struct item_declaration global_item;
    bool strips_space;

    /* While its bodies are being compiled. */
    const struct component *compiling;
    size_t rule_count;
    struct element_list rules_for_all_modes;
    struct literal_scope *literal_scope;
    bool is_compiled;
};

struct stylesheet {
    struct xslt_options options;
    struct package *top;
    unsigned package_count;
    size_t module_count;    /* counting each import, inclusion and use */
    struct table modules;   /* their trees, by URI */
    struct run *static_run; /* of the static expressions */
    size_t global_count;
    LIST(const struct component *) required_parameters;
    size_t memo_count;
    bool has_accumulators;   /* in any package */
    bool templates_use_size; /* whether any asks for the size of its caller's focus */
};

/* compile.c: compiles a package for `user`, which is NULL for the top-level one. */
struct package *package_compile(struct stylesheet *stylesheet, const struct package *user,
                                struct xslt_source source);

/* host.c: the static contexts of a package's expressions. */
struct statics *package_statics(struct package *package, const char *base_uri);
extern const struct host static_expression_host;
extern const struct host dynamic_expression_host; /* for xsl:evaluate */

/* component.c */
struct offer *package_offer(const struct package *package, enum component_kind kind,
                            const struct name *name, size_t arity);
void *package_find(const struct package *package, enum component_kind kind,
                   const struct name *name);
void package_add_offer(struct package *package, struct offer offer);

/*
 * Declares a component of `size` bytes, and makes it the element's product. For kinds whose
 * declarations add up, it may be an earlier one. A NULL name is that of an unnamed component.
 */
void *component_declare(struct element *element, enum component_kind kind, const struct name *name,
                        size_t arity, size_t size);

/* Raises the error for two declarations that neither precedence nor merging reconciles. */
void package_check_duplicates(const struct package *package);

/* The declaration whose value of an attribute counts, or NULL. Raises `code` for a conflict. */
const struct element *component_source(const struct component *component, const char *attribute,
                                       const char *code);

static inline const struct element *component_element(const struct component *component)
{
    return LIST_LAST(component->declarations);
}

/* Such as "function f:total#2". */
const char *component_title(const struct component *component);

/* What a reference from within a declaration means: a component, or the one that it overrides. */
struct link {
    struct component *component; /* NULL when there is none */
    bool is_final;               /* overriding does not affect it */
};

struct link package_link(const struct package *package, enum component_kind kind,
                         const struct name *name, size_t arity);
void *link_follow(struct link link) RETURNS_NONNULL;

/* visibility.c: xsl:use-package, xsl:accept, xsl:override and xsl:expose. */
struct package *package_use(struct element *use);
void package_override(const struct element *use);
void package_accept(const struct element *use);
void package_expose(struct package *package);

static inline bool element_overrides(const struct element *declaration)
{
    return declaration->parent && declaration->parent->kind == XSL_OVERRIDE;
}

static inline bool element_is_abstract(const struct element *declaration)
{
    return element_says(declaration, "visibility", "abstract");
}

/* compatibility.c: raises XTSE3070 unless the one component can stand for the other. */
void component_check_compatible(const struct component *component,
                                const struct component *original);

/* NULL is item()*. */
bool types_are_identical(const struct sequence_type *left, const struct sequence_type *right);

/* version.c: package versions (XSLT 3.0, 3.5.1). */
bool version_is_valid(struct text version);
bool version_range_is_valid(struct text range);

/* The library with the highest version in a range, or NULL. */
const struct xslt_library *library_find(struct stylesheet *stylesheet, struct text name,
                                        struct text range);

#endif
