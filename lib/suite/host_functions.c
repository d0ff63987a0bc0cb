/* The functions that judge a test, and those that let it see messages and result documents. */
#include "base/uri.h"
#include "suite/content.h"
#include "suite/host.h"
#include "suite/match.h"
#include "xdm/deep_equal.h"
#include "xdm/map.h"

void host_judge(struct suite_program *program, enum report_status status, const char *message)
{
    struct unit_state *unit = &program->unit;

    if (value_is_empty(unit->wanted))
        error_raise("XPDY0002", "no test is being judged");

    size_t test = (size_t)value_first(unit->wanted).integer - 1;
    struct judgement judgement = unit->judgement;

    judgement.status = status;
    judgement.message = message;
    unit->judgement.has_expected = false;
    unit->in_test = false;
    unit->wanted = value_slice(unit->wanted, 1, value_count(unit->wanted) - 1);
    unit->observer->judged(unit->observer->user, test, &judgement);
}

static struct suite_program *program_of(const struct context *context)
{
    return xslt_user(context);
}

/* A NULL failure is a pass. */
static struct value conclude(const struct context *context, const char *failure)
{
    struct suite_program *program = program_of(context);

    if (!program->unit.in_test)
        error_raise("XPDY0002", "no test is being judged");
    host_judge(program, failure ? STATUS_FAIL : STATUS_PASS, failure);
    return VALUE_EMPTY;
}

static void note_values(const struct context *context, struct value expected, struct value actual)
{
    struct judgement *judgement = &program_of(context)->unit.judgement;

    judgement->has_expected = true;
    judgement->expected = expected;
    judgement->actual = actual;
}

static struct value begin_test(const struct value *arguments, struct builtin_call *call UNUSED,
                               const struct context *context)
{
    struct unit_state *unit = &program_of(context)->unit;

    if (value_is_empty(unit->wanted) || value_first(unit->wanted).integer != arguments[0].integer)
        return value_boolean(false);

    unit->in_test = true;
    unit->judgement.has_actual = true;
    unit->judgement.actual = arguments[2];
    if (unit->observer->begin)
        unit->observer->begin(unit->observer->user, (size_t)arguments[0].integer - 1);
    return value_boolean(true);
}

static struct value focus(const struct value *arguments, struct builtin_call *call,
                          const struct context *context)
{
    struct value result = arguments[0];

    if (value_is_content(result))
        return content_wrap(result, call->statics->base_uri);

    program_of(context)->unit.lacks_focus = !value_is_item(result);
    return value_is_item(result) ? result : VALUE_EMPTY;
}

static noreturn void raise_misuse(const char *message)
{
    error_throw(error_new(SUITE_NAME("misuse"), message));
}

static struct value expect_true(const struct value *arguments, struct builtin_call *call UNUSED,
                                const struct context *context)
{
    if (arguments[0].type != TYPE_BOOLEAN)
        raise_misuse(heap_printf("the test gives %s: make it a boolean, as with exists(), or say "
                                 "which value is expected",
                                 value_describe(arguments[0])));
    return conclude(context, arguments[0].integer ? NULL : "the test is false");
}

static unsigned xspec_rules(struct value lenient)
{
    return MATCH_XSPEC | (lenient.integer ? MATCH_TEXT_AS_ATOMIC : 0);
}

static struct value matches(const struct value *arguments, struct builtin_call *call UNUSED,
                            const struct context *context UNUSED)
{
    return value_boolean(values_match(arguments[0], arguments[1], xspec_rules(arguments[2]), NULL));
}

enum {
    OF_RESULT,
    OF_TEST
};

static struct value expect_match(const struct value *arguments, struct builtin_call *call,
                                 const struct context *context)
{
    unsigned rules = xspec_rules(arguments[2]);

    if (call->builtin->variant == OF_TEST && arguments[1].type == TYPE_BOOLEAN)
        raise_misuse("the test gives a boolean, so it takes no expected value");

    note_values(context, arguments[0], arguments[1]);
    return conclude(context, difference_describe(arguments[0], arguments[1], rules));
}

static struct value expect_deep_equal(const struct value *arguments, struct builtin_call *call,
                                      const struct context *context)
{
    note_values(context, arguments[0], arguments[1]);
    if (deep_equal(arguments[0], arguments[1], call->statics->collation))
        return conclude(context, NULL);

    const char *difference = difference_describe(arguments[0], arguments[1], 0);
    return conclude(context, difference ? difference : "the values are not deep-equal");
}

struct explanation {
    const struct judgement *judgement;
    const char *difference;
};

static void explain(void *argument)
{
    struct explanation *explanation = argument;

    explanation->difference =
        difference_describe(explanation->judgement->expected, explanation->judgement->actual, 0);
}

