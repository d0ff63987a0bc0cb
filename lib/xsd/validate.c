#include "xsd/validate.h"

#include "xdm/stack.h"
#include "xsd/content.h"
#include "xsd/identity.h"

struct validation {
    const struct xsd_schema *schema;
    const struct xsd_node *root;
    struct xsd_faults faults;
    struct table ids;
    LIST(struct xsd_node *) referrers;
};

static void assess(struct validation *validation, struct xsd_node *node,
                   const struct xsd_element *declaration, enum xsd_processing processing);

void xsd_faults_add(struct xsd_faults *faults, enum xsd_fault_kind kind, struct xsd_node *node,
                    struct place rule, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *message = heap_vprintf(format, arguments);
    va_end(arguments);

    HEAP_ADD(*faults, (struct xsd_fault){kind, node, message, rule});
}

static void note_names(struct validation *validation, struct xsd_node *node, struct place rule)
{
    bool refers = false;

    VALUE_EACH (atom, node->value->atoms) {
        refers |= atom.type == TYPE_IDREF;
        if (atom.type == TYPE_ENTITY && !xsd_node_has_entity(validation->root, value_text(atom)))
            xsd_faults_add(&validation->faults, FAULT_ENTITY, node, rule,
                           "no unparsed entity '%.*s' is declared", TEXT_ARG(value_text(atom)));
        if (atom.type != TYPE_ID)
            continue;

        struct table_entry *entry = table_enter(&validation->ids, value_text(atom));

        if (entry->value)
            xsd_faults_add(&validation->faults, FAULT_DUPLICATE_ID, node, rule,
                           "the ID '%.*s' is used twice", TEXT_ARG(entry->key));
        entry->value = node;
    }
    if (refers)
        HEAP_ADD(validation->referrers, node);
}

static void check_references(struct validation *validation)
{
    LIST_EACH (node, validation->referrers) {
        VALUE_EACH (atom, (*node)->value->atoms) {
            if (atom.type == TYPE_IDREF && !table_get(&validation->ids, value_text(atom))) {
                xsd_faults_add(&validation->faults, FAULT_DANGLING_IDREF, *node,
                               (*node)->parent ? (*node)->parent->type->place : NO_PLACE,
                               "no element has the ID '%.*s'", TEXT_ARG(value_text(atom)));
                break;
            }
        }
    }
}

static bool is_checked(const struct xsd_node *node, const struct xsd_type *type)
{
    return node->value && node->value->type == type && node->value->text.data == node->text.data &&
           node->value->text.length == node->text.length;
}

/* An empty element, and an attribute that the schema supplies, take the preset value. */
static void check_value(struct validation *validation, struct xsd_node *node,
                        const struct xsd_type *type, const struct xsd_literal *preset,
                        bool is_fixed, struct place rule)
{
    bool is_preset =
        preset && preset->text.data && (node->is_attribute ? node->is_default : !node->text.length);

    if (is_preset)
        node->value = xsd_value_check(type, preset->text, preset->scope);
    else if (!is_checked(node, type))
        node->value = xsd_value_check(type, node->text, node->scope);

    if (node->value->broken) {
        xsd_faults_add(&validation->faults, FAULT_VALUE, node,
                       type->place.file ? type->place : rule, "%s",
                       xsd_value_complaint(node->value));
        return;
    }

    if (is_fixed && preset && !is_preset &&
        !text_equal(node->value->key, xsd_value_check(type, preset->text, preset->scope)->key))
        xsd_faults_add(&validation->faults, FAULT_FIXED, node, rule, "the value must be '%.*s'",
                       TEXT_ARG(preset->text));
    note_names(validation, node, rule);
}

static bool is_instance_attribute(const struct name *name)
{
    return name_is(name, URI_XSI, "type") || name_is(name, URI_XSI, "nil") ||
           name_is(name, URI_XSI, "schemaLocation") ||
           name_is(name, URI_XSI, "noNamespaceSchemaLocation");
}

