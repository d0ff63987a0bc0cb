#include "xpath/xpath.h"

#include "xpath/parse.h"

struct xpath {
    struct expr *body;
    struct frame frame;
    size_t variable_count; /* they have the first slots */
};

struct statics *statics_new(void)
{
    static const struct binding standard[] = {
        {"xs", URI_XS},   {"xsi", URI_XSI},     {"fn", URI_FN},   {"math", URI_MATH},
        {"map", URI_MAP}, {"array", URI_ARRAY}, {"err", URI_ERR},
    };
    static const struct scope *scope;

    if (!scope) {
        scope = &EMPTY_SCOPE;
        for (size_t i = 0; i < COUNT_OF(standard); i++)
            scope = scope_bind(scope, intern(text_of(standard[i].prefix)), standard[i].uri);
    }
    return HEAP_NEW(struct statics, scope, NO_NAME);
}

struct run *run_new(void)
{
    return heap_alloc(sizeof(struct run));
}

const struct xpath *xpath_compile(struct text text, const struct statics *statics,
                                  const struct name *const *variables, size_t count)
{
    struct xpath *xpath = HEAP_NEW(struct xpath, .variable_count = count);
    struct surroundings surroundings = {statics, &xpath->frame};

    for (size_t i = 0; i < count; i++)
        surroundings.variables = variable_new(&xpath->frame, variables[i], surroundings.variables);

    struct expr *body =
        xpath_parse(HEAP_NEW(struct source, .text = heap_text(text)), &surroundings);
    xpath->body = expr_prepare(body, &xpath->frame);
    return xpath;
}

struct value xpath_evaluate_in(const struct xpath *xpath, const struct context *outer,
                               const struct value *values)
{
    struct context context = *outer;

    context.slots = FRAME_SLOTS(&xpath->frame);
    for (size_t i = 0; i < xpath->variable_count; i++)
        context.slots[i] = values[i];
    return expr_value(xpath->body, &context);
}

struct value xpath_evaluate(const struct xpath *xpath, struct run *run, struct value item,
                            const struct value *values)
{
    return xpath_evaluate_in(xpath, &(struct context){item, 1, 1, .run = run}, values);
}
