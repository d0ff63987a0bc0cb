/* The validator's verdicts, and covering arrays. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "../tap.h"
#include "instance/covering.h"
#include "instance/random.h"
#include "xdm/document.h"
#include "xdm/stack.h"
#include "xsd/validate.h"

#define TYPED(type) "<element name='r' type='" type "'/>"
#define RESTRICTED(base, facets)                                                                   \
    "<element name='r'><simpleType><restriction base='" base "'>" facets                           \
    "</restriction></simpleType></element>"
#define PATTERN(pattern) RESTRICTED("string", "<pattern value='" pattern "'/>")
#define COMPLEX(content, constraints)                                                              \
    "<element name='r'><complexType>" content "</complexType>" constraints "</element>"
#define A_AND_B(type)                                                                              \
    "<sequence><element name='a' type='" type "' minOccurs='0' maxOccurs='9'/>"                    \
    "<element name='b' type='" type "' minOccurs='0'/></sequence>"
#define KEY "<key name='k'><selector xpath='a'/><field xpath='.'/></key>"
#define KEYREF "<keyref name='f' refer='t:k'><selector xpath='b'/><field xpath='.'/></keyref>"
#define DERIVED(block)                                                                             \
    "<element name='r' type='t:B' block='" block "'/><complexType name='B'/>"                      \
    "<complexType name='D'><complexContent><extension base='t:B'/></complexContent></complexType>"

/* `valid` and `invalid` are what follows `<t:r`. */
static const struct {
    const char *title;
    const char *schema;
    const char *valid;
    const char *invalid;
} cases[] = {
    /* libxml2 gets these wrong. */
    {"a dangling IDREF",
     COMPLEX("<attribute name='id' type='ID'/><attribute name='to' type='IDREF'/>", ""),
     " id='a' to='a'>", " id='a' to='b'>"},
    {"base64", TYPED("base64Binary"), ">QUJD", ">!!!!"},
    {"an exponent without digits", TYPED("double"), ">1e0", ">1e"},
    {"counted alternatives", PATTERN("[0-9]{2}|[0-9]{8}"), ">12345678", ">123456789"},
    {"overlapping classes", PATTERN("\\w*\\d"), ">a1", ">1a"},
    {"an ideograph is a letter", PATTERN("\\p{L}"), ">\xE4\xB8\xAD", ">1"},
    {"long numbers",
     RESTRICTED("integer", "<maxInclusive value='123456789012345678901234567890'/>"),
     ">123456789012345678901234567890", ">123456789012345678901234567891"},
    {"nested counts",
     COMPLEX("<sequence minOccurs='2' maxOccurs='100000'>"
             "<element name='a' minOccurs='2' maxOccurs='100000'/></sequence>",
             ""),
     "><a/><a/><a/><a/><a/>", "><a/><a/><a/>"},

    {"length counts characters", RESTRICTED("string", "<length value='1'/>"), ">\xF0\x9F\x98\x80",
     ">ab"},
    {"white space collapses", RESTRICTED("token", "<length value='3'/>"), "> a \n b ", ">ab "},
    {"digits ignore idle zeros", RESTRICTED("decimal", "<totalDigits value='3'/>"), ">0012.500",
     ">12.51"},
    {"enumerations compare values", RESTRICTED("decimal", "<enumeration value='1.0'/>"), ">+01",
     ">1.01"},
    {"equal instants", RESTRICTED("dateTime", "<enumeration value='2020-01-01T12:00:00Z'/>"),
     ">2020-01-01T13:00:00+01:00", ">2020-01-01T12:00:00"},
    {"an unknown time zone", RESTRICTED("dateTime", "<minInclusive value='2020-01-01T12:00:00Z'/>"),
     ">2020-01-02T03:00:00", ">2020-01-01T13:00:00"},
    {"months against days", RESTRICTED("duration", "<maxInclusive value='P1M'/>"), ">P27D",
     ">P30D"},
    {"no year zero", TYPED("gYear"), ">-0001", ">0000"},
    {"QNames need their prefix", TYPED("QName"), ">t:a", ">u:a"},
    {"a fixed value", "<element name='r' type='int' fixed='1'/>", ">01", ">2"},
    {"a default fills an empty element", "<element name='r' type='int' default='1'/>", ">", "> "},
    {"nil", "<element name='r' type='int' nillable='true'/>", " i:nil='true'>", " i:nil='true'>1"},
    {"not nillable", TYPED("string"), ">", " i:nil='true'>"},
    {"empty content", COMPLEX("", ""), "><!-- -->", "> "},
    {"text between elements", COMPLEX(A_AND_B("int"), ""), "> <a>1<!-- -->2</a> ", "><a>1</a>x"},
    {"an all group", COMPLEX("<all><element name='a'/><element name='b'/></all>", ""), "><b/><a/>",
     "><b/><a/><b/>"},
    {"a strict wildcard", COMPLEX("<sequence><any minOccurs='0'/></sequence>", ""), "><t:r/>",
     "><x/>"},
    {"a lax wildcard", COMPLEX("<sequence><any processContents='lax'/></sequence>", ""), "><x/>",
     "><x><t:r/></x>"},
    {"another namespace", COMPLEX("<anyAttribute namespace='##other' processContents='skip'/>", ""),
     " xml:x='1'>", " x='1'>"},
    {"xsi:type", DERIVED(""), " i:type='t:D'>", " i:type='t:E'>"},
    {"a blocked type", DERIVED("extension"), " i:type='t:B'>", " i:type='t:D'>"},
    {"keys compare values", COMPLEX(A_AND_B("decimal"), KEY), "><a>1</a><a>2</a>",
     "><a>1</a><a>1.0</a>"},
    {"a keyref", COMPLEX(A_AND_B("decimal"), KEY KEYREF), "><a>1</a><b>01</b>",
     "><a>1</a><b>2</b>"},
};

