/* Sequence constructors and the variables in them (XSLT 3.0, 5.7 and 9). */
#include "xdm/stack.h"
#include "xslt/declaration/mode.h"
#include "xslt/instruction/instructions.h"
#include "xslt/syntax/grammar.h"

static instruction_compiler *const compilers[ELEMENT_KIND_COUNT] = {
    [XSL_ANALYZE_STRING] = compile_analyze_string,
    [XSL_APPLY_IMPORTS] = compile_next_match,
    [XSL_APPLY_TEMPLATES] = compile_apply_templates,
    [XSL_ASSERT] = compile_assert,
    [XSL_ATTRIBUTE] = compile_attribute,
    [XSL_BREAK] = compile_break,
    [XSL_CALL_TEMPLATE] = compile_call_template,
    [XSL_CHOOSE] = compile_choose,
    [XSL_COMMENT] = compile_comment,
    [XSL_COPY] = compile_copy,
    [XSL_COPY_OF] = compile_copy_of,
    [XSL_DOCUMENT] = compile_document,
    [XSL_ELEMENT] = compile_element,
    [XSL_EVALUATE] = compile_evaluate,
    [XSL_FOR_EACH] = compile_for_each,
    [XSL_FOR_EACH_GROUP] = compile_for_each_group,
    [XSL_FORK] = compile_fork,
    [XSL_IF] = compile_if,
    [XSL_ITERATE] = compile_iterate,
    [XSL_MAP] = compile_map,
    [XSL_MAP_ENTRY] = compile_map_entry,
    [XSL_MERGE] = compile_merge,
    [XSL_MESSAGE] = compile_message,
    [XSL_NAMESPACE] = compile_namespace,
    [XSL_NEXT_ITERATION] = compile_next_iteration,
    [XSL_NEXT_MATCH] = compile_next_match,
    [XSL_NUMBER] = compile_number,
    [XSL_ON_EMPTY] = compile_select_or_content,
    [XSL_ON_NON_EMPTY] = compile_select_or_content,
    [XSL_PERFORM_SORT] = compile_perform_sort,
    [XSL_PROCESSING_INSTRUCTION] = compile_processing_instruction,
    [XSL_RESULT_DOCUMENT] = compile_result_document,
    [XSL_SEQUENCE] = compile_select_or_content,
    [XSL_SOURCE_DOCUMENT] = compile_source_document,
    [XSL_TEXT] = compile_text,
    [XSL_TRY] = compile_try,
    [XSL_VALUE_OF] = compile_value_of,
    [XSL_WHERE_POPULATED] = compile_where_populated,
    [LITERAL_ELEMENT] = compile_literal_element,
    [LITERAL_TEXT] = compile_literal_text,
    [UNKNOWN_INSTRUCTION] = compile_unknown,
};

/* A variable, and how many instructions come before it. */
struct local {
    struct variable *variable;
    struct expr *value;
    size_t position;
};

struct constructor {
    struct operand_list parts;
    LIST(enum element_kind) kinds; /* only when some content is conditional */
    LIST(struct local) locals;
};

static struct expr *show(const struct element *element, struct compiler compiler, struct expr *expr)
{
    const struct xslt_options *options = &element_package(element)->stylesheet->options;

    return options->see_instruction && !compiler.never_runs
               ? options->see_instruction(options->user, element->node, expr)
               : expr;
}

/* The variables beside an xsl:fallback are not in scope in it. */
static void check_fallbacks(const struct element *element, struct compiler compiler)
{
    compiler.never_runs = true;
    ELEMENT_EACH (child, element) {
        if (child->kind == XSL_FALLBACK)
            compile_content(child, compiler);
    }
}

struct expr *compile_instruction(const struct element *element, struct compiler compiler)
{
    stack_check();
    mode_check_default(element);
    if (element->kind != UNKNOWN_INSTRUCTION && !element_content(element))
        check_fallbacks(element, compiler);

    return show(element, compiler, compilers[element->kind](element, compiler));
}

struct expr *compile_branch(const struct element *element, struct compiler compiler)
{
    return show(element, compiler, compile_select_or_content(element, compiler));
}

struct expr *compile_select_or_content(const struct element *element, struct compiler compiler)
{
    struct expr *select = compile_xpath(element, "select", compiler);

    return select ? select : compile_content(element, compiler);
}

void check_flag_is_off(const struct element *element, const char *attribute)
{
    if (element_flag(element, attribute, false))
        element_fail(element, "XTSE0020", "%s cannot be %s=\"yes\" here", element_title(element),
                     attribute);
}