static struct value expect_predicate(const struct value *arguments,
                                     struct builtin_call *call UNUSED,
                                     const struct context *context)
{
    struct explanation explanation = {&program_of(context)->unit.judgement};
    struct text name = value_text(arguments[1]);

    note_values(context, arguments[0], explanation.judgement->actual);
    if (arguments[2].type != TYPE_BOOLEAN)
        raise_misuse(heap_printf("the predicate '%.*s' gives %s, but must give a boolean",
                                 TEXT_ARG(name), value_describe(arguments[2])));
    if (arguments[2].integer)
        return conclude(context, NULL);

    /* Any other predicate does not ask for equality, so a difference would explain nothing. */
    if (text_is(name, "eq") || text_is(name, "=") || text_is(name, "deep-equal"))
        error_catch(explain, &explanation);
    return conclude(context, explanation.difference
                                 ? explanation.difference
                                 : heap_printf("the predicate '%.*s' is false", TEXT_ARG(name)));
}

static struct value expect_error(const struct value *arguments, struct builtin_call *call UNUSED,
                                 const struct context *context)
{
    const char *difference = difference_describe(arguments[0], arguments[1], 0);

    note_values(context, arguments[0], arguments[1]);
    return conclude(context, difference
                                 ? heap_printf("another error was raised; %s\n%.*s", difference,
                                               TEXT_ARG(value_text(arguments[2])))
                                 : NULL);
}

static struct value lacks_error(const struct value *arguments, struct builtin_call *call UNUSED,
                                const struct context *context)
{
    program_of(context)->unit.judgement.actual = arguments[1];
    return conclude(context, heap_printf("expected the error %s, but there was none",
                                         name_display(arguments[0].name)));
}

static struct value has_wrong_type(const struct value *arguments, struct builtin_call *call UNUSED,
                                   const struct context *context)
{
    return conclude(context,
                    heap_printf("expected a result of the type %.*s, but found %s",
                                TEXT_ARG(text_trim(value_text(arguments[0]))),
                                value_describe(program_of(context)->unit.judgement.actual)));
}

static struct value messages(const struct value *arguments UNUSED, struct builtin_call *call UNUSED,
                             const struct context *context)
{
    return program_of(context)->unit.judgement.messages;
}

struct value host_document_key(const struct suite_program *program, const char *uri)
{
    struct text whole = text_of(uri);
    struct text folder = text_of(program->suite->folder_uri);
    struct buffer key = HEAP_BUFFER;

    uri_unescape(&key, text_starts_with(whole, folder) ? text_after(whole, folder.length) : whole);
    return value_string(buffer_text(&key));
}

static struct value result_documents(const struct value *arguments, struct builtin_call *call,
                                     const struct context *context)
{
    const struct suite_program *program = program_of(context);
    struct value all = program->unit.judgement.result_documents;

    if (value_is_empty(all))
        all = map_empty();
    if (!call->expr.count)
        return all;

    const char *uri = heap_adopt(
        uri_resolve(value_text(arguments[0]), text_of(program->settings.base_output_uri)));
    const struct value *found = map_get(all, host_document_key(program, uri));
    return found ? *found : VALUE_EMPTY;
}

static const struct builtin judging_functions[] = {
    {"xtc:begin-test(xs:integer, item()*, item()*) as xs:boolean", begin_test, HAS_EFFECTS},
    {"xtc:focus(item()*) as item()?", focus, HAS_EFFECTS | CREATES_NODES},
    {"xtc:expect-true(item()*) as item()*", expect_true, HAS_EFFECTS},
    {"xtc:expect-match(item()*, item()*, xs:boolean) as item()*", expect_match, HAS_EFFECTS,
     OF_RESULT},
    {"xtc:expect-test-match(item()*, item()*, xs:boolean) as item()*", expect_match, HAS_EFFECTS,
     OF_TEST},
    {"xtc:expect-deep-equal(item()*, item()*) as item()*", expect_deep_equal, HAS_EFFECTS},
    {"xtc:expect-predicate(item()*, xs:string, item()*) as item()*", expect_predicate, HAS_EFFECTS},
    {"xtc:expect-error(xs:QName, xs:QName, xs:string?) as item()*", expect_error, HAS_EFFECTS},
    {"xtc:lacks-error(xs:QName, item()*) as item()*", lacks_error, HAS_EFFECTS},
    {"xtc:has-wrong-type(xs:string) as item()*", has_wrong_type, HAS_EFFECTS},
    {"xtc:matches(item()*, item()*, xs:boolean) as xs:boolean", matches},
    {"xtc:messages() as document-node()*", messages, HAS_EFFECTS},
    {"xtc:result-documents() as map(*)", result_documents, HAS_EFFECTS},
    {"xtc:result-document(xs:string) as item()*", result_documents, HAS_EFFECTS},
    {0},
};

struct builtin_set host_functions = {
    (const struct builtin *const[]){judging_functions, external_functions, NULL},
    "xtc",
    NAMESPACE_SUITE,
};
