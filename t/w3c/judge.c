#include "judge.h"

#include <stdlib.h>

#include "base/uri.h"
#include "compare.h"
#include "environment.h"
#include "explain.h"
#include "xdm/atomic.h"
#include "xdm/deep_equal.h"
#include "xdm/strings.h"
#include "xpath/library/regex.h"

/* `and` takes the least and `or` the greatest. Negating what is unknown leaves it unknown. */
enum verdict {
    VERDICT_FALSE = -1,
    VERDICT_UNKNOWN,
    VERDICT_TRUE
};

struct hearing {
    const struct test_case *test;
    const struct outcome *outcomes[2]; /* as a value, and serialized; each run when first needed */
    struct finding finding;
    bool passed;
};

/* One assertion without others in it. */
struct claim {
    const struct test_case *test;
    struct value element;
    const struct outcome *outcome;
    const struct assertion_kind *kind;
    bool holds;
};

/* An assertion may use the prefixes of the environment. */
static struct value evaluate(const struct claim *claim, struct text expression)
{
    struct statics *statics = statics_new();

    environment_fill_statics(case_environment(claim->test), statics);
    return catalog_evaluate_in(statics->scope, claim->element, expression, claim->outcome->value);
}

static struct value evaluate_content(const struct claim *claim)
{
    return evaluate(claim, node_string(claim->element));
}

static bool holds_expression(const struct claim *claim)
{
    struct text expression = node_string(claim->element);

    /* In the XSLT suite, a path starts at the result's document even if no tree was built. */
    if (case_is_xslt(claim->test) && !text_find(expression, TEXT("$result")))
        return value_truth(
            catalog_evaluate(claim->element, expression, result_tree(claim->outcome->value)));
    return value_truth(evaluate(claim, expression));
}

static bool holds_equal(const struct claim *claim)
{
    struct value expected = value_atomize(evaluate_content(claim));
    struct value actual = value_atomize(claim->outcome->value);

    if (!value_is_atomic(actual) || !value_is_atomic(expected))
        return false;
    if (actual.type == TYPE_UNTYPED)
        actual = atomic_cast(actual, type_is_numeric(expected.type) ? TYPE_DOUBLE : expected.type,
                             &EMPTY_SCOPE);
    return atomic_compare(actual, expected, false, NULL) == ORDER_EQUAL ||
           (atomic_is_nan(actual) && atomic_is_nan(expected));
}

static bool holds_deep_equal(const struct claim *claim)
{
    return deep_equal(claim->outcome->value, evaluate_content(claim), NULL);
}

static bool holds_permutation(const struct claim *claim)
{
    struct value expected = evaluate_content(claim);
    struct value *unmatched = sequence_copy(expected);
    size_t count = value_count(expected);

    VALUE_EACH (item, claim->outcome->value) {
        size_t i = 0;

        while (i < count && !deep_equal(item, unmatched[i], NULL))
            i++;
        if (i == count)
            return false;
        unmatched[i] = unmatched[--count];
    }
    return !count;
}

static bool holds_count(const struct claim *claim)
{
    struct value count = evaluate_content(claim);

    return value_is_small_integer(count) &&
           count.integer == (int64_t)value_count(claim->outcome->value);
}

static bool holds_empty(const struct claim *claim)
{
    return value_is_empty(claim->outcome->value);
}

static bool holds_boolean(const struct claim *claim)
{
    struct value value = claim->outcome->value;

    return value.type == TYPE_BOOLEAN && value.integer == catalog_is(claim->element, "assert-true");
}

static bool holds_type(const struct claim *claim)
{
    const char *test =
        heap_printf("$result instance of %.*s", TEXT_ARG(node_string(claim->element)));

    return value_truth(evaluate(claim, text_of(test)));
}