static void assess_attribute(struct validation *validation, struct xsd_node *node)
{
    const struct xsd_type *owner = node->parent->type;
    const struct xsd_wildcard *wildcard = owner->attributes.wildcard;
    const struct xsd_attribute *use = xsd_attribute_use(&owner->attributes, node->name);
    bool is_allowed = use || is_instance_attribute(node->name);

    if (!is_allowed && wildcard && xsd_wildcard_allows(wildcard, node->name->uri)) {
        if (wildcard->processing != PROCESS_SKIP)
            use = table_get(&validation->schema->attributes, name_key(node->name));
        is_allowed = use || wildcard->processing != PROCESS_STRICT;
    }

    node->type = use ? use->type : NULL;
    if (use)
        check_value(validation, node, use->type, &use->preset, use->is_fixed, use->place);
    else
        node->value = NULL;

    if (!is_allowed)
        xsd_faults_add(&validation->faults, FAULT_UNEXPECTED_ATTRIBUTE, node, owner->place,
                       "the attribute %s is not allowed", name_display(node->name));
}

static void assess_attributes(struct validation *validation, struct xsd_node *node)
{
    /* Supplied values matter only to identity constraints and references. */
    bool has_identities = validation->schema->identities.count;

    for (struct xsd_node **link = &node->attributes; *link;) {
        if ((*link)->is_default)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }

    LIST_EACH (entry, node->type->attributes.uses) {
        const struct xsd_attribute *use = *entry;
        bool is_supplied = use->preset.text.data &&
                           (has_identities || use->type->item || use->type->atomic == TYPE_IDREF);

        if ((!use->is_required && !is_supplied) || xsd_node_attribute(node, use->name))
            continue;

        if (use->is_required)
            xsd_faults_add(&validation->faults, FAULT_MISSING_ATTRIBUTE, node, use->place,
                           "the attribute %s is missing", use->name->local);
        else
            node->attributes = HEAP_NEW(struct xsd_node, use->name, node->scope, node,
                                        node->attributes, .is_attribute = true, .is_default = true);
    }

    XSD_NODE_EACH (attribute, node->attributes)
        assess_attribute(validation, attribute);
}

static bool has_text(const struct xsd_node *node, bool counts_space)
{
    if (node->text.length && (counts_space || !text_is_blank(node->text)))
        return true;

    XSD_NODE_EACH (child, node->children) {
        if (child->tail.length && !text_is_blank(child->tail))
            return true;
    }
    return false;
}

static struct place rule_of(const struct xsd_node *node)
{
    return node->declaration && !node->type->place.file ? node->declaration->place
                                                        : node->type->place;
}

static void report_unexpected(struct validation *validation, struct xsd_node *child,
                              struct xsd_state *state)
{
    const struct name *name = child->name;
    bool is_known = xsd_content_find(child->parent->type->particle, name);
    bool lacks_namespace = !is_known && !*name->uri && *child->parent->name->uri;

    /* The namespace is named where it may be the mistake. */
    xsd_faults_add(&validation->faults, FAULT_UNEXPECTED_ELEMENT, child, rule_of(child->parent),
                   "the element %s%s is not allowed here; expected %s",
                   is_known ? name->local : name_display(name->expanded),
                   lacks_namespace ? " (in no namespace)" : "", xsd_content_expected(state));
}

static void assess_children(struct validation *validation, struct xsd_node *node)
{
    struct xsd_state *state = xsd_content_start(node->type);

    XSD_NODE_EACH (child, node->children) {
        const struct xsd_move *move = state ? xsd_content_move(state, child->name) : NULL;

        if (move) {
            assess(validation, child, move->element,
                   move->element ? PROCESS_STRICT : move->wildcard->processing);
        } else {
            if (state)
                report_unexpected(validation, child, state);
            assess(validation, child, xsd_content_find(node->type->particle, child->name),
                   PROCESS_SKIP);
        }
        state = move ? move->next : NULL;
    }

    if (state && !xsd_content_may_end(state))
        xsd_faults_add(&validation->faults, FAULT_MISSING_ELEMENT, node, rule_of(node),
                       "an element is missing at the end; expected %s",
                       xsd_content_expected(state));
}

static void assess_content(struct validation *validation, struct xsd_node *node)
{
    const struct xsd_element *declaration = node->declaration;
    const struct xsd_type *type = node->type;
    bool is_fixed = declaration && declaration->is_fixed;

    if (node->children || type->particle)
        assess_children(validation, node);

    if (type->simple && !node->children) {
        check_value(validation, node, type->simple, declaration ? &declaration->preset : NULL,
                    is_fixed, declaration ? declaration->place : type->place);
        return;
    }

    node->value = NULL;
    if (!type->simple && !type->is_mixed && has_text(node, !type->particle && !node->children))
        xsd_faults_add(&validation->faults, FAULT_TEXT, node, rule_of(node),
                       "text is not allowed here");
    else if (is_fixed && type->is_mixed &&
             (node->children ||
              (node->text.length && !text_equal(node->text, declaration->preset.text))))
        xsd_faults_add(&validation->faults, FAULT_FIXED, node, declaration->place,
                       "the content must be '%.*s'", TEXT_ARG(declaration->preset.text));
}

