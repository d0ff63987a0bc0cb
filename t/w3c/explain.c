#include "explain.h"

#include "base/uri.h"
#include "base/utf8.h"
#include "compare.h"
#include "xdm/strings.h"

enum {
    BRIEF_BYTES = 160,
    DETAILED_BYTES = 3000
};

struct explanation {
    const struct test_case *test;
    const struct finding *finding;
    struct buffer *out;
};

static void add_clipped(struct buffer *out, struct text text, size_t limit)
{
    if (text.length <= limit)
        buffer_add(out, text);
    else
        buffer_printf(out, "%.*s...", (int)utf8_character_start(text, limit), text.data);
}

static void add_field(struct buffer *out, const char *label, struct text text)
{
    buffer_printf(out, "    %-9s ", label);
    add_clipped(out, text, DETAILED_BYTES);
    buffer_add_char(out, '\n');
}

static struct text error_line(const struct error *error)
{
    return text_of(heap_printf("%s: %s", error_code_text(error), error->message));
}

static void add_summary(const struct finding *finding, struct buffer *out)
{
    const struct error *error = finding->outcome ? finding->outcome->error : NULL;
    const char *code = catalog_attribute(finding->assertion, "code");

    if (code)
        buffer_printf(out, "expected %s, ", code);
    else if (value_is_node(finding->assertion))
        buffer_printf(out, "%s, ", node_name(finding->assertion)->local);

    if (finding->trouble || error) {
        buffer_add_string(out, finding->trouble ? "cannot be judged: " : "got ");
        add_clipped(out,
                    string_normalize_space(error_line(finding->trouble ? finding->trouble : error)),
                    BRIEF_BYTES);
    } else {
        buffer_add_string(out, !finding->outcome ? "nothing to judge"
                               : code            ? "got no error"
                                                 : "wrong result");
    }
    buffer_add_char(out, '\n');
}

static void add_test(void *argument)
{
    const struct explanation *explanation = argument;
    struct value test = catalog_child(explanation->test->element, "test");
    struct value assertion = explanation->finding->assertion;

    add_field(explanation->out, "in", text_of(heap_adopt(uri_for_display(node_base_uri(test)))));
    if (!case_is_xslt(explanation->test))
        add_field(explanation->out, "test", text_trim(catalog_content(test)));

    CATALOG_EACH (part, test, NULL) {
        const char *uri = catalog_uri(part, "file");

        if (uri)
            add_field(explanation->out, "file", text_of(heap_adopt(uri_for_display(uri))));
    }
    if (value_is_node(assertion) && catalog_content(assertion).length)
        add_field(explanation->out, "expected", catalog_content(assertion));
}

static void add_actual(void *argument)
{
    const struct explanation *explanation = argument;
    const struct outcome *outcome = explanation->finding->outcome;
    struct buffer actual = HEAP_BUFFER;

    if (outcome->error) {
        struct diag diag = {0};

        error_to_diag(outcome->error, &diag);
        diag_format(&diag, &actual);
        diag_free(&diag);
    } else if (outcome->serialization || value_is_node(outcome->value)) {
        buffer_add(&actual, outcome_text(outcome));
    } else if (value_count(outcome->value) <= 1) {
        buffer_add_string(&actual, value_describe(outcome->value));
    } else {
        buffer_add(&actual, serialize(outcome->value,
                                      &(struct serialization){.method = METHOD_ADAPTIVE,
                                                              .item_separator = ", ",
                                                              .omit_xml_declaration = CHOICE_YES}));
    }
    add_field(explanation->out, "actual", buffer_text(&actual));
}

void explain(const struct test_case *test, const struct finding *finding, bool in_detail,
             struct buffer *out)
{
    struct explanation explanation = {test, finding, out};

    add_summary(finding, out);
    if (!in_detail)
        return;

    error_catch(add_test, &explanation);
    if (finding->outcome && error_catch(add_actual, &explanation))
        add_field(out, "actual", text_of(value_describe(finding->outcome->value)));
}