static bool holds_string_value(const struct claim *claim)
{
    struct text expected = node_string(claim->element);
    struct buffer actual = HEAP_BUFFER;
    const char *separator = "";

    VALUE_EACH (item, claim->outcome->value) {
        buffer_add_string(&actual, separator);
        buffer_add(&actual, item_string(item));
        separator = " ";
    }

    /* The suites differ in the default. */
    if (catalog_attribute(claim->element, "normalize-space")
            ? catalog_flag(claim->element, "normalize-space")
            : case_is_xslt(claim->test))
        return text_equal(string_normalize_space(buffer_text(&actual)),
                          string_normalize_space(expected));
    return text_equal(buffer_text(&actual), expected);
}

static bool holds_xml(const struct claim *claim)
{
    return compare_xml(claim->element, claim->outcome->value);
}

static bool holds_serialization(const struct claim *claim)
{
    return compare_serialization(claim->element, claim->outcome);
}

static bool holds_pattern(const struct claim *claim)
{
    struct text actual = outcome_text(claim->outcome);
    struct regex *regex =
        regex_cached(catalog_content(claim->element), node_attribute_text(claim->element, "flags"),
                     "FORX0002", "FORX0001");
    struct diag diag = {0};

    return regex_matched(regex_test(regex, actual, &diag), &diag);
}

static bool has_expected_code(struct value element, const struct error *error)
{
    if (!error || catalog_says(element, "code", "*"))
        return error;

    const char *code = catalog_attribute(element, "code");

    if (code && strpbrk(code, ":{"))
        return name_equal(error->code, catalog_name(element, "code"));
    return code && error_is(error, code);
}

static bool holds_error(const struct claim *claim)
{
    return has_expected_code(claim->element, claim->outcome->error);
}

static void serialize_outcome(void *outcome)
{
    outcome_text(outcome);
}

static bool holds_serialization_error(const struct claim *claim)
{
    const struct outcome *outcome = claim->outcome;

    return has_expected_code(claim->element, outcome->error
                                                 ? outcome->error
                                                 : error_catch(serialize_outcome, (void *)outcome));
}

static bool holds_warning(const struct claim *claim)
{
    return claim->outcome->has_warning;
}

enum subject {
    OF_VALUE,
    OF_BYTES,
    OF_RUN /* the run that the case asks for, even if it failed */
};

static const struct assertion_kind {
    const char *name;
    bool (*holds)(const struct claim *claim);
    enum subject subject;
} kinds[] = {
    {"assert", holds_expression},
    {"assert-count", holds_count},
    {"assert-deep-eq", holds_deep_equal},
    {"assert-empty", holds_empty},
    {"assert-eq", holds_equal},
    {"assert-false", holds_boolean},
    {"assert-permutation", holds_permutation},
    {"assert-serialization", holds_serialization, OF_BYTES},
    {"assert-serialization-error", holds_serialization_error, OF_BYTES},
    {"assert-string-value", holds_string_value},
    {"assert-true", holds_boolean},
    {"assert-type", holds_type},
    {"assert-warning", holds_warning, OF_RUN},
    {"assert-xml", holds_xml},
    {"error", holds_error, OF_RUN},
    {"serialization-matches", holds_pattern, OF_BYTES},
};

static const struct outcome *outcome_for(struct hearing *hearing, enum subject subject)
{
    const struct test_case *test = hearing->test;
    bool is_xslt = case_is_xslt(test);
    bool serializes = is_xslt && (subject == OF_RUN ? case_serializes(test) : subject == OF_BYTES);

    follows_xsd_10 = case_excludes(test, "XSD_1.1") || case_depends_on(test, "xsd-version", "1.0");
    if (!hearing->outcomes[serializes])
        hearing->outcomes[serializes] =
            is_xslt ? outcome_of_xslt(test, serializes) : outcome_of_xpath(test);
    return hearing->outcomes[serializes];
}

/* What assertions are about: the principal result, unless one of these is set. */
struct focus {
    const struct outcome *message;
    const char *document;
};

/* NULL for a result document that was not made. */
static const struct outcome *narrow(const struct outcome *outcome, struct focus focus)
{
    if (focus.message)
        return focus.message;
    if (!focus.document || outcome->error)
        return outcome;

    const char *uri = heap_adopt(uri_resolve(text_of(focus.document), text_of(outcome->uri)));

    for (size_t i = 0; i < outcome->documents.count; i++) {
        if (strcmp(outcome->documents.items[i]->uri, uri) == 0)
            return outcome->documents.items[i];
    }
    return NULL;
}

