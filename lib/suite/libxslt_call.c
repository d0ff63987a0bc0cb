/*
 * XSLT 1.0 starts only at the root, so a driver imports the module and has a rule for each kind of
 * call, in a mode of its own. The rule gets our values from a function, by number: first the
 * context, then the template's parameters, then the global ones.
 */
#include "suite/libxslt_call.h"

#include <libxml/xpathInternals.h>
#include <libxslt/documents.h>
#include <libxslt/extensions.h>
#include <libxslt/imports.h>

#include "base/dynamic.h"
#include "suite/content.h"
#include "suite/libxslt.h"
#include "suite/libxslt_tree.h"
#include "xdm/atomic.h"
#include "xml/write.h"

struct libxslt_module {
    const char *uri;
    struct table rules;                /* their bodies; each one's mode has its index */
    struct libxslt_stylesheet *driver; /* NULL when a rule is newer */
};

struct copied_tree {
    const struct tree *tree;
    xmlDoc *document;
    xmlNode **nodes; /* found once libxslt has stripped white space */
};

struct handover {
    LIST(struct value) values;
    struct table trees; /* of copied_tree, by the serial of the original */
};

struct libxslt_module *libxslt_module_new(const char *uri)
{
    return HEAP_NEW(struct libxslt_module, uri, HEAP_TABLE);
}

static void write_name(struct xml_writer *xml, const char *attribute, const struct name *name)
{
    if (!name)
        return;

    if (name->uri[0])
        xml_write_attribute(xml, "xmlns:n", name->uri);
    xml_write_attribute_format(xml, attribute, "%s%s", name->uri[0] ? "n:" : "", name->local);
}

static struct text rule_body(const struct xslt_invocation *invocation)
{
    struct buffer body = HEAP_BUFFER;
    struct xml_writer *xml = xml_writer_to_buffer(&body, 0);
    bool applies = invocation->entry == XSLT_APPLY_TEMPLATES;

    xml_write_start(xml, "result");
    xml_write_start(xml, applies ? "xsl:apply-templates" : "xsl:for-each");
    xml_write_attribute(xml, "select", "xtc-value(0)");
    if (!applies)
        xml_write_start(xml, "xsl:call-template");
    write_name(xml, applies ? "mode" : "name", invocation->name);

    for (size_t i = 0; i < invocation->parameters.count; i++) {
        xml_write_start(xml, "xsl:with-param");
        write_name(xml, "name", invocation->parameters.items[i].name);
        xml_write_attribute_format(xml, "select", "xtc-value(%zu)", i + 1);
        xml_write_end(xml);
    }

    xml_writer_finish(xml);
    return buffer_text(&body);
}

static const struct name *mode_of_rule(size_t index)
{
    return name_of(NO_NAME, NO_NAME, heap_printf("xtc-call-%zu", index));
}

static const struct name *enter_rule(struct libxslt_module *module,
                                     const struct xslt_invocation *invocation)
{
    size_t count = module->rules.count;
    const struct table_entry *entry = table_enter(&module->rules, rule_body(invocation));

    if (module->rules.count != count)
        module->driver = NULL;
    return mode_of_rule((size_t)(entry - module->rules.items));
}

void libxslt_module_expect(struct libxslt_module *module, const struct xslt_invocation *invocation)
{
    enter_rule(module, invocation);
}

void libxslt_module_compile(struct libxslt_module *module)
{
    if (module->driver)
        return;

    struct buffer text = HEAP_BUFFER;
    struct xml_writer *xml = xml_writer_to_buffer(&text, 0);

    xml_write_start(xml, "xsl:stylesheet");
    xml_write_attribute(xml, "xmlns:xsl", URI_XSLT);
    xml_write_attribute(xml, "version", "1.0");
    xml_write_start(xml, "xsl:import");
    xml_write_attribute(xml, "href", module->uri);
    xml_write_end(xml);
    xml_write_raw(xml, TEXT("<xsl:output method='xml'/>"));

    for (size_t i = 0; i < module->rules.count; i++) {
        xml_write_start(xml, "xsl:template");
        xml_write_attribute(xml, "match", "/");
        write_name(xml, "mode", mode_of_rule(i));
        xml_write_raw(xml, module->rules.items[i].key);
        xml_write_end(xml);
    }

    xml_writer_finish(xml);
    module->driver = libxslt_compile("file:///the-test", buffer_text(&text));
}

static struct copied_tree *copy_of(struct handover *handover, const struct tree *tree)
{
    struct text key = {(const char *)&tree->serial, sizeof(tree->serial)};
    struct table_entry *entry = table_enter(&handover->trees, key);

    if (!entry->value)
        entry->value = HEAP_NEW(struct copied_tree, tree);
    return entry->value;
}

static bool is_node_set(struct value value)
{
    VALUE_EACH (item, value) {
        if (!value_is_node(item) || node_kind(item) == NODE_NAMESPACE)
            return false;
    }
    return true;
}

