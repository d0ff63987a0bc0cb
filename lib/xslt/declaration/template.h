/* Templates, and invoking them. */
#ifndef XTC_XSLT_DECLARATION_TEMPLATE_H
#define XTC_XSLT_DECLARATION_TEMPLATE_H

#include "xslt/runtime.h"

struct parameter {
    const struct name *name;          /* without prefix */
    const struct sequence_type *type; /* may be NULL */
    const struct element *element;
    unsigned slot;
    struct value fallback; /* what the slot gets when no value is passed */
    bool is_tunnel;
    bool is_required;
    bool is_mandatory; /* required, or without a default of its type */
};

/* One without a name is in no package's table. */
struct template
{
    struct component component;
    const struct element *element;
    struct body body;
    struct body pattern;
    size_t order; /* of its first rule, among the package's */
    const char *title;

    LIST(struct parameter) parameters;
    struct item_declaration item;
    const struct sequence_type *type; /* may be NULL */
    bool is_streamable;               /* it names a mode that is */
    bool checks_item;
    bool checks_result;
};

/* NULL when there is none. */
const struct parameter *template_parameter(const struct template *template,
                                           const struct name *name);

/* The start of xsl:call-template, xsl:apply-templates and their kin. */
struct invoker {
    struct expr expr;
    const struct template *tail_of; /* the template whose last instruction it is, or NULL */
    bool is_whole;                  /* whether it also gives that template's whole result */
};

/* instruction/call.c */
bool expr_is_invoker(const struct expr *expr);

/* What a template is invoked with. The context has the focus and the state that it will get. */
struct invocation {
    const struct invoker *invoker; /* NULL for the first one */
    const struct context *context;
    struct arguments arguments;
    struct output *output;
};

void template_invoke(struct template *template, const struct invocation *invocation);

/* The same, as the last thing that the invoker does: the template may run after it has returned. */
void template_invoke_last(struct template *template, const struct invocation *invocation);

/* The tunnel parameters with one more, in the heap. */
struct arguments arguments_add(struct arguments arguments, struct argument added);

/* The dependencies of an instruction that hands its focus to a template or attribute set. */
unsigned dependencies_of_call(const struct stylesheet *stylesheet);

#endif