static void try_claim(void *argument)
{
    struct claim *claim = argument;

    claim->holds = claim->kind->holds(claim);
}

static enum verdict judge_claim(struct hearing *hearing, struct value element, struct focus focus)
{
    struct claim claim = {hearing->test, element, .kind = kinds};
    enum verdict verdict = VERDICT_UNKNOWN;
    const struct error *trouble = NULL;

    while (!catalog_is(element, claim.kind->name)) {
        if (++claim.kind == kinds + COUNT_OF(kinds))
            error_raise("FOER0000", "%s cannot be judged", node_name(element)->local);
    }

    claim.outcome = narrow(outcome_for(hearing, claim.kind->subject), focus);
    if (claim.outcome && (!claim.outcome->error || claim.kind->subject == OF_RUN ||
                          claim.kind->holds == holds_serialization_error)) {
        trouble = error_catch(try_claim, &claim);
        verdict = trouble ? VERDICT_UNKNOWN : claim.holds ? VERDICT_TRUE : VERDICT_FALSE;
    }

    if (verdict != VERDICT_TRUE || value_is_empty(hearing->finding.assertion))
        hearing->finding = (struct finding){element, claim.outcome, trouble};
    return verdict;
}

static enum verdict judge(struct hearing *hearing, struct value element, struct focus focus);

/* The verdicts on the children, up to the first that is `decisive`. */
static enum verdict judge_children(struct hearing *hearing, struct value parent, struct focus focus,
                                   enum verdict decisive)
{
    enum verdict whole = value_is_empty(catalog_child(parent, NULL)) ? VERDICT_UNKNOWN : -decisive;

    CATALOG_EACH (child, parent, NULL) {
        enum verdict verdict = judge(hearing, child, focus);

        if (verdict == decisive)
            return decisive;
        if (verdict == VERDICT_UNKNOWN)
            whole = VERDICT_UNKNOWN;
    }
    return whole;
}

static enum verdict judge_messages(struct hearing *hearing, struct value element)
{
    const struct outcome *outcome = outcome_for(hearing, OF_RUN);

    for (size_t i = 0; i < outcome->messages.count; i++) {
        struct focus focus = {outcome->messages.items[i]};

        if (judge_children(hearing, element, focus, VERDICT_FALSE) == VERDICT_TRUE)
            return VERDICT_TRUE;
    }
    if (!outcome->messages.count)
        hearing->finding = (struct finding){element, outcome};
    return VERDICT_UNKNOWN;
}

static enum verdict judge(struct hearing *hearing, struct value element, struct focus focus)
{
    if (catalog_is(element, "assert-result-document"))
        return judge_children(
            hearing, element,
            (struct focus){.document = heap_string(node_attribute_text(element, "uri"))},
            VERDICT_FALSE);
    if (catalog_is(element, "assert-message"))
        return judge_messages(hearing, element);
    if (catalog_is(element, "all-of"))
        return judge_children(hearing, element, focus, VERDICT_FALSE);
    if (catalog_is(element, "any-of"))
        return judge_children(hearing, element, focus, VERDICT_TRUE);
    if (catalog_is(element, "not"))
        return -judge_children(hearing, element, focus, VERDICT_FALSE);
    return judge_claim(hearing, element, focus);
}

static void hear(void *argument)
{
    struct hearing *hearing = argument;
    struct value result = catalog_child(hearing->test->element, "result");

    hearing->passed =
        judge_children(hearing, result, (struct focus){0}, VERDICT_FALSE) == VERDICT_TRUE;
}

bool judge_case(const struct test_case *test, bool in_detail, struct buffer *reason)
{
    struct hearing hearing = {test};
    const struct error *trouble = error_catch(hear, &hearing);

    if (trouble)
        hearing.finding = (struct finding){.trouble = trouble};
    if (!hearing.passed)
        explain(test, &hearing.finding, in_detail, reason);
    return hearing.passed;
}
