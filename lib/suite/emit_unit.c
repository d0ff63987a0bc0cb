/* A unit as a named template. Each test that it is asked for calls one function that judges. */
#include "suite/emit.h"

struct unit_writer {
    struct code *code;
    const struct suite *suite;
    bool has_focus; /* $xtc:focus is declared */
};

static const char *result_reference(const struct unit_writer *writer)
{
    return heap_printf("$%s", code_name(writer->code, suite_result_name(writer->suite)));
}

/* An expression cannot be evaluated with a focus that may be absent, so it stands twice. */
static const char *focused_test(const struct code *code, struct text test)
{
    return code_format(code, "if (exists($xtc:focus)) then $xtc:focus ! (%.*s) else (%.*s)",
                       TEXT_ARG(test), TEXT_ARG(test));
}

static const char *judgement(const struct unit_writer *writer,
                             const struct suite_expectation *expectation)
{
    const struct code *code = writer->code;
    const char *result = result_reference(writer);
    const char *lenient = expectation->is_version_1 ? "true()" : "false()";

    switch (expectation->kind) {
    case EXPECT_MATCH:
        if (!expectation->test.data)
            return code_format(code, "xtc:expect-match($xtc:expected, %s, %s)", result, lenient);
        return code_format(code, "xtc:expect-test-match($xtc:expected, %s, %s)",
                           focused_test(code, expectation->test), lenient);
    case EXPECT_BOOLEAN:
        return code_format(code, "xtc:expect-true(%s)", focused_test(code, expectation->test));
    case EXPECT_TRUTH:
        return code_format(code, "xtc:expect-true(boolean((%.*s)))", TEXT_ARG(expectation->test));
    case EXPECT_OPERATOR:
        return code_format(
            code, "xtc:expect-predicate($xtc:expected, '%.*s', boolean($xtc:expected %.*s %s))",
            TEXT_ARG(expectation->predicate), TEXT_ARG(expectation->predicate), result);
    case EXPECT_FUNCTION:
        return code_format(code, "xtc:expect-predicate($xtc:expected, %s, %.*s($xtc:expected, %s))",
                           code_literal(expectation->predicate), TEXT_ARG(expectation->predicate),
                           result);
    case EXPECT_ERROR:
        return code_format(code, "xtc:lacks-error(%s, %s)", emit_qname(expectation->error), result);
    case EXPECT_DEEP_EQUAL:
        break;
    }
    return code_format(code, "xtc:expect-deep-equal($xtc:expected, %s)", result);
}

static void write_judgement(const struct unit_writer *writer,
                            const struct suite_expectation *expectation)
{
    struct code *code = writer->code;
    enum expectation_kind kind = expectation->kind;
    bool suite_is_version_1 = text_starts_with(writer->suite->version, TEXT("1"));

    if (kind != EXPECT_BOOLEAN && kind != EXPECT_TRUTH && kind != EXPECT_ERROR)
        emit_variable(code, SUITE_NAME("expected"), &expectation->expected);

    emit_open_at(code, "xsl:sequence", expectation->origin);
    if (expectation->is_version_1 != suite_is_version_1)
        code_attribute(code, "version", expectation->is_version_1 ? "1.0" : "3.0");
    code_attribute(code, "select", "%s", judgement(writer, expectation));
    code_close(code);
}

static void write_typed_judgement(const struct unit_writer *writer,
                                  const struct suite_expectation *expectation)
{
    struct code *code = writer->code;

    code_open(code, "xsl:choose");
    emit_open_at(code, "xsl:when", expectation->origin);
    code_attribute(code, "test", "%s instance of %.*s", result_reference(writer),
                   TEXT_ARG(expectation->result_type));
    write_judgement(writer, expectation);
    code_close(code);

    code_open(code, "xsl:otherwise");
    code_open(code, "xsl:sequence");
    code_attribute(code, "select", "xtc:has-wrong-type(%s)",
                   code_literal(expectation->result_type));
    code_close(code);
    code_close(code);
    code_close(code);
}

static void write_error_judgement(const struct unit_writer *writer,
                                  const struct suite_expectation *expectation,
                                  const struct suite_invocation *invocation)
{
    struct code *code = writer->code;

    code_open(code, "xsl:try");
    emit_invocation(code, writer->suite, invocation);
    write_judgement(writer, expectation);
    emit_catch(code, code_format(code, "xtc:expect-error(%s, $err:code, $err:description)",
                                 emit_qname(expectation->error)));
    code_close(code);
}

static void write_test(struct unit_writer *writer, const struct suite_step *step,
                       const struct suite_expectation *expectation)
{
    struct code *code = writer->code;
    bool expects_error = expectation->kind == EXPECT_ERROR;

    if (writer->suite->format == FORMAT_XSPEC && expectation->test.data && !writer->has_focus) {
        code_open(code, "xsl:variable");
        code_attribute(code, "name", "xtc:focus");
        code_attribute(code, "select", "xtc:focus(%s)", result_reference(writer));
        code_close(code);
        writer->has_focus = true;
    }

    code_open(code, "xsl:if");
    code_attribute(code, "test", "xtc:begin-test(%zu, $xtc:tests, %s)", step->test + 1,
                   expects_error ? "()" : result_reference(writer));

    if (expects_error)
        write_error_judgement(writer, expectation, step->invocation);
    else if (expectation->result_type.data)
        write_typed_judgement(writer, expectation);
    else
        write_judgement(writer, expectation);
    code_close(code);
}

/* Binds the name to the value, which must also have this type. */
static void write_context(struct code *code, const struct name *name, struct suite_value value,
                          struct text type)
{
    if (value.as.data || value.is_code) {
        emit_variable(code, name, &value);
        value = (struct suite_value){value.origin, value.scope};
        value.select = text_of(heap_printf("$Q{%s}%s", name->uri, name->local));
    }

    value.as = type;
    emit_variable(code, name, &value);
}

static void write_step(struct unit_writer *writer, const struct suite_unit *unit,
                       const struct suite_step *step)
{
    struct code *code = writer->code;

    switch (step->kind) {
    case STEP_VARIABLE:
        emit_variable(code, step->variable->name, &step->variable->value);
        break;
    case STEP_CONTEXT:
        write_context(code, CONTEXT_NAME, step->variable->value, TEXT("item()+"));
        break;
    case STEP_FOCUS:
        write_context(code, SUITE_NAME("context"), step->variable->value, TEXT("item()"));
        code_open(code, "xsl:for-each");
        code_attribute(code, "select", "$xtc:context");
        break;
    case STEP_INVOKE:
        emit_invocation(code, writer->suite, step->invocation);
        break;
    case STEP_TEST:
        write_test(writer, step, &unit->tests.items[step->test].expectation);
        break;
    }
}

void emit_unit(struct code *code, const struct suite *suite, const struct suite_unit *unit)
{
    struct unit_writer writer = {code, suite};
    size_t depth = code->levels.count;

    code_open(code, "xsl:template");
    code_locate(code, unit->invocation->origin);
    code_attribute(code, "name", "xtc:unit-%zu", unit->number);
    emit_setting(code, suite, VALUE_EMPTY);
    emit_parameter(code, code_format(code, "xtc:tests"));

    LIST_EACH (step, unit->steps)
        write_step(&writer, unit, step);

    while (code->levels.count > depth)
        code_close(code);
}
