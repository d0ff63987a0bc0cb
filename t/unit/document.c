/* Parsing documents into trees: content, places, entities and their limits. */
#include <fnmatch.h>
#include <stdlib.h>
#include <unistd.h>

#include "../tap.h"
#include "base/outfile.h"
#include "base/path.h"
#include "base/uri.h"
#include "xdm/document.h"
#include "xdm/stack.h"

static struct diag diag;

static struct value parse(const char *xml)
{
    return document_parse(&(struct xml_source){.text = text_of(xml), .name = "in", .places = true},
                          &diag);
}

/* `reason` is a pattern, since a newer libxml2 reaches limits of its own before ours. */
static void check_refused(const char *xml, const char *reason, const char *title)
{
    const char *pattern = heap_printf("*@(%s)*", reason);

    if (!tap_check(value_is_empty(parse(xml)) && fnmatch(pattern, diag.message, FNM_EXTMATCH) == 0,
                   "%s", title))
        diag_print(&diag);
}

static void test_content(void)
{
    struct value root = node_first_element(
        parse("<a xmlns='u' x='1&amp;'>t<![CDATA[<]]><b>u</b><!--c--><?p d?>v</a>"));
    struct value b = node_first_element(root);

    tap_text(node_string(root), "t<uv", "an element's string value is its descendants' text");
    tap_text(node_attribute_text(root, "x"), "1&", "references in attributes are expanded");
    tap_text(node_string(node_previous_sibling(b)), "t<",
             "a CDATA section joins the text before it");
    tap_text(text_of(node_name(b)->uri), "u", "the default namespace is inherited");
    tap_check(value_is_empty(node_previous_sibling(node_first_child(root))),
              "an attribute is no sibling");
}

static void test_places(void)
{
    struct value b = node_first_element(
        node_first_element(parse("<a>\n  <b xmlns:p='u'\n     x = \"1\"\n  /></a>")));
    struct node_position element = node_position(b);
    struct node_position attribute = node_position(node_first_attribute(b));

    tap_check(element.line == 2 && element.column == 3, "an element stands where its tag starts");
    tap_check(attribute.line == 3 && attribute.column == 11, "an attribute where its value does");

    parse("<a>\n<b></a>");
    tap_check(diag.line == 2, "a mistake is reported at its line");
}

static bool strips_all(const struct name *element UNUSED, void *user UNUSED)
{
    return true;
}

static void test_stripping(void)
{
    struct value document = parse("<a> <b xml:space='preserve'> <c>  </c></b> <d>x</d> </a>");

    tap_text(node_string(document_strip(document, strips_all, NULL, false)), "   x",
             "xml:space keeps white space from being stripped");
    tap_text(node_string(document), "     x ", "and the original is left alone");
}

static void test_limits(void)
{
    struct buffer xml = HEAP_BUFFER;

    buffer_add_string(&xml, "<!DOCTYPE a [<!ENTITY e0 'x'>");
    for (int i = 1; i < 40; i++)
        buffer_printf(&xml, "<!ENTITY e%d '&e%d;&e%d;'>", i, i - 1, i - 1);
    const char *subset = buffer_string(&xml);

    tap_check(node_string(parse(heap_printf("%s]><a>&e10;</a>", subset))).length == 1024,
              "entities expand");
    check_refused(heap_printf("%s]><a>&e39;</a>", subset), "expand to|entity nesting",
                  "an entity bomb is refused");
    check_refused(heap_printf("%s]><a b='&e39;'/>", subset), "expand to|entity nesting",
                  "also in an attribute");

    xml = HEAP_BUFFER;
    buffer_add_string(&xml, "<!DOCTYPE a [<!ENTITY unused \"<b");
    for (int i = 0; i < 100000; i++)
        buffer_printf(&xml, " c%d='>'", i);
    buffer_add_string(&xml, "/>\">]><a/>");
    check_refused(buffer_string(&xml), "10,000 attributes",
                  "a huge tag in an entity is refused before it is parsed");

    xml = HEAP_BUFFER;
    for (int i = 0; i < 100000; i++)
        buffer_add_string(&xml, "<a>");
    check_refused(buffer_string(&xml), "deep|depth", "deep nesting is refused");
}

