#include "check/trial.h"

#include <stdlib.h>
#include <strings.h>

#include "base/path.h"
#include "base/uri.h"
#include "base/utf8.h"
#include "suite/names.h"
#include "xdm/error.h"
#include "xdm/map.h"
#include "xdm/serialize.h"
#include "xml/write.h"
#include "xpath/type.h"
#include "xpath/xpath.h"
#include "xsd/validate.h"

enum {
    MOST_CAUSES = 20
};

enum assertion_variable {
    VARIABLE_SOURCE,
    VARIABLE_RESULT,
    VARIABLE_DOCUMENTS,
    VARIABLE_COUNT
};

struct trial_plan {
    const struct trial_options *options;
    const struct xslt_options *hooks; /* while it is being prepared */
    const struct transformer *transformer;
    const struct xsd_schema *schema;
    LIST(const struct xpath *) assertions;
    const char *output_uri;
};

struct result {
    const char *name; /* NULL for the principal result */
    struct text bytes;
    bool should_be_xml;
    struct value value; /* a document, or else a string */
    const char *malformation;
};

struct trial {
    const struct trial_plan *plan;
    struct xml_source source;
    FILE *stream;
    LIST(struct result) results; /* the principal one first */
    struct buffer messages;
    enum report_status status;
    LIST(struct report_item) causes;

    /* For assertions. */
    struct value variables[VARIABLE_COUNT];
    const struct xpath *assertion;
    bool holds;
};

static const struct statics *statics_for(const struct trial_options *options, const char *uri)
{
    struct statics *statics = statics_new();
    const struct scope *declared =
        scope_bind(node_scope(engine_top_element(uri)), NO_NAME, NO_NAME);

    statics->scope = scope_merge(statics->scope, declared);
    LIST_EACH (setting, options->namespaces) {
        const char *equals = strchr(*setting, '=');

        statics->scope = scope_bind(statics->scope, intern(text_between(*setting, equals)),
                                    intern(text_of(equals + 1)));
    }
    statics->element_uri = scope_lookup(statics->scope, NO_NAME);
    statics->base_uri = heap_adopt(uri_from_path("./"));
    return statics;
}

static void compile(void *argument)
{
    struct trial_plan *plan = argument;
    const struct trial_options *options = plan->options;
    const char *uri = engine_operand_uri(options->stylesheet);
    const struct name *variables[] = {LOCAL_NAME("source"), LOCAL_NAME("result"),
                                      LOCAL_NAME("documents")};

    plan->transformer = transformer_compile(options->engine, uri, plan->hooks);

    const struct statics *statics = options->assertions.count ? statics_for(options, uri) : NULL;

    LIST_EACH (assertion, options->assertions)
        HEAP_ADD(plan->assertions,
                 xpath_compile(text_of(*assertion), statics, variables, COUNT_OF(variables)));
}

/* With the offending source line and the calls. */
static const char *describe_error(const struct error *error)
{
    struct buffer out = HEAP_BUFFER;
    struct diag diag = {0};

    error_to_diag(error, &diag);
    diag_format(&diag, &out);
    diag_free(&diag);
    buffer_add_char(&out, '\n');
    error_explain(error, &out);
    return heap_string(text_trim(buffer_text(&out)));
}

const struct trial_plan *trial_prepare(const struct trial_options *options,
                                       const struct xslt_options *hooks, struct diag *diag)
{
    struct trial_plan *plan =
        HEAP_NEW(struct trial_plan, options, hooks, .output_uri = heap_adopt(uri_from_path("./")));
    const struct error *error = error_catch(compile, plan);

    if (error) {
        error_to_diag(error, diag);
        return NULL;
    }

    if (options->schema && !(plan->schema = xsd_schema_read(options->schema, diag)))
        return NULL;
    return plan;
}

static void add_cause(struct trial *trial, enum report_status status, const char *cause,
                      const char *message)
{
    if (status < trial->status)
        trial->status = status;

    LIST_EACH (known, trial->causes) {
        if (strcmp(known->name, cause) == 0)
            return;
    }
    if (trial->causes.count < MOST_CAUSES)
        HEAP_ADD(trial->causes, (struct report_item){cause, text_of(message)});
}

