/* XPath 3.1 as a filter over XML and JSON. */
#include "base/outfile.h"
#include "base/uri.h"
#include "base/utf8.h"
#include "xdm/stack.h"
#include "xml/resolve.h"
#include "xpath/data_file.h"
#include "xpath/listing.h"
#include "xpath/resources.h"
#include "xpath/type.h"
#include "xpath/xpath.h"
#include "xslt/xslt.h"

static struct string_list namespaces;
static struct string_list string_parameters;
static struct string_list parameters;
static const char *base;
static const char *output_path;
static bool has_no_input;
static bool indents;
static bool ends_in_nul;
static bool checks;
static bool is_quiet;
static bool exits_zero;
static unsigned long stack_size = STACK_DEFAULT_MEGABYTES;

static const struct command_option options[] = {
    {0, "ns", "PREFIX=URI", "declare a prefix; `=URI` sets the default namespace",
     .strings = &namespaces},
    {'p', "string-param", "NAME=STRING", "set a variable to a string",
     .strings = &string_parameters},
    {'P', "param", "NAME=XPATH", "set a variable to the value of an expression",
     .strings = &parameters},
    {'n', "no-input", NULL, "evaluate once, without a context item", .flag = &has_no_input},
    {0, "check", NULL, "exit 1 if a result is empty or false", .flag = &checks},
    {'q', "quiet", NULL, "do not say why the status is 1", .flag = &is_quiet},
    {0, "exit-zero", NULL, "exit 0 when the check fails (trouble is still 2)", .flag = &exits_zero},
    {0, "indent", NULL, "indent XML and JSON", .flag = &indents},
    {'0', "null", NULL, "end each item with NUL, not a newline", .flag = &ends_in_nul},
    {'o', "output", "FILE", "write to FILE", .string = &output_path},
    {0, "base", "PATH", "the file or folder that a piped source comes from", .string = &base},
    {0, "stack", "MB", "the room for recursion (256)", .count = &stack_size},
    XML_OPTIONS,
    {0},
};

static const struct command command = {
    .name = "xpath-run",
    .usage = "[OPTION]... EXPR [FILE]...",
    .summary = "Evaluate an XPath 3.1 expression on XML or JSON, and write one item a line.",
    .example = "xpath-run '//book[price > 30]/title/string()' shop.xml\n"
               "xpath-run '?dependencies => map:keys()' package.json",
    .options = options,
};

struct filter {
    const char *expression;
    LIST(const struct name *) variables;
    LIST(struct value) values;
    const struct scope *compiled_for;
    const struct xpath *xpath;
    FILE *stream;

    struct input input; /* the current one */
    struct diag diag;
    bool is_false;
};

/* Splits NAME=VALUE. Only a prefix may be empty. */
static const char *split_setting(const char *setting, bool is_prefix, const char **name)
{
    const char *equals = strchr(setting, '=');

    if (!equals || !utf8_is_valid(text_of(setting)) ||
        !(utf8_is_ncname(text_between(setting, equals)) || (is_prefix && equals == setting)))
        command_usage_error("'%s' is not %s", setting, is_prefix ? "PREFIX=URI" : "NAME=VALUE");

    *name = intern(text_between(setting, equals));
    return equals + 1;
}

static const struct statics *statics_for(const struct scope *declared)
{
    struct statics *statics = statics_new();

    statics->scope = scope_merge(statics->scope, declared);
    LIST_EACH (setting, namespaces) {
        const char *prefix;
        const char *uri = split_setting(*setting, true, &prefix);

        statics->scope = scope_bind(statics->scope, prefix, intern(text_of(uri)));
    }

    statics->element_uri = scope_lookup(statics->scope, NO_NAME);
    statics->base_uri = heap_adopt(uri_from_path("./"));
    xslt_offer_transform(statics);
    return statics;
}

static void add_variables(struct filter *filter, struct string_list settings, bool evaluates)
{
    LIST_EACH (setting, settings) {
        const char *name;
        struct text text = text_of(split_setting(*setting, false, &name));
        struct value value = value_textual(TYPE_UNTYPED, text);

        if (evaluates) {
            value = xpath_evaluate(xpath_compile(text, statics_for(&EMPTY_SCOPE), NULL, 0),
                                   run_new(), VALUE_EMPTY, NULL);
        }
        HEAP_ADD(filter->variables, name_of(NO_NAME, NO_NAME, name));
        HEAP_ADD(filter->values, value);
    }
}

