/* From elements to expressions: what the declarations and the instructions share. */
#ifndef XTC_XSLT_COMPILER_H
#define XTC_XSLT_COMPILER_H

#include "xpath/parse.h"
#include "xslt/package.h"

/*
 * What the instructions around a place have done to the dynamic context. The few instructions that
 * pass it on apply these themselves, so the others need no context of their own.
 */
enum context_change {
    LOSES_RULE = 1,       /* there is no current template rule */
    LOSES_MODE = 2,       /* the current mode is the unnamed one */
    IS_TEMPORARY = 4,     /* temporary output state */
    KEEPS_GROUP_LOCAL = 8 /* in what is declared streamable, callees get no current group */
};

/* Where an instruction stands in its body. It is passed by value. */
struct compiler {
    struct frame *frame;
    const struct variable *variables;
    const struct iteration *iteration; /* the innermost xsl:iterate */
    unsigned changes;
    bool never_runs; /* it is compiled only for its static errors */
};

static inline struct compiler compiler_with(struct compiler compiler, unsigned changes)
{
    compiler.changes |= changes;
    return compiler;
}

/* The change that an element makes by its attribute `streamable`. */
static inline unsigned streaming_change(const struct element *element)
{
    return element_flag(element, "streamable", false) ? KEEPS_GROUP_LOCAL : 0;
}

/* Adds a variable to those in scope. */
struct variable *compiler_declare(struct compiler *compiler, const struct name *name);

struct operand_list {
    struct expr **items;
    size_t count;
    size_t capacity;
};

/* A zeroed struct that starts with `struct expr`, and has these operands. */
void *instruction_new(const struct expr_class *class, size_t size, const struct element *element,
                      size_t count, struct expr *const *operands);
#define INSTRUCTION(type, class, element, ...)                                                     \
    ((type *)instruction_new(class, sizeof(type), element,                                         \
                             COUNT_OF(((struct expr *[]){__VA_ARGS__})),                           \
                             (struct expr *[]){__VA_ARGS__}))
#define INSTRUCTION_OF_LIST(type, class, element, list)                                            \
    ((type *)instruction_new(class, sizeof(type), element, (list).count, (list).items))

/* expression.c: an attribute as an expression or a value template; NULL when it is absent. */
struct expr *compile_xpath(const struct element *element, const char *attribute,
                           struct compiler compiler);
struct expr *compile_avt(const struct element *element, const char *attribute,
                         struct compiler compiler);

struct expr *compile_source(const struct source *source, struct surroundings surroundings);
struct expr *compile_value_template(const struct source *source, struct surroundings surroundings);

static inline struct surroundings compiler_surroundings(struct compiler compiler,
                                                        const struct element *element)
{
    return (struct surroundings){element->statics, compiler.frame, compiler.variables};
}

struct expr *compile_string(const struct element *element, struct text text);
struct expr *compile_nothing(const struct element *element);

/* Converts a value, where `what` names it in the error `code`. A NULL type is item()*. */
struct expr *compile_conversion(struct expr *value, const struct sequence_type *type,
                                const char *code, const char *what);

/* The effective value of a value template that is an operand; its data is NULL when absent. */
static inline struct text avt_text(const struct expr *avt, const struct context *context)
{
    if (!avt)
        return (struct text){0};

    struct text text = value_text(expr_value(avt, context));
    return text.data ? text : TEXT("");
}

/* The same as an index into "a|b|c", or -1 when absent. Raises XTDE0030 for any other value. */
int avt_choice(const struct expr *avt, const struct context *context, const char *choices);

/* The same as yes or no; false when absent. */
bool avt_flag(const struct expr *avt, const struct context *context);

/* A language code or the empty text. Raises XTDE0030 for any other value. */
struct text avt_language(const struct expr *avt, const struct context *context);

/* constructor.c: the sequence constructor among an element's children. */
struct expr *compile_content(const struct element *element, struct compiler compiler);
struct expr *compile_select_or_content(const struct element *element, struct compiler compiler);

/* The same for a part of an instruction that may not run, such as xsl:when. */
struct expr *compile_branch(const struct element *element, struct compiler compiler);
struct expr *compile_instruction(const struct element *element, struct compiler compiler);

/* The value of an xsl:variable, xsl:param or xsl:with-param; `code` is that of a type error. */
struct expr *compile_binding(const struct element *element, struct compiler compiler,
                             const char *code);

/* Raises `code` if two children of this kind have one name. */
void check_distinct_names(const struct element *element, enum element_kind kind, const char *code);

/* Raises the error for an attribute that may only be "no" here. */
void check_flag_is_off(const struct element *element, const char *attribute);

/* Whether an xsl:param needs a value, by saying so or by its type. */
bool parameter_is_mandatory(const struct element *element, const struct sequence_type *type);

/* The error for a mandatory stylesheet parameter that has no value. */
static inline const char *missing_parameter_code(const struct element *element)
{
    return element_flag(element, "required", false) ? "XTDE0050" : "XTDE0700";
}

/* declaration/global.c: the value of a stylesheet parameter, or NULL. */
const struct value *parameters_find(const struct xslt_parameters *parameters,
                                    const struct name *name);

/* body.c: an expression with a frame of its own. */
enum body_state {
    BODY_BUILT,
    BODY_PREPARING,
    BODY_PREPARED
};

struct body {
    struct expr *expr;
    struct frame frame;
    enum body_state state;
};

static inline struct compiler body_compiler(struct body *body)
{
    return (struct compiler){&body->frame};
}

void body_set(struct body *body, struct expr *expr, enum xslt_body_kind kind,
              const struct element *element);
void body_prepare(struct body *body);

/* The prepared expression. Only after this is the size of the frame known. */
static inline const struct expr *body_ready(struct body *body)
{
    if (body->state == BODY_BUILT)
        body_prepare(body);
    return body->expr;
}

/* Its value with a singleton focus, or none, and nothing else of the dynamic context. */
struct value body_evaluate(struct body *body, struct run *run, struct value item);

/* Whether an unprepared expression asks its focus for any of USES_POSITION and USES_SIZE. */
bool expr_asks_for(const struct expr *expr, unsigned dependencies);

/* Notes whether a body that gets its caller's focus asks for the size of that. */
void body_note_size(const struct body *body, struct stylesheet *stylesheet);

/* Visits the expressions that a body evaluates last. `is_whole`: their value is the body's. */
typedef void tail_visitor(struct expr *expr, bool is_whole, void *owner);
void body_visit_tails(struct body *body, tail_visitor *visit, void *owner);

/* Whether no value of this shape needs converting to the type. */
bool shape_fits(struct shape shape, const struct sequence_type *type);

/* For a class's `infer`. */
void infer_nothing(struct expr *expr);

/* The shape of many values of one shape. */
static inline struct shape shape_repeated(struct shape shape)
{
    return (struct shape){shape.kinds, ANY_NUMBER};
}

#endif
