#include "tspec/testcase.h"

#include "num/rules.h"

static struct tspec_content read_content(struct value element, const char *attributes,
                                         struct diag *diag)
{
    struct value file = node_first_element(element);

    markup_check(element, attributes, "#text file", diag);
    if (value_is_empty(file))
        return (struct tspec_content){markup_block(node_string(element))};

    markup_check(file, "name", "", diag);
    if (!text_is_blank(node_string(element)) || !value_is_empty(markup_next_element(file)))
        markup_error(diag, element, "<%s> holds either text or one <file>",
                     node_name(element)->local);
    return (struct tspec_content){.file = markup_required(file, "name", diag)};
}

static struct tspec_input read_file(const struct tspec_case *description, struct value element,
                                    struct diag *diag)
{
    markup_check(element, "name filter", "", diag);
    if (!markup_attribute(element, "filter"))
        return (struct tspec_input){INPUT_FILE, markup_required(element, "name", diag)};

    if (markup_attribute(element, "name"))
        markup_error(diag, element, "<file> has either a name or a filter");
    LIST_EACH (input, description->inputs) {
        if (input->kind == INPUT_FILTER)
            markup_error(diag, element, "a test case can have only one filter");
    }
    return (struct tspec_input){INPUT_FILTER, markup_required(element, "filter", diag)};
}

static struct tspec_input read_fragment(struct value element, struct diag *diag)
{
    struct tspec_input input = {INPUT_FRAGMENT, name_display(node_name(element)),
                                markup_block(node_string(element))};
    bool is_source = markup_is(element, "source");

    markup_check(element, is_source ? "name" : "", "#text", diag);
    if (is_source) {
        input.kind = INPUT_SOURCE;
        input.name = markup_required(element, "name", diag);
    }
    return input;
}

static void read_input(struct tspec_case *description, struct value element, struct diag *diag)
{
    bool has_stdin = false;

    markup_check(element, "", NULL, diag);
    if (value_is_empty(node_first_element(element)))
        markup_error(diag, element, "<input> is empty");

    ELEMENT_EACH (child, element) {
        if (markup_is(child, "file")) {
            HEAP_ADD(description->inputs, read_file(description, child, diag));
        } else if (markup_is(child, "arg")) {
            markup_check(child, "", "#text", diag);
            HEAP_ADD(description->arguments, heap_string(node_string(child)));
        } else if (markup_is(child, "stdin")) {
            if (has_stdin)
                markup_error(diag, child, "a test case can have only one <stdin>");
            has_stdin = true;
            description->standard_input = read_content(child, "", diag);
        } else {
            HEAP_ADD(description->inputs, read_fragment(child, diag));
        }
    }
}

/* Every attribute but `own` is a rule of numrules(5). */
static struct text read_rules(struct value element, const char *own, struct diag *diag)
{
    struct num_rules rules = {0};
    struct diag cause = {0};

    ATTRIBUTE_EACH (attribute, element) {
        const char *name = node_name(attribute)->local;
        const char *value = heap_string(node_string(attribute));

        if (node_name(attribute)->uri != NO_NAME || markup_lists(own, text_of(name)))
            continue;

        for (size_t i = 0; i < NUM_RULE_COUNT; i++) {
            if (!num_rule_table[i].argument && strcmp(num_rule_table[i].name, name) == 0)
                value = NULL;
        }
        if (value || markup_flag(element, name, diag))
            num_rules_add(&rules, name, value, &cause);
        markup_adopt(diag, element, &cause);
    }

    struct text source = heap_text(buffer_text(&rules.source));
    num_rules_free(&rules);
    return source;
}

static struct text read_phrase(struct value element, struct diag *diag)
{
    struct text phrase = heap_text(text_trim(markup_block(node_string(element))));

    markup_check(element, "tool stream", "#text", diag);
    if (!phrase.length)
        markup_error(diag, element, "<%s> is empty, and so checks nothing",
                     node_name(element)->local);
    return phrase;
}

static void read_oracle(const struct tspec_suite *suite, struct tspec_check *check,
                        struct value element, struct diag *diag)
{
    const char *store = markup_attribute(element, "store");

    markup_check(element, NULL, "", diag);
    check->oracle = markup_required(element, "name", diag);
    check->variant = markup_attribute(element, "variant");
    check->store = store ? tspec_path(suite, store) : NULL;
    check->rules = read_rules(element, "tool stream name variant store", diag);
}

static struct tspec_check read_check(const struct tspec_suite *suite, struct value element,
                                     size_t *exact_count, struct diag *diag)
{
    struct tspec_check check = {.tool = tspec_tool_attribute(element, diag)};

    if (markup_is(element, "exact")) {
        check.kind = CHECK_EXACT;
        check.content = read_content(element, "tool stream", diag);
        check.ordinal = (*exact_count)++;
    } else if (markup_is(element, "numeric")) {
        check.kind = CHECK_NUMERIC;
        check.content = read_content(element, NULL, diag);
        check.rules = read_rules(element, "tool stream", diag);
    } else if (markup_is(element, "oracle")) {
        check.kind = CHECK_ORACLE;
        read_oracle(suite, &check, element, diag);
    } else if (markup_is(element, "matches")) {
        check.kind = CHECK_MATCHES;
        check.content.text = read_phrase(element, diag);
        check.pattern = tspec_pattern(check.content.text, element, diag);
    } else {
        check.kind = markup_is(element, "lacks") ? CHECK_LACKS : CHECK_CONTAINS;
        check.content.text = read_phrase(element, diag);
    }

    bool is_numeric = check.kind == CHECK_NUMERIC || check.kind == CHECK_ORACLE;
    check.stream = markup_choice(element, "stream", TSPEC_STREAMS,
                                 is_numeric ? STREAM_OUT : STREAM_BOTH, diag);
    return check;
}

static void read_verdict(struct tspec_case *description, struct value element, struct diag *diag)
{
    struct text status = node_attribute_text(element, "exit");
    int type = markup_choice(element, "type", "positive negative", -1, diag);

    description->is_negative = type == 1;
    description->stage = markup_choice(element, "stage", TSPEC_STAGES, STAGE_UNNAMED, diag);
    if (status.data)
        description->status = (int)markup_number(element, status, 0, TSPEC_HIGHEST_STATUS, diag);
    else if (description->is_negative)
        description->status = TSPEC_ANY_REJECTION;

    if (type < 0 && !status.data)
        markup_error(diag, element, "<output> needs a type, positive or negative, or an exit");
    else if (type >= 0 && description->is_negative == (description->status == 0))
        markup_error(diag, element, "the type contradicts the exit status; leave the type out");
}

static struct value only_child(struct value element, const char *name, struct diag *diag)
{
    struct value found = VALUE_EMPTY;
    size_t count = 0;

    ELEMENT_EACH (child, element) {
        if (markup_is(child, name)) {
            found = child;
            count++;
        }
    }

    if (count != 1)
        markup_error(diag, element, "a test case needs one <%s>, and this has %zu", name, count);
    return found;
}

void tspec_case_read(struct tspec_case *description, struct value element, size_t *exact_count,
                     struct diag *diag)
{
    struct value input = only_child(element, "input", diag);
    struct value output = only_child(element, "output", diag);

    if (diag->message)
        return;

    read_input(description, input, diag);
    markup_check(output, "type exit stage", "contains lacks matches exact numeric oracle", diag);
    read_verdict(description, output, diag);
    ELEMENT_EACH (child, output)
        HEAP_ADD(description->checks, read_check(description->suite, child, exact_count, diag));
}