static const char *at_place(struct place place)
{
    if (!place.file || !place.line)
        return "";
    return heap_printf(" (%s:%u)", path_name(place.file), place.line);
}

static void add_error(struct trial *trial, const struct error *error)
{
    const char *where = at_place(site_place(&error->site));

    add_cause(trial, STATUS_ERROR,
              *where ? heap_printf("%s%s", error_code_text(error), where)
                     : heap_printf("%s: %.*s", error_code_text(error),
                                   (int)strcspn(error->message, "\n"), error->message),
              describe_error(error));
}

static void take_message(void *user, const struct xslt_message *message)
{
    struct trial *trial = user;

    buffer_add(&trial->messages, node_string(message->document));
    buffer_add_char(&trial->messages, '\n');
}

static void take_warning(void *user, UNUSED const struct site *site, const char *text)
{
    buffer_printf(&((struct trial *)user)->messages, "warning: %s\n", text);
}

static bool starts_with_word(struct text text, const char *word)
{
    size_t length = strlen(word);

    return text.length > length && strncasecmp(text.data, word, length) == 0 &&
           (char_is_space(text.data[length]) || text.data[length] == '>');
}

/* Where no method is declared, the first element decides. */
static bool is_meant_as_xml(const struct xslt_result *result)
{
    struct text start = text_trim(utf8_skip_bom(result->bytes));

    if (result->serialization->method != METHOD_UNSET)
        return result->serialization->method == METHOD_XML;
    return !starts_with_word(start, "<html") && !starts_with_word(start, "<!doctype html");
}

static void take_result(void *user, const struct xslt_result *result)
{
    struct trial *trial = user;
    struct text base = text_of(trial->plan->output_uri);
    struct text uri = text_of(result->uri);
    struct text name = text_starts_with(uri, base) ? text_after(uri, base.length) : uri;

    HEAP_ADD(trial->results,
             (struct result){heap_string(name), result->bytes, is_meant_as_xml(result)});
}

static void transform(void *argument)
{
    struct trial *trial = argument;
    struct transformer_job job = {
        .source = &trial->source,
        .stream = trial->stream,
        .output_uri = trial->plan->output_uri,
        .handlers = {trial, take_message, take_warning, take_result, XSLT_SERIALIZED},
    };

    transformer_run(trial->plan->transformer, &job);
}

static const struct error *transform_in_memory(struct trial *trial)
{
    char *bytes = NULL;
    size_t size = 0;

    trial->stream = open_memstream(&bytes, &size);
    if (!trial->stream)
        memory_exhausted();

    HEAP_ADD(trial->results, (struct result){.should_be_xml = true});
    error_site = NULL;

    const struct error *error = error_catch(transform, trial);

    if (fclose(trial->stream) != 0)
        memory_exhausted();
    trial->results.items[0].bytes = heap_text((struct text){bytes, size});
    free(bytes);
    return error;
}

/* What is judged is what a user of the stylesheet gets: the bytes. */
static void parse_result(const struct trial *trial, struct result *result)
{
    struct xml_source source = {.text = result->bytes,
                                .uri = trial->plan->output_uri,
                                .name = result->name ? result->name : "result",
                                .skips_dtd = true};
    struct diag diag = {0};
    struct buffer legible = HEAP_BUFFER;

    result->value = document_parse(&source, &diag);
    if (!value_is_empty(result->value))
        return;

    result->malformation =
        result->bytes.length ? heap_printf("line %u: %s", diag.line, diag.message) : "it is empty";
    diag_free(&diag);
    xml_add_legible(&legible, result->bytes);
    result->value = value_string(buffer_text(&legible));
}

