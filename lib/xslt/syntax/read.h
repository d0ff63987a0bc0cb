/* Reading a package: from modules to preprocessed elements, with static expressions on the way. */
#ifndef XTC_XSLT_SYNTAX_READ_H
#define XTC_XSLT_SYNTAX_READ_H

#include "xslt/package.h"

/* module.c: sets the package's root and declarations. */
void package_read(struct package *package, struct xslt_source source);

/* The outermost element of a module, parsed once. `reference` is blamed, and may be NULL. */
struct value module_root(struct stylesheet *stylesheet, struct xslt_source source,
                         const struct element *reference);

/*
 * read.c: an element without its children, or NULL when use-when excludes it. It inherits from
 * `parent`, but is not yet linked to its siblings.
 */
struct element *element_read(struct value node, struct element *parent);
void element_read_children(struct element *element);

/* The place and text of an attribute or text node, or the place of an element. */
struct source source_of_node(const struct package *package, struct value node);

/* defaults.c: these give an element its own static context and defaults where they differ. */
void element_enter_scope(struct element *element);
void element_set_default_namespace(struct element *element);
void element_set_defaults(struct element *element);

/* static.c */
struct value static_evaluate(const struct element *element, const struct source *source);
struct text static_evaluate_template(const struct element *element, const struct source *source);

struct static_variable {
    const struct element *element;
    struct value value;
};

/* Evaluates a static variable or parameter, which becomes the element's product. */
void static_declare(struct element *element);

#endif