static void test_external_entities(void)
{
    char folder[] = "/tmp/xtc é%#-XXXXXX";
    const char *path = heap_adopt(path_join(mkdtemp(folder), "part one.xml"));
    const char *outside = heap_printf("<!DOCTYPE a [<!ENTITY e SYSTEM '%s'>]><a>&e;</a>",
                                      heap_adopt(uri_from_path(path)));
    struct xml_source beside = {
        .text = TEXT("<!DOCTYPE a [<!ENTITY e SYSTEM 'part%20one.xml'>]><a xmlns='u'>&e;</a>"),
        .uri = heap_adopt(uri_from_path(heap_printf("%s/main.xml", folder))),
    };

    outfile_write(path, TEXT("<b>part</b>"), &diag);
    struct value document = document_parse(&beside, &diag);
    if (tap_check(value_is_node(document), "an entity beside its document is read")) {
        struct value b = node_first_element(node_first_element(document));

        tap_text(text_of(node_name(b)->uri), "u", "in the namespace of its place");
        tap_check(strstr(node_base_uri(b), "part%20one.xml"), "with a base URI of its own");
    }

    check_refused(outside, "--allow-read", "data may not read an entity elsewhere");
    unlink(path);
    check_refused(outside, "cannot read", "a missing entity is not dropped");
    check_refused("<!DOCTYPE a [<!ENTITY % p ''>%p;]><a>&nbsp;</a>", "nbsp",
                  "nor is an undefined one");
    rmdir(folder);
}

/* Whether a file gives the same tree, or the same mistake, when two threads parse it. */
static bool parses_alike_in_halves(struct text xml)
{
    char path[] = "/tmp/xtc-halves-XXXXXX";
    struct input input;
    struct diag own = {0};

    close(mkstemp(path));
    outfile_write(path, xml, &diag);
    input_open(&input, path, &diag);
    unlink(path);

    struct xml_source source = {.input = &input};
    const struct tree *halves = document_parse(&source, &own).tree;
    const struct tree *whole = document_parse(&(struct xml_source){.text = xml}, &diag).tree;
    input_close(&input);

    if (!halves || !whole)
        return halves == whole && own.line == diag.line && own.column == diag.column;

    bool same = halves->count == whole->count;
    for (uint32_t i = 0; same && i < whole->count; i++) {
        struct value one = tree_node(halves, i);
        struct value other = tree_node(whole, i);

        same = node_stored(one)->code == node_stored(other)->code &&
               node_stored(one)->parent == node_stored(other)->parent &&
               tree_skip(halves->nodes, i) == tree_skip(whole->nodes, i) &&
               node_scope(one) == node_scope(other) &&
               text_equal(node_string(one), node_string(other));
    }
    return same;
}

static void test_halves(void)
{
    static const char *const cases[][4] = {
        {"plain records", "<a><b x='1'>", "<c y='2'>t<d/></c>\n", "</b>u<e/></a><!--z-->"},
        {"namespaces", "<a xmlns='u'><p:b xmlns:p='v'>", "<p:c><d xmlns=''>t</d></p:c>",
         "</p:b></a>"},
        {"tags in comments", "<a>", "<!-- <b> --><![CDATA[<c>]]><?p <d>?><e/>", "</a>"},
        {"misleading attributes", "<a><a xmlns:p='u' x='/>'>", "<b y='>'/>", "</a></a>"},
        {"a DTD", "<!DOCTYPE a [<!ATTLIST b x CDATA 'y'>]><a>", "<b/>", "</a>"},
        {"entities and element content",
         "<!--c--><?p?><!DOCTYPE a [<!-- ' --><!ENTITY e '><c>]></c>'><!ELEMENT a (b*)>]><a>",
         "<b>&e;</b>\n", "</a>"},
        {"ISO-2022-JP", "<?xml version='1.0' encoding='ISO-2022-JP'?><a>",
         "<b>\x1B$B<a>!\x1B(B</b>", "</a>"},
        {"Latin-1", "<?xml version='1.0' encoding='ISO-8859-1'?><a>", "<b>\xC3\xA9</b>", "</a>"},
        {"a late mistake", "<a>", "<b/>\n", "<c></a>"},
        {"an early mistake", "<a>&", "<b/>\n", "</a>"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buffer xml = HEAP_BUFFER;

        for (buffer_add_string(&xml, cases[i][1]); xml.length < 600000;)
            buffer_add_string(&xml, cases[i][2]);
        buffer_add_string(&xml, cases[i][3]);
        tap_check(parses_alike_in_halves(buffer_text(&xml)), "a large file with %s", cases[i][0]);
    }
}

static int run(void *unused UNUSED)
{
    test_content();
    test_places();
    test_stripping();
    test_limits();
    test_external_entities();
    test_halves();
    return tap_finish();
}

int main(void)
{
    stack_run(STACK_DEFAULT_MEGABYTES, run, NULL);
}