static void skip(struct xsd_node *root)
{
    for (struct xsd_node *node = root; node; node = xsd_node_following(node, root)) {
        node->type = NULL;
        node->declaration = NULL;
        node->value = NULL;
        XSD_NODE_EACH (attribute, node->attributes)
            attribute->value = NULL;
    }
}

static void apply_xsi_type(struct validation *validation, struct xsd_node *node,
                           struct xsd_node *attribute)
{
    const struct xsd_element *declaration = node->declaration;
    const struct xsd_type *type = NULL;
    const struct name *name;

    if (!scope_resolve(node->scope, attribute->text, scope_lookup(node->scope, NO_NAME), &name))
        type = table_get(&validation->schema->types, name_key(name));

    if (type && (!declaration || xsd_element_allows_type(declaration, type)))
        node->type = type;
    else
        xsd_faults_add(&validation->faults, FAULT_XSI_TYPE, attribute,
                       declaration ? declaration->place : NO_PLACE, "the type '%.*s' %s",
                       TEXT_ARG(attribute->text), type ? "is not allowed here" : "is not defined");
}

static void apply_xsi_nil(struct validation *validation, struct xsd_node *node,
                          const struct xsd_node *attribute)
{
    const char *problem = NULL;
    struct value flag;

    if (atomic_parse(attribute->text, TYPE_BOOLEAN, NULL, &flag))
        problem = "xsi:nil is true or false";
    else if (!node->declaration->is_nillable)
        problem = "the element is not nillable";
    else if (flag.integer && (node->children || node->text.length))
        problem = "a nil element must be empty";
    else if (flag.integer && node->declaration->is_fixed)
        problem = "an element with a fixed value cannot be nil";
    else
        node->is_nil = flag.integer;

    if (problem)
        xsd_faults_add(&validation->faults, FAULT_NIL, node, node->declaration->place, "%s",
                       problem);
}

static void find_type(struct validation *validation, struct xsd_node *node)
{
    node->type = node->declaration ? node->declaration->type : NULL;
    node->is_nil = false;

    XSD_NODE_EACH (attribute, node->attributes) {
        if (name_is(attribute->name, URI_XSI, "type"))
            apply_xsi_type(validation, node, attribute);
        else if (name_is(attribute->name, URI_XSI, "nil") && node->declaration)
            apply_xsi_nil(validation, node, attribute);
    }
}

/* `processing` says what to do without a declaration. */
static void assess(struct validation *validation, struct xsd_node *node,
                   const struct xsd_element *declaration, enum xsd_processing processing)
{
    if (!declaration && processing == PROCESS_SKIP) {
        skip(node);
        return;
    }

    stack_check();
    if (!declaration)
        declaration = table_get(&validation->schema->elements, name_key(node->name));
    node->declaration = declaration;
    find_type(validation, node);

    if (!node->type && processing == PROCESS_STRICT)
        xsd_faults_add(&validation->faults, FAULT_UNDECLARED, node, NO_PLACE,
                       "the schema declares no element %s", name_display(node->name->expanded));
    if (!node->type)
        node->type = validation->schema->any_type;

    if (declaration && declaration->is_abstract)
        xsd_faults_add(&validation->faults, FAULT_ABSTRACT, node, declaration->place,
                       "the element is abstract: one of its substitution group must stand here");
    else if (node->type->is_abstract)
        xsd_faults_add(&validation->faults, FAULT_ABSTRACT, node, node->type->place,
                       "the type %s is abstract: xsi:type must name one derived from it",
                       xsd_type_label(node->type));

    assess_attributes(validation, node);
    if (node->is_nil)
        node->value = NULL;
    else
        assess_content(validation, node);

    for (size_t i = 0; declaration && i < declaration->identities.count; i++)
        xsd_identity_check(node, declaration->identities.items[i], &validation->faults);
}

struct xsd_faults xsd_validate(const struct xsd_schema *schema, struct xsd_node *root)
{
    struct validation validation = {schema, root, .ids = HEAP_TABLE};

    assess(&validation, root, NULL, PROCESS_STRICT);
    check_references(&validation);
    return validation.faults;
}
