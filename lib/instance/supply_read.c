/* Reads values from sample documents and from CSV files (RFC 4180). */
#include "base/uri.h"
#include "base/utf8.h"
#include "instance/supply.h"
#include "xdm/document.h"
#include "xsd/validate.h"

enum {
    SAMPLED_VALUES = 20 /* for each path */
};

struct table_reader {
    struct text rest;
    char separator;
    struct place place;
    size_t values;
};

static void add_sampled(struct supply *supply, const char *key, const struct xsd_node *node)
{
    struct rule *rule = supply_rule(supply, text_of(key), true);

    LIST_EACH (known, rule->values) {
        if (text_equal(known->literal.text, node->text))
            return;
    }
    if (rule->values.count < SAMPLED_VALUES)
        HEAP_ADD(rule->values, (struct supplied_value){{node->text, node->scope}});
}

/* A named type with a pattern is particular enough for its values to suit other places too. */
static void sample_node(struct supply *supply, const struct xsd_node *node)
{
    if (!node->value || node->value->broken || node->is_default || !node->text.length)
        return;

    add_sampled(supply, xsd_node_path(node, false), node);
    if (node->type->name && node->value->type->facets.pattern)
        add_sampled(supply, node->type->name->local, node);
}

static bool read_document(struct supply *supply, const struct xsd_schema *schema,
                          const struct xml_source *source, struct diag *diag)
{
    struct value document = document_parse(source, diag);

    if (value_is_empty(document))
        return false;

    struct xsd_node *root = xsd_node_from_tree(node_first_element(document));
    struct xsd_faults faults = xsd_validate(schema, root);

    if (faults.count) {
        struct place place = {source->name, faults.items[0].node->line};

        if (!root->declaration)
            return diag_set(diag, place, "%s", faults.items[0].message);
        diag_warn(place, "%s; only the valid values of this sample are used",
                  faults.items[0].message);
    }

    for (const struct xsd_node *node = root; node; node = xsd_node_following(node, root)) {
        sample_node(supply, node);
        XSD_NODE_EACH (attribute, node->attributes)
            sample_node(supply, attribute);
    }
    return true;
}

static bool accept(struct table_reader *reader, char c)
{
    if (!reader->rest.length || reader->rest.data[0] != c)
        return false;

    reader->rest = text_after(reader->rest, 1);
    return true;
}

static bool accept_line_end(struct table_reader *reader)
{
    bool is_end = accept(reader, '\r');

    is_end |= accept(reader, '\n');
    reader->place.line += is_end;
    return is_end;
}

/* The data is NULL when a quote is not closed. */
static struct text read_field(struct table_reader *reader)
{
    struct buffer field = HEAP_BUFFER;

    while (accept(reader, ' '))
        continue;

    bool is_quoted = accept(reader, '"');
    bool is_open = is_quoted;

    while (reader->rest.length) {
        char c = reader->rest.data[0];

        if (!is_open && (c == reader->separator || c == '\n' || c == '\r'))
            break;

        if (accept_line_end(reader))
            buffer_add_char(&field, '\n');
        else if (accept(reader, c) && is_open && c == '"' && !accept(reader, '"'))
            is_open = false;
        else if (is_open || !is_quoted || c != ' ')
            buffer_add_char(&field, c);
    }
    if (is_open)
        return (struct text){0};
    return is_quoted ? buffer_text(&field) : text_trim(buffer_text(&field));
}

static bool is_xml_text(struct text text)
{
    while (text.length) {
        if (!char_is_xml(utf8_next(&text)))
            return false;
    }
    return true;
}

static bool read_row(struct supply *supply, struct table_reader *reader, struct diag *diag)
{
    struct place place = reader->place;
    struct text key = {0};
    size_t count = 0;

    do {
        struct text field = read_field(reader);

        if (!field.data)
            return diag_set(diag, place, "a quote is not closed");
        if (!is_xml_text(field))
            return diag_set(diag, place, "XML cannot hold the control character in this row");

        if (!key.length) {
            key = field;
        } else if (field.length) {
            struct rule *rule = supply_rule(supply, key, false);

            HEAP_ADD(rule->values, (struct supplied_value){{field, &EMPTY_SCOPE, place}});
            rule->is_heading = strcasestr(heap_string(field), "value") && place.line == 1;
            reader->values += !rule->is_heading;
            count++;
        }
    } while (accept(reader, reader->separator));

    accept_line_end(reader);
    if (key.length && !count)
        diag_warn(place, "this row has no value; a row is a path or a type name, then values");
    return true;
}

/* No key holds a separator, so the first one in the file is the file's. */
static bool read_table(struct supply *supply, const char *path, struct text content,
                       struct diag *diag)
{
    const char *separator = strpbrk(content.data, ",;\t");
    struct table_reader reader = {content, separator ? *separator : ',', {path, 1}};

    if (!utf8_is_valid(content))
        return diag_set(diag, FILE_PLACE(path), "this is not UTF-8 text; save the file as UTF-8");

    while (reader.rest.length) {
        if (!read_row(supply, &reader, diag))
            return false;
    }
    return reader.values || diag_set(diag, FILE_PLACE(path), "the file has no values");
}

bool supply_read_values(struct supply *supply, const struct xsd_schema *schema, const char *path,
                        struct diag *diag)
{
    struct buffer content = HEAP_BUFFER;

    if (!input_read_file(path, &content, diag))
        return false;

    /* In UTF-16, a byte order mark and a NUL may stand before the first `<`. */
    const char *bytes = buffer_string(&content);
    size_t start = 0;

    while (start < content.length && strchr("\xEF\xBB\xBF\xFE\xFF \t\r\n", bytes[start]))
        start++;
    if (bytes[start] != '<')
        return read_table(supply, path, utf8_skip_bom(buffer_text(&content)), diag);

    struct xml_source source = {.text = buffer_text(&content),
                                .uri = heap_adopt(uri_from_path(path)),
                                .name = path,
                                .places = true};

    return read_document(supply, schema, &source, diag);
}