/* As in XPath, a lone 0, NaN or empty string is false. So is a sequence with any false() in it. */
static bool fails_check(struct value result)
{
    if (type_is_numeric(result.type) || type_is_textual(result.type))
        return !value_truth(result);

    VALUE_EACH (item, result) {
        if (item.type == TYPE_BOOLEAN && !item.integer)
            return true;
    }
    return value_is_empty(result);
}

static void evaluate(struct filter *filter, struct value item)
{
    const struct scope *declared = data_file_namespaces(item);
    struct run *run = run_new();

    if (declared != filter->compiled_for) {
        filter->xpath = xpath_compile(text_of(filter->expression), statics_for(declared),
                                      filter->variables.items, filter->variables.count);
        filter->compiled_for = declared;
    }
    if (value_is_node(item) && node_document_uri(item))
        resources_add_document(run, node_document_uri(item), item, true);

    struct value result = xpath_evaluate(filter->xpath, run, item, filter->values.items);
    listing_write(result, (struct listing_style){ends_in_nul ? '\0' : '\n', indents},
                  filter->stream);

    filter->is_false = checks && fails_check(result);
}

static void filter_input(void *argument)
{
    struct filter *filter = argument;
    const char *uri = base ? heap_adopt(uri_from_place(base)) : NULL;
    struct value item = VALUE_EMPTY;

    error_site = NULL;
    if (has_no_input || data_file_read(&filter->input, uri, &item, &filter->diag))
        evaluate(filter, item);
}

static int filter_opened(struct filter *filter, bool is_one_of_many)
{
    const struct error *error = error_catch(filter_input, filter);
    const char *name = has_no_input ? command.name : filter->input.name;

    if (filter->diag.message)
        return command_trouble(&filter->diag);

    if (error) {
        error_print(error);
        if (error->site.source && is_one_of_many)
            fprintf(stderr, "  in the run on %s\n", name);
        return EXIT_TROUBLE;
    }

    if (!filter->is_false)
        return EXIT_WELL;
    if (!is_quiet)
        fprintf(stderr, "%s: the result is empty or false\n", name);
    return exits_zero ? EXIT_WELL : EXIT_FAILED;
}

static int filter_operand(struct filter *filter, const char *operand, bool is_one_of_many)
{
    if (has_no_input)
        return filter_opened(filter, false);
    if (!input_open(&filter->input, operand, &filter->diag))
        return command_trouble(&filter->diag);

    int status = filter_opened(filter, is_one_of_many);
    input_close(&filter->input);
    return status;
}

static int filter_all(void *argument)
{
    const struct operands *operands = argument;
    struct filter filter = {operands->items[0]};
    struct outfile output;
    struct diag diag = {0};
    int worst = EXIT_WELL;

    /* A mistake in --ns shows before any input is read. */
    statics_for(&EMPTY_SCOPE);
    add_variables(&filter, string_parameters, false);
    add_variables(&filter, parameters, true);
    if (!outfile_open(&output, output_path, &diag))
        return command_trouble(&diag);

    filter.stream = output.stream;
    if (operands->count == 1)
        worst = filter_operand(&filter, NULL, false);
    for (size_t i = 1; i < operands->count; i++) {
        int status = filter_operand(&filter, operands->items[i], operands->count > 2);

        worst = status > worst ? status : worst;
    }

    if (worst == EXIT_TROUBLE)
        outfile_abandon(&output);
    else if (!outfile_commit(&output, &diag))
        return command_trouble(&diag);
    return command_finish(worst);
}

int main(int argc, char **argv)
{
    static struct operands operands;

    operands = command_parse(&command, argc, argv);
    if (!operands.count)
        command_usage_error("an expression is needed");
    if (!utf8_is_valid(text_of(operands.items[0])))
        command_usage_error("the expression is not UTF-8");
    if (has_no_input && operands.count > 1)
        command_usage_error("--no-input takes no files");
    if (!has_no_input && operands.count == 1)
        command_refuse_terminal_input();
    stack_run(stack_size, filter_all, &operands);
}
