/* Words for points and their options, as plans and manifests show them. */
#include "instance/grammar.h"

enum {
    NAMED_PARTS = 3,
    SHOWN_BYTES = 40
};

const struct point *point_owner(const struct point *point)
{
    while (point && point->kind != POINT_ELEMENT)
        point = point->parent;
    return point;
}

static void add_path(struct buffer *out, const struct point *point)
{
    const struct point *owner = point_owner(point->parent);

    if (owner)
        add_path(out, owner);
    if (point->name)
        buffer_printf(out, "/%s%s", point->kind == POINT_VALUE ? "@" : "", point->name->local);
}

const char *point_path(const struct point *point)
{
    struct buffer path = HEAP_BUFFER;

    add_path(&path, point);
    return buffer_string(&path);
}

static const char *group_label(const struct point *point)
{
    const char *separator = point->kind == POINT_CHOICE ? "|" : ",";
    struct buffer out = HEAP_BUFFER;

    for (size_t i = 0; i < point->parts.count && i <= NAMED_PARTS; i++) {
        buffer_add_string(&out, i ? separator : "(");
        buffer_add_string(&out, i < NAMED_PARTS ? point_label(point->parts.items[i]) : "...");
    }
    buffer_add_string(&out, point->parts.count ? ")" : "()");
    return buffer_string(&out);
}

const char *point_label(const struct point *point)
{
    if (point->kind == POINT_VALUE)
        return point->name ? heap_printf("@%s", point->name->local) : "text()";
    if (point->name || point->declaration)
        return (point->name ? point->name : point->declaration->name)->local;
    if (point->is_forced)
        return "*";
    if (point->parts.count == 1)
        return point_label(point->parts.items[0]);
    return group_label(point);
}

const char *point_branch_label(const struct point *choice, const struct point *branch)
{
    if (!choice->name)
        return point_label(branch);
    return branch->is_nil ? "nil" : xsd_type_label(branch->type);
}

static const char *sample_label(const struct point *point, const char *owner, uint32_t option)
{
    const struct sample *sample = &point->domain->samples.items[option];
    const char *place = point->name ? heap_printf("%s/@%s", owner, point->name->local) : owner;
    struct text text = sample->value->text;

    if (text.length > SHOWN_BYTES)
        return heap_printf("%s (%s)", place, sample->label ? sample->label : "a long value");
    if (sample->label)
        return heap_printf("%s=%.*s (%s)", place, TEXT_ARG(text), sample->label);
    return heap_printf("%s=%.*s", place, TEXT_ARG(text));
}

const char *point_option_label(const struct point *point, uint32_t option)
{
    const char *owner = point_owner(point) ? point_owner(point)->name->local : "";

    switch (point->kind) {
    case POINT_VALUE:
        return sample_label(point, owner, option);
    case POINT_REPEAT:
        return heap_printf("%s/%s{%u}", owner, point_label(point), point->counts[option]);
    case POINT_SEQUENCE:
        return heap_printf("%s %s", owner, option ? "backwards" : "forwards");
    case POINT_ELEMENT:
        return owner;
    default:
        break;
    }

    const char *branch = point_branch_label(point, point->parts.items[option]);

    if (point->name)
        return heap_printf("%s as %s", point->name->local, branch);
    return heap_printf("%s/%s", owner, branch);
}
