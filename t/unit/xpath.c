/* The XPath compiler: each expression means the same with rewrites on and off. */
#include <stdio.h>

#include "../tap.h"
#include "xdm/document.h"
#include "xdm/stack.h"
#include "xpath/expr.h"
#include "xpath/xpath.h"

enum {
    RANDOM_EXPRESSIONS = 1500
};

struct attempt {
    const char *expression;
    struct value item;
    bool compatible;
    struct buffer shown;
};

static void evaluate(void *argument)
{
    struct attempt *attempt = argument;
    struct statics *statics = statics_new();

    statics->compatible = attempt->compatible;
    const struct xpath *xpath = xpath_compile(text_of(attempt->expression), statics, NULL, 0);

    VALUE_EACH (item, xpath_evaluate(xpath, run_new(), attempt->item, NULL)) {
        if (attempt->shown.length)
            buffer_add_char(&attempt->shown, ' ');
        if (value_is_node(item))
            buffer_printf(&attempt->shown, "#%u", item.size);
        else
            buffer_add(&attempt->shown, item_string(item));
    }
}

/* The items, with nodes as their indexes; or the code of the error. */
static const char *outcome(const char *expression, struct value item, bool compatible,
                           bool rewrites)
{
    struct attempt attempt = {expression, item, compatible, HEAP_BUFFER};

    expr_rewrites = rewrites;
    const struct error *error = error_catch(evaluate, &attempt);
    return error ? error_code_text(error) : buffer_string(&attempt.shown);
}

static struct value parse(struct text xml)
{
    struct diag diag = {0};

    return document_parse(&(struct xml_source){.text = xml}, &diag);
}

static void check_cases(const char *const cases[][2], size_t count, bool compatible)
{
    /* Indexes: r 1, a 2, @x 3, b 4, "1" 5, a 6, @x 7, b 8, "2" 9, b 10, "3" 11. */
    struct value document =
        parse(TEXT("<r><a x='1'><b>1</b></a><a x='02'><b>2</b><b>3</b></a></r>"));

    for (size_t i = 0; i < count; i++) {
        const char *plain = outcome(cases[i][0], document, compatible, false);
        const char *rewritten = outcome(cases[i][0], document, compatible, true);

        tap_text(text_of(strcmp(plain, cases[i][1]) != 0 ? plain : rewritten), cases[i][1],
                 cases[i][0]);
    }
}

static void test_language(void)
{
    static const char *const cases[][2] = {
        {"1 + 2 * 3 - -4 idiv 3", "8"},
        {"9223372036854775807 + 1", "9223372036854775808"},
        {"div div div", ""},
        {"(: a (: b :) :) 'it''s'", "it's"},
        {"//b[1]", "#4 #8"},
        {"(//b)[last()]", "#10"},
        {"(//b)[last()]/ancestor::*", "#1 #6"},
        {"(//b)[last()]/ancestor::*[1]", "#6"},
        {"//a[@x = 2], //a[@x = '2']", "#6"},
        {"//b except //a[1]/*", "#8 #10"},
        {"//a/(node()|@*)", "#3 #4 #7 #8 #10"},
        {"(1 to 9)[position() gt 7.5]", "8 9"},
        {"(1 to 9)[2.5], ()[1 div 0]", ""},
        {"count(1 to 4000000000), 3999999999 = 1 to 4000000000", "4000000000 true"},
        {"let $unused := 1 div 0 return 2", "2"},
        {"for $i in () return 1 div 0", ""},
        {"for $i in (1, 2) return for $j in (3, 4) return $i * 10 + $j", "13 14 23 24"},
        {"(for $i in (1, 2) return function($j) { $i + $j }) ! .(10)", "11 12"},
        {"concat(?, '-', ?)('a', 'b') => upper-case()", "A-B"},
        {"let $m := map { 'a': [5, 6] } return map { $m?a?2: 1 }?6", "1"},
        {"string-length#1 instance of function(xs:string) as xs:decimal", "true"},
        {"let $s := fold-left(1 to 300, (), function($s, $i) { $i, $s }), $t := (0, $s), $u := "
         "(-1, $s) "
         "return ($t[1], $u[1], $t[2], $u[last()], count($s))",
         "0 -1 300 1 300"},
        {"1 = 2 = 3", "XPST0003"},
        {"nosuch(1,", "XPST0003"},
        {"nosuch(1)", "XPST0017"},
        {"$nosuch", "XPST0008"},
        {"1/a", "XPTY0019"},
        {"//a/(@x, 1)", "XPTY0018"},
        {"//b + 1", "XPTY0004"},
    };
    static const char *const compatible[][2] = {
        {"//b + 1", "2"},
        {"'10' > '9'", "true"},
        {"//nosuch = false()", "true"},
        {"concat(//b, 1 div 0)", "1INF"},
    };

    check_cases(cases, COUNT_OF(cases), false);
    check_cases(compatible, COUNT_OF(compatible), true);
}

static void test_nesting(void)
{
    struct buffer expression = HEAP_BUFFER;

    buffer_add_repeated(&expression, '(', 100000);
    tap_text(text_of(outcome(buffer_string(&expression), VALUE_EMPTY, false, true)), "XPDY0130",
             "deep nesting is refused");
    tap_text(text_of(outcome("let $f := function($f) { 1 + $f($f) } return $f($f)", VALUE_EMPTY,
                             false, true)),
             "XPDY0130", "and so is endless recursion");
}

static size_t pick(size_t count)
{
    static uint64_t seed = 20270102;

    seed = seed * 16807 % 2147483647;
    return seed % count;
}

#define PICK(array) ((array)[pick(COUNT_OF(array))])