static const char *cause_of_fault(const struct xsd_fault *fault)
{
    static const char *const phrases[] = {
        [FAULT_FIXED] = "does not have its fixed value",
        [FAULT_UNDECLARED] = "is not declared",
        [FAULT_ABSTRACT] = "is abstract",
        [FAULT_XSI_TYPE] = "names a wrong type",
        [FAULT_NIL] = "cannot be nil",
        [FAULT_TEXT] = "holds text",
        [FAULT_UNEXPECTED_ELEMENT] = "is out of place",
        [FAULT_MISSING_ELEMENT] = "lacks an element",
        [FAULT_UNEXPECTED_ATTRIBUTE] = "is not allowed",
        [FAULT_MISSING_ATTRIBUTE] = "lacks an attribute",
        [FAULT_ENTITY] = "names no entity",
        [FAULT_DUPLICATE_ID] = "repeats an ID",
        [FAULT_DANGLING_IDREF] = "refers to no ID",
        [FAULT_FIELD] = "cannot be a field",
        [FAULT_MISSING_FIELD] = "lacks a field of its key",
        [FAULT_DUPLICATE_KEY] = "repeats a key",
        [FAULT_DANGLING_KEYREF] = "refers to no key",
    };
    const struct xsd_node *node = fault->node;
    const char *phrase = phrases[fault->kind];

    if (fault->kind == FAULT_VALUE)
        phrase = heap_printf("breaks its %s", xsd_facet_names[xsd_value_fault(node->value)]);
    return heap_printf("%s%s %s%s", node->is_attribute ? "@" : "", node->name->local, phrase,
                       at_place(fault->rule));
}

static void validate_result(struct trial *trial, const struct result *result)
{
    const char *name = result->name ? result->name : "the result";

    if (result->malformation) {
        add_cause(trial, STATUS_FAIL, "a result is not well-formed XML",
                  heap_printf("%s is not well-formed XML: %s", name, result->malformation));
        return;
    }

    struct xsd_faults faults =
        xsd_validate(trial->plan->schema, xsd_node_from_tree(node_first_element(result->value)));
    struct table seen = HEAP_TABLE;

    LIST_EACH (fault, faults) {
        const char *cause = cause_of_fault(fault);

        /* A numbered path takes time to find. */
        if (table_get(&seen, text_of(cause)) || seen.count == MOST_CAUSES)
            continue;

        table_put(&seen, text_of(cause), fault);
        add_cause(trial, STATUS_FAIL, cause,
                  heap_printf("%s is invalid at %s: %s", name, xsd_node_path(fault->node, true),
                              fault->message));
    }
}

static bool has_declared_root(const struct trial *trial, const struct result *result)
{
    return !result->malformation &&
           table_get(&trial->plan->schema->elements,
                     name_key(node_name(node_first_element(result->value))));
}

/* The principal result may be empty where a result document is there to be validated. */
static void validate_results(struct trial *trial)
{
    const struct result *principal = trial->results.items;
    bool has_others = false;

    LIST_EACH (result, trial->results) {
        if (result != principal && (result->should_be_xml || has_declared_root(trial, result))) {
            validate_result(trial, result);
            has_others = true;
        }
    }

    struct text content = text_trim(principal->bytes);
    const char *end =
        text_starts_with(content, TEXT("<?xml")) ? text_find(content, TEXT("?>")) : NULL;

    if (!has_others || (content.length && (!end || end + 2 != text_end(content))))
        validate_result(trial, principal);
}

static void evaluate_assertion(void *argument)
{
    struct trial *trial = argument;
    struct value value = xpath_evaluate(trial->assertion, run_new(),
                                        trial->variables[VARIABLE_RESULT], trial->variables);

    /* One truth for each node is a natural thing to write. */
    bool are_booleans = true;

    trial->holds = !value_is_empty(value);
    VALUE_EACH (item, value) {
        are_booleans &= item.type == TYPE_BOOLEAN;
        trial->holds &= item.type == TYPE_BOOLEAN && item.integer;
    }
    if (!are_booleans)
        trial->holds = value_truth(value);
}

