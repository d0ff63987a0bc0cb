#include "instance/plan.h"

#include <math.h>

#include "xdm/document.h"
#include "xml/write.h"

#define PLAN_VERSION "1"

static void write_choice(struct xml_writer *writer, const struct point *point)
{
    xml_write_start(writer, "choice");
    xml_write_attribute(writer, "path", point_path(point));
    for (size_t i = 0; i < point->labels.count; i++) {
        xml_write_start(writer, "branch");
        xml_write_attribute(writer, "name", point->labels.items[i]);
        xml_write_attribute_format(writer, "weight", "%g",
                                   point->label_weights ? point->label_weights[i] : 1);
        xml_write_end(writer);
    }
    xml_write_end(writer);
}

static void write_slot(struct xml_writer *writer, const struct point *point)
{
    const struct domain *domain = point->domain;

    xml_write_start(writer, "slot");
    xml_write_attribute(writer, "path", point_path(point));
    xml_write_attribute(writer, "type", supply_type_key(xsd_type_name(domain->type)));
    if (!domain->supplied_count)
        xml_write_attribute_text(writer, "example", domain->samples.items[0].value->text);
    for (size_t i = 0; i < domain->supplied_count; i++)
        xml_write_element(writer, "value", domain->samples.items[i].value->text);
    xml_write_end(writer);
}

void plan_write(const struct grammar *grammar, FILE *stream)
{
    struct xml_writer *writer =
        xml_writer_to_stream(stream, XML_WRITE_DECLARATION | XML_WRITE_INDENT);

    xml_write_start(writer, "plan");
    xml_write_attribute(writer, "version", PLAN_VERSION);

    LIST_EACH (point, grammar->reached) {
        if ((*point)->labels.count && *point_path(*point))
            write_choice(writer, *point);
    }
    LIST_EACH (point, grammar->reached) {
        if ((*point)->kind == POINT_VALUE && !(*point)->domain->is_fixed)
            write_slot(writer, *point);
    }
    xml_writer_finish(writer);
}

static bool fail_unexpected(struct value node, const char *expected, struct diag *diag)
{
    return diag_set(diag, node_place(node), "only %s can stand in <%s>", expected,
                    node_name(node_parent(node))->local);
}

static bool is_filler(struct value node)
{
    return node_kind(node) != NODE_ELEMENT &&
           (node_kind(node) != NODE_TEXT || text_is_blank(node_string(node)));
}

static bool read_branch(struct value branch, struct weighting *weighting, struct diag *diag)
{
    if (!node_is_element(branch, NO_NAME, "branch"))
        return fail_unexpected(branch, "<branch>", diag);

    struct text name = node_attribute_text(branch, "name");
    struct text text = node_attribute_text(branch, "weight");
    struct value weight;

    if (!name.data || !text.data || atomic_parse(text, TYPE_DOUBLE, NULL, &weight) ||
        !isfinite(weight.number) || weight.number < 0)
        return diag_set(diag, node_place(branch),
                        "a branch needs a name, and a weight that is a number of 0 or more");

    HEAP_ADD(weighting->labels, heap_string(name));
    HEAP_ADD(weighting->weights, weight.number);
    return true;
}

static bool read_choice(struct supply *supply, struct value choice, struct diag *diag)
{
    struct text path = node_attribute_text(choice, "path");
    struct weighting weighting = {.place = node_place(choice)};
    bool is_changed = false;

    if (!path.length)
        return diag_set(diag, weighting.place, "a choice needs a path");

    CHILD_EACH (branch, choice) {
        if (!is_filler(branch) && !read_branch(branch, &weighting, diag))
            return false;
    }
    LIST_EACH (weight, weighting.weights)
        is_changed |= *weight != 1;

    if (is_changed) {
        struct rule *rule = supply_rule(supply, path, false);

        HEAP_ADD(rule->weightings, weighting);
    }
    return true;
}

static bool read_slot(struct supply *supply, struct value slot, struct diag *diag)
{
    struct text key = node_attribute_text(slot, "path");

    if (!key.length)
        key = node_attribute_text(slot, "type");
    if (!key.length)
        return diag_set(diag, node_place(slot), "a slot needs a path or a type");

    CHILD_EACH (value, slot) {
        if (is_filler(value))
            continue;
        if (!node_is_element(value, NO_NAME, "value"))
            return fail_unexpected(value, "<value>", diag);

        struct rule *rule = supply_rule(supply, key, false);
        struct xsd_literal literal = {node_string(value), node_scope(value), node_place(value)};

        HEAP_ADD(rule->values, (struct supplied_value){literal});
    }
    return true;
}

bool plan_read(struct supply *supply, const char *path, struct diag *diag)
{
    struct value document = document_read_code(path, diag);

    if (value_is_empty(document))
        return false;

    struct value plan = node_first_element(document);

    if (!node_is_element(plan, NO_NAME, "plan") ||
        !text_is(node_attribute_text(plan, "version"), PLAN_VERSION))
        return diag_set(diag, node_place(plan),
                        "this is not a plan of version " PLAN_VERSION "; --print-plan writes one");

    CHILD_EACH (entry, plan) {
        bool is_read;

        if (node_is_element(entry, NO_NAME, "choice"))
            is_read = read_choice(supply, entry, diag);
        else if (node_is_element(entry, NO_NAME, "slot"))
            is_read = read_slot(supply, entry, diag);
        else
            is_read = is_filler(entry) || fail_unexpected(entry, "<choice> and <slot>", diag);

        if (!is_read)
            return false;
    }
    return true;
}