/* Expands a form: N stands for nodes, S for a step, P for a predicate and V for any value. */
static void generate(struct buffer *out, const char *form, int depth)
{
    static const char *const steps[] = {
        "a",
        "b",
        "*",
        "..",
        "node()",
        "@k",
        "descendant::a",
        "ancestor-or-self::*",
        "self::a",
        "preceding-sibling::a",
        "following-sibling::*",
        "(@*|node())",
        "(a|b)",
        "*[P]",
        "a[P][P]",
        "preceding-sibling::*[P]",
        "ancestor::*[P]",
        "following::b",
        "preceding::a[P]",
        "following-sibling::a[P][P]",
        "following-sibling::b",
        "following::a[P]",
        "(preceding-sibling::a)",
        "preceding::b",
        "preceding-sibling::*[P][1]",
    };
    static const char *const nodes[] = {
        "S",
        "$x",
        "/r/*",
        "//a",
        "$all",
        "$x/S",
        "N/S",
        "$all//b[P]",
        "//a[@k = $x/@k][1]",
        "$all//*[P][@k = $x/@k][last()]",
        "../../*[P]",
        "root($x)/r/a[P]",
        "$x/ancestor::r/*[P][P]",
        "(N)//a[P]",
        "(N)[P]",
        "$all[P]",
        "//b[P]",
        "(N | N)",
        "(N except N)",
        "(N intersect N)",
        "(for $x in (N)[position() < 4] return N)",
    };
    static const char *const predicates[] = {
        "1",
        "2",
        "last()",
        "@k",
        "@k = $x/@k",
        "$x/@k = */@k",
        "@k = 3",
        "@k = ('1', '4')",
        "position() > 1",
        "position() <= count($x/*)",
        "@k = $all/@k",
        "b and @k eq $x/@k",
        "number(@k) = $x/@k",
        "count(preceding-sibling::a[@k]) = 2",
        "not(P)",
        "P or P",
        "P and P",
        "name() = name($x)",
        "@none = $x/@k",
        "(@k = $x/@k or */@k = $x/@k)",
        "*[@k = $x/@k]",
        "preceding-sibling::b[1] is $x",
        "count($x/*)",
        "position() = (1, 3)",
        "position() = 2 to count($x/*)",
        "position() > count($x/*) and position() < 6",
        "position() <= 3 and position() != last()",
        "@k = preceding-sibling::a/@k",
        "following-sibling::*[P]/* /@k = @k",
        "@k = preceding::*/@k",
        "@k = following::a/@k",
        "(some $y in $all satisfies $y/@k = @k and $y/b)",
        "N",
    };
    static const char *const values[] = {
        "N",
        "count(N)",
        "exists(N)",
        "sum(N/@k)",
        "N/@k = N/@k",
        "count(preceding::a)",
        "sum(preceding::*/@k)",
        "count((preceding::* | .)/S)",
        "(for $n in 30 to 40 return count($all[position() le $n]/S/S))",
        "(for $n in 30 to 40 return avg(subsequence($all/@k, 1, $n)/../S[P]/@k))",
        "count(N | N)",
        "count(../preceding-sibling::*[P])",
        "let $nodes := N return ($nodes, .)",
        "count(preceding-sibling::*[P])",
        "count(preceding::*[@k > count(1 to 2)])",
        "index-of($keys, string(@k))",
        "count(following-sibling::*[@k > 2])",
        "(let $x := head(N) return $x ! (V))",
    };

    for (; *form; form++) {
        /* Deep down, only the first forms are taken, which hold no others. */
        size_t choice = pick(1000);

        if (*form == 'S')
            generate(out, steps[choice % (depth > 3 ? 13 : COUNT_OF(steps))], depth + 1);
        else if (*form == 'N')
            generate(out, nodes[choice % (depth > 2 ? 2 : COUNT_OF(nodes))], depth + 1);
        else if (*form == 'P')
            generate(out, predicates[choice % (depth > 3 ? 8 : COUNT_OF(predicates))], depth + 1);
        else if (*form == 'V')
            generate(out, PICK(values), depth + 1);
        else
            buffer_add_char(out, *form);
    }
}

static void add_random_element(struct buffer *xml, int depth)
{
    char name = pick(3) ? 'a' : 'b';

    buffer_printf(xml, pick(4) ? "<%c k='%zu'>" : "<%c>", name, pick(6));
    for (size_t children = depth < 2 ? pick(3) : 0; children > 0; children--)
        add_random_element(xml, depth + 1);
    buffer_printf(xml, "</%c>%s", name, pick(4) ? "" : "t");
}

static void test_rewrites(void)
{
    struct buffer xml = HEAP_BUFFER;
    int differences = 0;
    int errors = 0;

    buffer_add_string(&xml, "<r>");
    for (int i = 0; i < 14; i++)
        add_random_element(&xml, 0);
    buffer_add_string(&xml, "</r>");
    struct value document = parse(buffer_text(&xml));

    for (int i = 0; i < RANDOM_EXPRESSIONS; i++) {
        struct buffer text = HEAP_BUFFER;

        generate(&text,
                 "let $all := //*, $keys := data(//@k) return for $x in /r/* return $x ! (V)", -1);
        const char *plain = outcome(buffer_string(&text), document, i % 2, false);

        errors += plain[0] == 'X' || plain[0] == 'F';
        if (strcmp(plain, outcome(text.data, document, i % 2, true)) != 0 && !differences++)
            printf("# differs: %s\n", text.data);
    }

    tap_check(!differences, "rewrites keep the meaning of random expressions");
    tap_check(!errors, "none of which is an error");
}

static int run(void *unused UNUSED)
{
    test_language();
    test_nesting();
    test_rewrites();
    return tap_finish();
}

int main(void)
{
    stack_run(16, run, NULL);
}
