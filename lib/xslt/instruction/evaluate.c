/* xsl:evaluate (XSLT 3.0, 10.4). */
#include "xdm/map.h"
#include "xdm/stack.h"
#include "xpath/xpath.h"
#include "xslt/instruction/instructions.h"

/* The values of the xsl:with-param children follow. */
enum {
    EVALUATE_XPATH,
    EVALUATE_BASE_URI,
    EVALUATE_PARAMETERS,
    EVALUATE_ITEM,
    EVALUATE_NAMESPACES,
    EVALUATE_SCHEMA_AWARE,
    EVALUATE_OPERANDS
};

enum {
    MOST_KEPT_EXPRESSIONS = 4096
};

struct name_list {
    const struct name **items;
    size_t count;
    size_t capacity;
};

struct evaluate {
    struct expr expr;
    const struct statics *statics;
    struct name_list names;
    struct table compiled; /* by all that an expression's meaning depends on */
};

struct target {
    struct text text;
    struct statics statics;
    struct name_list names;
    LIST(struct value) values;
};

static void read_statics(struct target *target, const struct expr *expr,
                         const struct context *context)
{
    const struct expr *namespaces = expr->operands[EVALUATE_NAMESPACES];

    target->statics.host = &dynamic_expression_host;
    target->statics.compatible = false;
    if (expr->operands[EVALUATE_BASE_URI])
        target->statics.base_uri = resolve_uri(avt_text(expr->operands[EVALUATE_BASE_URI], context),
                                               target->statics.base_uri);
    if (namespaces) {
        target->statics.scope = node_scope(expr_value(namespaces, context));
        target->statics.element_uri = scope_lookup(target->statics.scope, NO_NAME);
    }
    avt_flag(expr->operands[EVALUATE_SCHEMA_AWARE], context); /* only to check it */
}

/* A later variable hides an earlier one. */
static void read_variables(struct target *target, const struct evaluate *evaluate,
                           const struct context *context)
{
    const struct expr *parameters = evaluate->expr.operands[EVALUATE_PARAMETERS];
    struct value map = parameters ? expr_value(parameters, context) : map_empty();
    size_t position = 0;

    for (size_t i = 0; i < evaluate->names.count; i++) {
        HEAP_ADD(target->names, evaluate->names.items[i]);
        HEAP_ADD(target->values,
                 expr_value(evaluate->expr.operands[EVALUATE_OPERANDS + i], context));
    }
    for (const struct map_entry *entry; (entry = map_next(map, &position));) {
        HEAP_ADD(target->names, entry->key.name);
        HEAP_ADD(target->values, entry->value);
    }
}

static struct text key_of(const struct target *target)
{
    struct buffer key = HEAP_BUFFER;

    buffer_add(&key, target->text);
    buffer_add_char(&key, '\0');
    buffer_add_string(&key, target->statics.base_uri ? target->statics.base_uri : "");
    buffer_add_char(&key, '\0');
    buffer_add(&key, (struct text){(const char *)&target->statics.scope->id, sizeof(uint32_t)});
    LIST_EACH (name, target->names)
        buffer_add(&key, name_key(*name));
    return buffer_text(&key);
}

static const struct xpath *compile_target(const struct expr *expr, const struct target *target)
{
    struct error_trap trap;

    ERROR_TRY (&trap) {
        const struct statics *statics = heap_copy(&target->statics, sizeof(*statics));
        const struct xpath *xpath =
            xpath_compile(target->text, statics, target->names.items, target->names.count);

        error_untrap(&trap);
        return xpath;
    }

    if (trap.error->fatal)
        error_throw(trap.error);
    error_raise_at(&expr->site, "XTDE3160", "%s in '%.*s': %s", error_code_text(trap.error),
                   TEXT_ARG(target->text), trap.error->message);
}

static const struct xpath *find_compiled(struct evaluate *evaluate, const struct target *target)
{
    struct text key = key_of(target);
    const struct xpath *xpath = table_get(&evaluate->compiled, key);

    if (xpath)
        return xpath;

    xpath = compile_target(&evaluate->expr, target);
    if (evaluate->compiled.count == MOST_KEPT_EXPRESSIONS)
        evaluate->compiled = HEAP_TABLE;
    table_put(&evaluate->compiled, key, (void *)xpath);
    return xpath;
}

static struct value evaluate_value(const struct expr *expr, const struct context *context)
{
    struct evaluate *evaluate = (struct evaluate *)expr;
    struct target target = {avt_text(expr->operands[EVALUATE_XPATH], context), *evaluate->statics};
    struct value item = expr->operands[EVALUATE_ITEM]
                            ? expr_value(expr->operands[EVALUATE_ITEM], context)
                            : VALUE_EMPTY;
    struct call call = {error_calls, "xsl:evaluate", &expr->site};

    read_statics(&target, expr, context);
    read_variables(&target, evaluate, context);

    const struct xpath *xpath = find_compiled(evaluate, &target);
    error_calls = &call;
    stack_check();

    struct value result = xpath_evaluate(xpath, context->run, item, target.values.items);
    error_calls = call.caller;
    return result;
}

static struct expr *compile_typed(const struct element *element, const char *attribute,
                                  struct compiler compiler, const struct sequence_type *type,
                                  const char *code)
{
    return compile_conversion(compile_xpath(element, attribute, compiler), type, code, attribute);
}

struct expr *compile_evaluate(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {"xsl:evaluate", {evaluate_value}, CALLS_FUNCTIONS};
    struct operand_list operands = {0};
    struct name_list names = {0};

    HEAP_ADD(operands,
             compile_typed(element, "xpath", compiler, SEQUENCE_TYPE("xs:string"), "XPTY0004"));
    HEAP_ADD(operands, compile_avt(element, "base-uri", compiler));
    HEAP_ADD(operands, compile_typed(element, "with-params", compiler,
                                     SEQUENCE_TYPE("map(xs:QName, item()*)"), "XTTE3165"));
    HEAP_ADD(operands, compile_typed(element, "context-item", compiler, SEQUENCE_TYPE("item()?"),
                                     "XTTE3210"));
    HEAP_ADD(operands, compile_typed(element, "namespace-context", compiler,
                                     SEQUENCE_TYPE("node()"), "XTTE3170"));
    HEAP_ADD(operands, compile_avt(element, "schema-aware", compiler));

    check_distinct_names(element, XSL_WITH_PARAM, "XTSE0670");
    ELEMENT_EACH (child, element) {
        if (child->kind == XSL_WITH_PARAM) {
            check_flag_is_off(child, "tunnel");
            HEAP_ADD(names, element_name(child, "name"));
            HEAP_ADD(operands, compile_binding(child, compiler, "XTTE0590"));
        }
    }

    struct evaluate *evaluate = INSTRUCTION_OF_LIST(struct evaluate, &class, element, operands);
    evaluate->statics = element->statics;
    evaluate->names = names;
    evaluate->compiled = HEAP_TABLE;

    const struct sequence_type *type = element_type(element);
    return type ? expr_convert(&evaluate->expr, type,
                               (struct purpose){"XPTY0004", "the result of xsl:evaluate"})
                : &evaluate->expr;
}