/* Returns the value's number. */
static size_t hand_over(struct handover *handover, const struct name *name, struct value value)
{
    if (is_node_set(value)) {
        VALUE_EACH (node, value)
            copy_of(handover, node.tree);
    } else if (!name) {
        libxslt_refuse("in XSLT 1.0 the context is made of nodes, but this is %s",
                       value_describe(value));
    } else if (!type_is_textual(value.type) && !type_is_numeric(value.type) &&
               value.type != TYPE_BOOLEAN) {
        libxslt_refuse("in XSLT 1.0 a parameter is a string, a number, a boolean or nodes, but $%s "
                       "is %s",
                       name_display(name), value_describe(value));
    }

    HEAP_ADD(handover->values, value);
    return handover->values.count - 1;
}

static xmlXPathObject *to_object(struct handover *handover, struct value value)
{
    if (value.type == TYPE_BOOLEAN)
        return xmlXPathNewBoolean(value.integer != 0);
    if (type_is_numeric(value.type))
        return xmlXPathNewFloat(number_to_double(value));
    if (type_is_textual(value.type))
        return xmlXPathNewCString(heap_string(value_text(value)));

    xmlXPathObject *set = xmlXPathNewNodeSet(NULL);
    struct value distinct = nodes_sort(value);

    VALUE_EACH (node, distinct) {
        struct copied_tree *copy = copy_of(handover, node.tree);

        if (!copy->nodes)
            copy->nodes = libxml_nodes_by_index(copy->document, copy->tree);
        if (set && copy->nodes[node.size])
            xmlXPathNodeSetAddUnique(set->nodesetval, copy->nodes[node.size]);
    }
    return set;
}

static void give_value(xmlXPathParserContext *parser, int count)
{
    struct handover *handover = DYNAMIC(xsltXPathGetTransformContext)(parser)->_private;
    double number = count == 1 ? xmlXPathPopNumber(parser) : -1;

    if (number >= 0 && number < (double)handover->values.count)
        valuePush(parser, to_object(handover, handover->values.items[(size_t)number]));
    else
        xmlXPathErr(parser, XPATH_INVALID_OPERAND);
}

static bool declares_parameter(xsltStylesheet *stylesheet, const struct name *name)
{
    for (; stylesheet; stylesheet = DYNAMIC(xsltNextImport)(stylesheet)) {
        for (const xsltStackElem *global = stylesheet->variables; global; global = global->next) {
            const char *uri = global->nameURI ? (const char *)global->nameURI : "";

            if (strcmp((const char *)global->name, name->local) == 0 && strcmp(uri, name->uri) == 0)
                return true;
        }
    }
    return false;
}

static struct libxslt_arguments hand_over_all(struct handover *handover,
                                              const struct libxslt_module *module,
                                              const struct xslt_invocation *invocation,
                                              const struct xslt_settings *settings)
{
    struct libxslt_arguments globals = {0};
    struct value context = invocation->selection;

    hand_over(handover, NULL,
              value_is_empty(context) && invocation->entry == XSLT_CALL_TEMPLATE
                  ? content_wrap(VALUE_EMPTY, module->uri)
                  : context);

    LIST_EACH (parameter, invocation->parameters) {
        if (parameter->tunnel)
            libxslt_refuse("XSLT 1.0 has no tunnel parameters");
        hand_over(handover, parameter->name, parameter->value);
    }

    LIST_EACH (parameter, settings->parameters) {
        if (!declares_parameter(module->driver->compiled, parameter->name))
            continue;

        size_t number = hand_over(handover, parameter->name, parameter->value);
        HEAP_ADD(globals, (struct libxslt_argument){parameter->name,
                                                    heap_printf("xtc-value(%zu)", number), true});
    }
    return globals;
}

/* The copy of the first tree is the source. libxslt owns all the copies. */
static void start_run(struct libxslt_run *run, const struct libxslt_module *module,
                      struct handover *handover, const struct xslt_handlers *handlers)
{
    if (!handover->trees.count)
        libxslt_start(run, module->driver, tree_to_libxml(NULL), handlers);

    TABLE_EACH (entry, handover->trees) {
        struct copied_tree *copy = entry->value;

        copy->document = tree_to_libxml(copy->tree);
        if (entry == handover->trees.items)
            libxslt_start(run, module->driver, copy->document, handlers);
        else
            DYNAMIC(xsltNewDocument)(run->context, copy->document);
    }

    run->context->_private = handover;
    xmlXPathRegisterFunc(run->context->xpathCtxt, (const xmlChar *)"xtc-value", give_value);
}

struct value libxslt_module_call(struct libxslt_module *module,
                                 const struct xslt_invocation *invocation,
                                 const struct xslt_settings *settings)
{
    struct handover handover = {.trees = HEAP_TABLE};
    struct value result = VALUE_EMPTY;
    struct libxslt_run run;

    if (invocation->entry == XSLT_CALL_FUNCTION)
        libxslt_refuse("XSLT 1.0 has no functions to call");

    const struct name *mode = enter_rule(module, invocation);
    libxslt_module_compile(module);
    struct libxslt_arguments globals = hand_over_all(&handover, module, invocation, settings);

    start_run(&run, module, &handover, &settings->handlers);
    libxslt_apply(&run, mode, globals, settings->base_output_uri);
    if (run.result && xmlDocGetRootElement(run.result))
        result = content_from_libxml(xmlDocGetRootElement(run.result));
    libxslt_finish(&run);
    return result;
}