void check_distinct_names(const struct element *element, enum element_kind kind, const char *code)
{
    LIST(const struct name *) names = {0};

    if (element_count(element, kind) < 2)
        return;

    ELEMENT_EACH (child, element) {
        const struct name *name = child->kind == kind ? element_name(child, "name") : NULL;

        if (!name)
            continue;
        LIST_EACH (earlier, names) {
            if (name_equal(*earlier, name))
                element_fail(child, code, "there are two %s named %s", element_title(child),
                             name_display(name));
        }
        HEAP_ADD(names, name);
    }
}

bool parameter_is_mandatory(const struct element *element, const struct sequence_type *type)
{
    bool has_default = element->first || element_property(element, "select");

    if (!element_flag(element, "required", false))
        return !has_default && type && !(type->occurrence & MAY_BE_EMPTY);
    if (has_default)
        element_fail(element, "XTSE0010", "a required parameter cannot have a default");
    return true;
}

static bool keeps_final_output(const struct element *element)
{
    const struct xslt_options *options = &element_package(element)->stylesheet->options;

    return options->keeps_final_output && element->kind == XSL_VARIABLE &&
           options->keeps_final_output(options->user, element->node);
}

struct expr *compile_binding(const struct element *element, struct compiler compiler,
                             const char *code)
{
    const struct sequence_type *type = element_type(element);
    struct expr *value = compile_select_or_content(
        element, compiler_with(compiler, keeps_final_output(element) ? 0 : IS_TEMPORARY));

    if (type)
        value = compile_conversion(value, type, code,
                                   heap_printf("$%.*s", TEXT_ARG(element_token(element, "name"))));
    else if (!element_property(element, "select"))
        value = element->first ? expr_document(element, value) : compile_string(element, TEXT(""));
    return show(element, compiler, value);
}

static void add_variable(struct constructor *constructor, const struct element *element,
                         struct compiler *compiler)
{
    if (element_property(element, "visibility"))
        element_fail(element, "XTSE0090", "a local variable has no visibility");
    check_flag_is_off(element, "static");

    struct expr *value = compile_binding(element, *compiler, "XTTE0570");
    struct variable *variable = compiler_declare(compiler, element_declared_name(element));

    variable->is_eager = keeps_final_output(element);
    HEAP_ADD(constructor->locals, (struct local){variable, value, constructor->parts.count});
}

bool element_is_last_instruction(const struct element *element)
{
    for (const struct element *later = element->next; later; later = later->next) {
        if (grammar_is_instruction(later->kind) && later->kind != XSL_FALLBACK)
            return false;
    }
    return true;
}

static struct expr *bind_local(const struct local *local, struct expr *scope)
{
    return expr_binding(&let_class, local->value->site, local->variable, local->value, scope);
}

/* The parts from `first` on and the locals from `next`. A variable's scope is what follows it. */
static struct expr *assemble(const struct element *element, const struct constructor *constructor,
                             size_t first, size_t next)
{
    const struct local *local =
        next < constructor->locals.count ? &constructor->locals.items[next] : NULL;
    struct operand_list parts = {0};

    if (!local && !first)
        return expr_sequence(element_site(element), constructor->parts.count,
                             constructor->parts.items);

    stack_check();
    for (size_t i = first; i < (local ? local->position : constructor->parts.count); i++)
        HEAP_ADD(parts, constructor->parts.items[i]);
    if (local)
        HEAP_ADD(parts,
                 bind_local(local, assemble(element, constructor, local->position, next + 1)));
    return expr_sequence(element_site(element), parts.count, parts.items);
}

/* Conditional content is one whole, so all its variables are bound around it. */
static struct expr *assemble_conditional(const struct element *element,
                                         const struct constructor *constructor)
{
    struct expr *whole =
        expr_conditional_content(element, constructor->parts, constructor->kinds.items);

    for (size_t i = constructor->locals.count; i-- > 0;)
        whole = bind_local(&constructor->locals.items[i], whole);
    return whole;
}

struct expr *compile_content(const struct element *element, struct compiler compiler)
{
    bool is_conditional =
        element_child(element, XSL_ON_EMPTY) || element_child(element, XSL_ON_NON_EMPTY);
    struct constructor constructor = {0};

    stack_check();
    if (!grammar_is_instruction(element->kind) || element_content(element))
        check_fallbacks(element, compiler);

    ELEMENT_EACH (child, element) {
        if (child->kind == XSL_VARIABLE)
            add_variable(&constructor, child, &compiler);
        if (child->kind == XSL_ON_EMPTY && !element_is_last_instruction(child))
            element_fail(child, "XTSE0010", "xsl:on-empty must come last");
        if (!compilers[child->kind])
            continue;

        HEAP_ADD(constructor.parts, compile_instruction(child, compiler));
        if (is_conditional)
            HEAP_ADD(constructor.kinds, child->kind);
    }
    return is_conditional ? assemble_conditional(element, &constructor)
                          : assemble(element, &constructor, 0, 0);
}
