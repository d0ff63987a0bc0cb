/* A case of the QT3 suite. */
#include "environment.h"
#include "outcome.h"
#include "xslt/xslt.h"

struct evaluation {
    struct text expression;
    struct statics *statics;
    struct run *run;
    struct value item;
    LIST(const struct name *) names;
    LIST(struct value) values;
    struct value result;
};

static void add_variables(struct evaluation *evaluation, struct value environment)
{
    CATALOG_EACH (source, environment, "source") {
        const char *role = catalog_attribute(source, "role");

        if (!role || role[0] != '$')
            continue;

        HEAP_ADD(evaluation->names, name_of(NO_NAME, NO_NAME, role + 1));
        HEAP_ADD(evaluation->values, source_parse(source));
        source_register(source, LIST_LAST(evaluation->values), evaluation->run);
    }

    CATALOG_EACH (parameter, environment, "param") {
        HEAP_ADD(evaluation->names, catalog_name(parameter, "name"));
        HEAP_ADD(evaluation->values, parameter_value(parameter));
    }
}

static void evaluate(void *argument)
{
    struct evaluation *evaluation = argument;
    const struct xpath *xpath = xpath_compile(evaluation->expression, evaluation->statics,
                                              evaluation->names.items, evaluation->names.count);

    evaluation->result =
        xpath_evaluate(xpath, evaluation->run, evaluation->item, evaluation->values.items);
}

const struct outcome *outcome_of_xpath(const struct test_case *test)
{
    struct value environment = case_environment(test);
    struct value source = environment_main_source(environment);
    struct value document = source_parse(source);
    struct value expression = catalog_child(test->element, "test");

    if (value_is_empty(expression))
        error_raise("FOER0000", "the case has no test");

    struct evaluation evaluation = {catalog_content(expression), statics_new(), run_new(),
                                    environment_context_item(environment, document)};

    evaluation.statics->base_uri = node_base_uri(expression);
    evaluation.statics->compatible = case_depends_on(test, "feature", "xpath-1.0-compatibility");
    xslt_offer_transform(evaluation.statics);
    environment_fill_statics(environment, evaluation.statics);
    environment_fill_run(environment, evaluation.run);
    source_register(source, document, evaluation.run);
    add_variables(&evaluation, environment);

    const struct error *error = error_catch(evaluate, &evaluation);

    return HEAP_NEW(struct outcome, .error = error, .value = evaluation.result);
}
