/*
 * XSLT 3.0: compile a stylesheet once, start any number of transformations of it, and invoke each
 * any number of times. Everything lives in the heap, and errors are raised (see xdm/error.h). A
 * transformation is still usable after an error.
 */
#ifndef XTC_XSLT_XSLT_H
#define XTC_XSLT_XSLT_H

#include <stdio.h>

#include "xpath/function.h"

struct serialization;
struct stylesheet;
struct transformation;

struct xslt_parameter {
    const struct name *name;
    struct value value;
    bool tunnel; /* only for a template's parameter */
};

/* Grown by HEAP_ADD. Of two with one name, the later counts. */
struct xslt_parameters {
    struct xslt_parameter *items;
    size_t count;
    size_t capacity;
};

/* A stylesheet module or package: `node`, else the file at `uri`. */
struct xslt_source {
    const char *uri;   /* absolute; with a node, it replaces the tree's base URI and may be NULL */
    struct value node; /* a document or element; messages have lines if it was parsed with places */
};

/* A package for xsl:use-package. A NULL name or version is read from the package itself. */
struct xslt_library {
    const char *name;
    const char *version;
    struct xslt_source source;
};

enum xslt_body_kind {
    XSLT_TEMPLATE_BODY,
    XSLT_FUNCTION_BODY,
    XSLT_GLOBAL_BODY, /* a global variable or parameter */
    XSLT_PATTERN_BODY,
    XSLT_OTHER_BODY /* of a key, an accumulator rule or an attribute set */
};

/*
 * An expression that is built but not yet prepared: that happens when it is first run. The class of
 * an instruction is named after it ("xsl:copy"), unless XPath's forms stand for it, as `if` does
 * for xsl:if and xsl:choose.
 */
struct xslt_body {
    enum xslt_body_kind kind;
    struct value declaration; /* the top-level element */
    struct expr *expr;
    struct frame *frame;
};

/* All but `source` may be left zero. The hooks get `user`. */
struct xslt_options {
    struct xslt_source source;
    struct xslt_parameters static_parameters;
    LIST(struct xslt_library) libraries;
    bool checks_assertions; /* xsl:assert */

    /* More functions. One that is impure says so with HAS_EFFECTS. See xslt_user(). */
    struct builtin_set *functions;

    void *user;

    /* Comes before a module is read. `reference` is the xsl:import or xsl:include. */
    void (*see_module)(void *user, struct value reference, const char *uri);

    /* May give the document that stands for the file at `uri`; the empty sequence has it read. */
    struct value (*supply_module)(void *user, const char *uri);

    /* May change the file, line and column of an element, attribute or text node in messages. */
    void (*locate)(void *user, struct value node, struct source *source);

    /*
     * These return what takes the place of an instruction or a body: itself, or one with probes or
     * a mutation. Of a pattern, only the operands can be replaced. `node` is the instruction's
     * element or text; a variable comes as its value, and a branch such as xsl:when as its content.
     */
    struct expr *(*see_instruction)(void *user, struct value node, struct expr *expr);
    struct expr *(*see_body)(void *user, const struct xslt_body *body);

    /* Whether result documents may be made in the content of this local xsl:variable. */
    bool (*keeps_final_output)(void *user, struct value variable);
};

/* The options are copied. A dynamic or type error in an expression waits until that is run. */
const struct stylesheet *xslt_compile(const struct xslt_options *options);

/* The same node after xsl:strip-space. `in_place` is as for document_strip(). */
struct value xslt_strip(const struct stylesheet *stylesheet, struct value node, bool in_place);

enum xslt_delivery {
    XSLT_AS_DECLARED, /* a tree or the raw value, as build-tree and the output method say */
    XSLT_RAW,
    XSLT_TREE,
    XSLT_SERIALIZED,
    XSLT_AS_STRING /* serialized, but in `value` as an xs:string, whatever the encoding */
};

/* The principal result, or a result document. */
struct xslt_result {
    /* The caller's choice. */
    enum xslt_delivery delivery;
    FILE *stream;           /* where serialized bytes go; NULL collects them in `bytes` */
    struct value overrides; /* empty, or serialization parameters in a map as for fn:serialize */

    const char *uri; /* NULL for a principal result without a base output URI */
    const struct serialization *serialization;
    struct value value;
    struct text bytes;
    bool is_absent; /* a principal result that is empty, beside result documents */
};

struct xslt_message {
    struct value document;
    const struct name *code;
    bool terminates; /* the error is raised after the handler returns */
    struct site site;
};

/* Any may be NULL. They get `user`, and may raise errors. fn:transform passes the first two on. */
struct xslt_handlers {
    void *user;

    /* By default these two write to stderr. */
    void (*message)(void *user, const struct xslt_message *message);
    void (*warning)(void *user, const struct site *site, const char *text);

    /* Takes each finished result document, made as `delivery` says. By default it is a file. */
    void (*result_document)(void *user, const struct xslt_result *result);
    enum xslt_delivery delivery;
};

struct xslt_settings {
    struct value global_item; /* the global context item, already stripped; may be empty */
    struct xslt_parameters parameters;
    const char *base_output_uri; /* may be NULL */
    struct xslt_handlers handlers;
};

/* The settings are copied. Global variables are evaluated once, when they are first needed. */
struct transformation *xslt_start(const struct stylesheet *stylesheet,
                                  const struct xslt_settings *settings);

/* Its documents, time and trace. Their `host_data` and `prepare_document` are the engine's. */
struct run *xslt_run(struct transformation *transformation);

/* In a function of xslt_options: the handlers' `user`, or the options' in a static expression. */
void *xslt_user(const struct context *context);

enum xslt_entry {
    XSLT_APPLY_TEMPLATES,
    XSLT_CALL_TEMPLATE,
    XSLT_CALL_FUNCTION
};

/* Stands for #unnamed as the name of a mode. */
const struct name *xslt_unnamed_mode(void);

struct xslt_invocation {
    enum xslt_entry entry;
    const struct name *name; /* NULL for the default mode, or for xsl:initial-template */

    /*
     * The initial match selection, or a template's context item, already stripped. When it is
     * empty and not `has_selection`, the global context item is taken.
     */
    struct value selection;
    bool has_selection;

    struct xslt_parameters parameters; /* of the template */
    const struct value *arguments;     /* of the function */
    size_t argument_count;

    bool ignores_visibility; /* a private template, mode or function may be invoked too */
};

/* Reads the caller's choices, and sets the rest. Each invocation may use any output URI once. */
void xslt_invoke(struct transformation *transformation, const struct xslt_invocation *invocation,
                 struct xslt_result *result);

/* Whether a template of this name exists; NULL is xsl:initial-template. */
bool xslt_has_template(const struct stylesheet *stylesheet, const struct name *name);

/* Has the static context offer fn:transform, for a host of plain XPath. */
void xslt_offer_transform(struct statics *statics);

#endif