static const struct xsd_schema *read_schema(const char *content)
{
    char path[] = "/tmp/xtc-xsd.XXXXXX";
    int descriptor = mkstemp(path);
    struct diag diag = {0};

    dprintf(descriptor,
            "<schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:t='t' targetNamespace='t'>%s"
            "</schema>",
            content);
    close(descriptor);

    const struct xsd_schema *schema = xsd_schema_read(path, &diag);

    unlink(path);
    if (!schema)
        diag_print(&diag);
    return schema;
}

/* -1 for a document that is not well-formed. */
static long count_faults(const struct xsd_schema *schema, const char *middle)
{
    const char *text = heap_printf("<t:r xmlns:t='t' xmlns:i='%s'%s</t:r>", URI_XSI, middle);
    struct diag diag = {0};
    struct value document = document_parse(&(struct xml_source){.text = text_of(text)}, &diag);

    if (value_is_empty(document))
        return -1;
    return (long)xsd_validate(schema, xsd_node_from_tree(node_first_element(document))).count;
}

static bool covers_pair(struct covering covering, const uint32_t *levels, size_t left, size_t right)
{
    bool *seen = heap_alloc(levels[left] * levels[right]);
    size_t count = 0;

    for (size_t row = 0; row < covering.rows; row++) {
        const uint32_t *cells = covering.cells + row * covering.columns;

        if (cells[left] >= levels[left] || cells[right] >= levels[right])
            return false;
        count += !seen[cells[left] * levels[right] + cells[right]];
        seen[cells[left] * levels[right] + cells[right]] = true;
    }
    return count == levels[left] * levels[right];
}

static void test_coverings(void)
{
    struct random random = {1};
    uint32_t levels[20];
    bool is_covered = true;

    for (int round = 0; round < 200; round++) {
        size_t count = 2 + random_below(&random, COUNT_OF(levels) - 1);

        for (size_t i = 0; i < count; i++)
            levels[i] = 2 + random_below(&random, round % 10 ? 4 : 40);

        struct covering covering = covering_make(levels, count);

        for (size_t right = 1; right < count; right++) {
            for (size_t left = 0; left < right; left++)
                is_covered &= covers_pair(covering, levels, left, right);
        }
    }
    tap_check(is_covered, "covering arrays hold every pair");

    for (size_t i = 0; i < COUNT_OF(levels); i++)
        levels[i] = 2;
    tap_check(covering_make(levels, COUNT_OF(levels)).rows <= 14, "twenty flags take few rows");
}

static int run(UNUSED void *argument)
{
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct xsd_schema *schema = read_schema(cases[i].schema);

        tap_check(schema && count_faults(schema, cases[i].valid) == 0, "%s: valid", cases[i].title);
        tap_check(schema && count_faults(schema, cases[i].invalid) == 1, "%s: one fault",
                  cases[i].title);
    }
    test_coverings();
    return tap_finish();
}

int main(void)
{
    stack_run(STACK_DEFAULT_MEGABYTES, run, NULL);
}
