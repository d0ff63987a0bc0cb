/* The functions on strings, collations, regular expressions and URIs. */
#include "../tap.h"
#include "xpath/xpath.h"

#define UCA "'" UCA_COLLATION_URI "?"
#define HTML "'" HTML_COLLATION_URI "'"

/* An expression, and its items between bars or the code of its error. */
static const char *const cases[][2] = {
    {"substring('a😀çd', 2, 2), substring('abc', 0.49999999999999994e0, 2)", "😀ç|a"},
    {"substring('abc', -1 div 0e0), substring('abc', -1 div 0e0, 1 div 0e0)", "abc|"},
    {"let $s := string-join((1 to 200) ! 'é' ! (. || 'x')) "
     "return (string-length($s), substring($s, 399), substring($s, 100, 3))",
     "400|éx|xéx"},
    {"let $a := string-join((1 to 200) ! 'a') || 'b' || 'c', $b := concat($a, 'd'), "
     "$x := concat($b, 'x'), $y := concat($b, 'y') return ($x, $y, $b) ! substring(., 202)",
     "cdx|cdy|cd"},
    {"concat((), 1, 'a'), string-join(1 to 3, ', '), string-join(('', ''), '-')", "1a|1, 2, 3|-"},
    {"translate('añb€c', 'ñ€aab', 'nE😀z'), translate('éè', 'é', '')", "😀nEc|è"},
    {"('ab', 'ba') ! translate('abc', ., 'x')", "xc|xc"},
    {"upper-case('straße'), lower-case('ΟΔΟΣ'), upper-case('`az{'), lower-case('@AZ[')",
     "STRASSE|οδος|`AZ{|@az["},
    {"normalize-space(' a \t b\nc '), normalize-space(' ')", "a b c|"},
    {"string-to-codepoints(normalize-unicode('é', ' nfd ')), normalize-unicode('ﬁ', 'NFKC')",
     "101|769|fi"},
    {"string-to-codepoints(normalize-unicode(codepoints-to-string(769), 'FULLY-NORMALIZED'))",
     "32|769"},
    {"normalize-unicode('a', 'NFX')", "FOCH0003"},
    {"codepoints-to-string(4294967361)", "FOCH0001"},

    {"compare('a', 'B'), compare('a', 'B', " UCA "'), compare('a', 'A', " HTML ")", "1|-1|0"},
    {"compare('ä', 'z', " UCA "lang=sv'), compare('ä', 'z', " UCA "lang=de')", "1|-1"},
    {"compare('x10', 'x9', " UCA "numeric=no;numeric=yes')", "1"},
    {"compare('a', '1', " UCA "reorder=Latn,digit')", "-1"},
    {"('shifted', 'blanked') ! compare('a b', 'ab', " UCA "strength=4;alternate=' || .)", "-1|0"},
    {"compare('a', 'b', " UCA "colour=red')", "-1"},
    {"compare('a', 'b', " UCA "colour=red;fallback=no')", "FOCH0002"},
    {"compare('a', 'b', " UCA "lang=qqq;fallback=no')", "FOCH0002"},
    {"collation-key('É', " UCA "strength=1') eq collation-key('e', " UCA "strength=1')", "true"},
    {"(substring-before#3, substring-after#3, starts-with#3, ends-with#3) ! "
     ".('😀-Ré-su-mé-', '-resume', " UCA "strength=1;alternate=shifted')",
     "😀-|-|false|true"},
    {"substring-after('aBc', 'b', " HTML "), contains('É', 'é', " HTML ")", "c|false"},
    {"contains-token(('a', 'b  cd'), ' cd '), contains-token('cd', 'c')", "true|false"},

    {"replace('abc', '(a)(x)?', '[$1$2$3$10\\$]'), replace('a.b', '.', '$', 'q')", "[aa0$]bc|a$b"},
    {"replace('b', 'a', '$')", "FORX0004"},
    {"replace('b', 'a*', '')", "FORX0003"},
    {"matches('', '(')", "FORX0002"},
    {"matches('', '', 'g')", "FORX0001"},
    {"count((1 to 5000)[matches(string(.), '^' || . || '$')])", "5000"},
    {"tokenize(',a,,é,', ','), tokenize(' x  y '), tokenize('1é2', '\\p{L}')", "|a||é||x|y|1|2"},
    {"analyze-string('-ab', '((a)()(b))')/descendant::* ! (local-name() || @nr || '=' || .)",
     "non-match=-|match=ab|group1=ab|group2=a|group3=|group4=b"},
    {"deep-equal(tokenize(string-join(1 to 97, ';'), ';'), (1 to 97) ! string())", "true"},
    {"substring-after('aaaaaaaaaaaaab-', 'aab'), contains('aaa', 'aab')", "-|false"},
    {"analyze-string('ba', '(?:(a)|(b))+')//@nr", "2|1"},

    {"resolve-uri('../c d', 'http://h/a/b/'), resolve-uri('urn:x', '')", "http://h/a/c d|urn:x"},
    {"resolve-uri('c', 'a/b')", "FORG0002"},
    {"(encode-for-uri#1, iri-to-uri#1, escape-html-uri#1) ! .('é /%~')",
     "%C3%A9%20%2F%25~|%C3%A9%20/%~|%C3%A9 /%~"},
};

struct trial {
    const char *expression;
    struct text result;
};

static void evaluate(void *argument)
{
    struct trial *trial = argument;
    struct text joined = text_of(heap_printf("string-join((%s), '|')", trial->expression));
    const struct xpath *xpath = xpath_compile(joined, statics_new(), NULL, 0);

    trial->result = value_text(xpath_evaluate(xpath, run_new(), VALUE_EMPTY, NULL));
}

int main(void)
{
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct trial trial = {cases[i][0]};
        const struct error *error = error_catch(evaluate, &trial);

        tap_text(
            error ? text_of(error_code_text(error)) : trial.result, cases[i][1],
            heap_printf("%.*s, case %zu", (int)strcspn(cases[i][0], "#'"), cases[i][0], i + 1));
    }

    tap_check(collation_compare(collation_for_language(TEXT("en"), TEXT("upper-first")), TEXT("A"),
                                TEXT("a")) < 0,
              "a sort can put upper case first");
    return tap_finish();
}