static void check_assertions(struct trial *trial, struct value source)
{
    const struct trial_plan *plan = trial->plan;
    struct value documents = map_empty();

    LIST_EACH (result, trial->results) {
        if (result->name)
            documents = map_put(documents, value_string(text_of(result->name)), result->value);
    }
    trial->variables[VARIABLE_SOURCE] = source;
    trial->variables[VARIABLE_RESULT] = trial->results.items[0].value;
    trial->variables[VARIABLE_DOCUMENTS] = documents;

    for (size_t i = 0; i < plan->assertions.count; i++) {
        const char *text = plan->options->assertions.items[i];

        trial->assertion = plan->assertions.items[i];

        const struct error *error = error_catch(evaluate_assertion, trial);

        if (error)
            add_cause(trial, STATUS_ERROR, heap_printf("%s in %s", error_code_text(error), text),
                      describe_error(error));
        else if (!trial->holds)
            add_cause(trial, STATUS_FAIL, heap_printf("not %s", text),
                      heap_printf("the assertion does not hold: %s", text));
    }
}

static struct xml_source source_of(const struct feed_document *document)
{
    return (struct xml_source){.text = document->text,
                               .uri = heap_adopt(uri_from_path(document->name)),
                               .name = document->name};
}

struct value trial_parse(const struct feed_document *document, struct diag *diag)
{
    struct xml_source source = source_of(document);

    return document_parse(&source, diag);
}

static struct value read_source(struct trial *trial)
{
    struct diag diag = {0};
    struct buffer message = HEAP_BUFFER;
    struct value source = document_parse(&trial->source, &diag);

    if (value_is_empty(source)) {
        diag_format(&diag, &message);
        add_cause(trial, STATUS_ERROR, "the input cannot be read", buffer_string(&message));
    }
    diag_free(&diag);
    return source;
}

/* False for a limit, and for an error that says nothing about the input. */
static bool is_rejection(const struct error *error)
{
    static const char *const unrelated[] = {
        "XTDE004",  "XTDE005",  "XTDE0700", /* how the stylesheet is called */
        "FODC0002", "FODC0004", "FOUT",     /* files that it reads */
        "XTDE1425", "XPST",     "XTSE",     /* code that cannot run */
        "SE",                               /* serialization */
    };

    for (size_t i = 0; error->code->uri == URI_ERR && i < COUNT_OF(unrelated); i++) {
        if (text_starts_with(text_of(error->code->local), text_of(unrelated[i])))
            return false;
    }
    return !error->fatal && !name_equal(error->code, SUITE_NAME("libxslt"));
}

static void judge(struct trial *trial, struct text fault)
{
    const struct trial_plan *plan = trial->plan;
    const struct error *error = transform_in_memory(trial);
    struct value source = error || plan->assertions.count ? read_source(trial) : VALUE_EMPTY;

    if (trial->causes.count)
        return;

    if (error && (!fault.length || !is_rejection(error)))
        add_error(trial, error);
    else if (!error && fault.length)
        add_cause(trial, STATUS_FAIL,
                  heap_printf("invalid input is accepted: %.*s", TEXT_ARG(fault)),
                  heap_printf("the stylesheet accepts this input, which has the fault '%.*s'",
                              TEXT_ARG(fault)));
    if (error || fault.length || (!plan->schema && !plan->assertions.count))
        return;

    LIST_EACH (result, trial->results)
        parse_result(trial, result);
    if (plan->schema)
        validate_results(trial);
    check_assertions(trial, source);
}

struct report_test trial_run(const struct trial_plan *plan, const struct feed_document *document)
{
    struct trial trial = {plan, source_of(document), .messages = HEAP_BUFFER,
                          .status = STATUS_PASS};
    LIST(struct report_item) outputs = {0};

    judge(&trial, document->fault);
    if (trial.status == STATUS_PASS)
        return (struct report_test){.status = STATUS_PASS};

    if (trial.messages.length)
        HEAP_ADD(outputs, (struct report_item){"xsl:message", buffer_text(&trial.messages)});
    LIST_EACH (result, trial.results) {
        if (result->bytes.length)
            HEAP_ADD(outputs,
                     (struct report_item){result->name ? result->name : "result", result->bytes});
    }
    return (struct report_test){.status = trial.status,
                                .outputs = {outputs.items, outputs.count},
                                .properties = {trial.causes.items, trial.causes.count}};
}
