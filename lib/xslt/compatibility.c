/* Whether an overriding component has the signature of its original (XSLT 3.0, 3.5.3.3). */
#include "xslt/declaration/function.h"
#include "xslt/declaration/global.h"
#include "xslt/declaration/template.h"

bool types_are_identical(const struct sequence_type *left, const struct sequence_type *right)
{
    left = left ? left : &ANY_SEQUENCE;
    right = right ? right : &ANY_SEQUENCE;
    return left == right ||
           (sequence_type_is_subtype(left, right) && sequence_type_is_subtype(right, left));
}

/* These return what differs, or NULL. */
static const char *function_difference(const struct stylesheet_function *one,
                                       const struct stylesheet_function *original)
{
    const struct signature *signature = one->callee.signature;
    const struct signature *expected = original->callee.signature;

    for (size_t i = 0; i < signature->arity; i++) {
        if (!types_are_identical(signature->parameters[i], expected->parameters[i]))
            return "the type of a parameter";
    }
    if (!types_are_identical(signature->result, expected->result))
        return "its type";
    return one->determinism == original->determinism ? NULL : "new-each-time";
}

static const char *parameter_difference(const struct parameter *one,
                                        const struct parameter *original)
{
    if (!one)
        return original->is_tunnel ? NULL
                                   : heap_printf("lacking $%s", name_display(original->name));

    bool agrees = one->is_tunnel == original->is_tunnel &&
                  types_are_identical(one->type, original->type) &&
                  (one->is_tunnel || one->is_required == original->is_required);
    return agrees ? NULL : heap_printf("the parameter $%s", name_display(one->name));
}

static const char *template_difference(const struct template *one, const struct template *original)
{
    const struct sequence_type *any_item = SEQUENCE_TYPE("item()");

    LIST_EACH (parameter, original->parameters) {
        const char *difference =
            parameter_difference(template_parameter(one, parameter->name), parameter);

        if (difference)
            return difference;
    }
    LIST_EACH (parameter, one->parameters) {
        if (parameter->is_required && !template_parameter(original, parameter->name))
            return heap_printf("requiring $%s", name_display(parameter->name));
    }

    if (one->item.use != original->item.use ||
        !types_are_identical(one->item.type ? one->item.type : any_item,
                             original->item.type ? original->item.type : any_item))
        return "its context item";
    return types_are_identical(one->type, original->type) ? NULL : "its type";
}

static const char *difference(const struct component *one, const struct component *original)
{
    switch (one->kind) {
    case COMPONENT_FUNCTION:
        return function_difference((const void *)one, (const void *)original);
    case COMPONENT_TEMPLATE:
        return template_difference((const void *)one, (const void *)original);
    case COMPONENT_VARIABLE:
        return types_are_identical(((const struct global *)one)->type,
                                   ((const struct global *)original)->type)
                   ? NULL
                   : "its type";
    default:
        return element_flag(component_element(original), "streamable", false) &&
                       !element_flag(component_element(one), "streamable", false)
                   ? "not being streamable"
                   : NULL;
    }
}

void component_check_compatible(const struct component *component, const struct component *original)
{
    const char *what = difference(component, original);

    if (what) {
        element_fail(component_element(component), "XTSE3070",
                     "the %s differs from the one that it overrides in %s",
                     component_title(component), what);
    }
}
