/* Regular expressions: syntax, matching, captures, sets and limits. */
#include <stdio.h>
#include <stdlib.h>

#include "../tap.h"
#include "regex/regex.h"

struct example {
    const char *pattern;
    const char *flags; /* NULL for the XSD dialect */
    const char *matching;
    const char *other;
};

static const struct example examples[] = {
    {"[0-9]{2}|[0-9]{8}", NULL, "12345678", "123456789"},
    {"\\w*\\d", NULL, "a1", "a_1"},
    {"\\p{L}", NULL, "中", "1"},
    {"^a$", NULL, "^a$", "a"},
    {"a|", NULL, "", "b"},
    {"[a-z-[aeiou]]+", NULL, "xyz", "xaz"},
    {"[\\w-[\\d_é]]+", NULL, "aü+", "aé"},
    {"[\\p{Lu}_-[A-C]]+", NULL, "É_D", "ÉB"},
    {"[^\\W\\d]", NULL, "ß", "٣"},
    {"[\\i-[:]][\\c-[:]]*", NULL, "é-1.x", "a:b"},
    {"[a-[a]]|b", NULL, "b", "a"},
    {"[+-]?[-.\\d]", NULL, "--", "+,"},
    {"\\p{IsGreek}\\P{IsBasicLatin}", NULL, "αé", "αe"},
    {"\\p{IsLatin-1Supplement}\\p{IsPrivateUse}", NULL, "é\xF3\xB0\x80\x80", "éé"},
    {".", NULL, "😀", "\r"},
    {"(\\w+\\s?)*", NULL, "so many words", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!"},
    {"(\\c\\c){2,40000}", NULL, "abcdef", "abcde"},
    {"a{3,4000000000}|b{2147483647}", NULL, "aaaa", "bbbb"},
    {"\\p{IsHighSurrogates}|é\\P{IsLowSurrogates}", NULL, "éé", "é"},
    {"(a+)+b$", "", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa ab",
     "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa b"},
    {"a$", "", "ba", "a\n"},
    {"^b$", "m", "a\nb\n", "a\rb"},
    {"\\n$", "m", "a\n\nb", "a\n"},
    {"a.b", "s", "a\nb", "ab"},
    {"[A-Z-[IO]]", "i", "\xE2\x84\xAA", "o"},
    {"[^Q]", "i", "r", "q"},
    {"\\p{Lu}", "i", "A", "a"},
    {"σ", "i", "ς", "s"},
    {"([mé])a\\1", "i", "éAÉ", "éam"},
    {"^(a)?b\\1$", "", "b", "ab"},
    {"^(a)\\10$", "", "aa0", "aa"},
    {"a \\ s [ ] b", "x", "a  b", "ab"},
    {"a.* (", "qix", "A.* (", "ab ("},
};

static const char *const mistakes[] = {
    "(",        ")",    "a**",   "a{2,1}", "a{,1}",  "a{1",     "{",       "}",
    "]",        "[]",   "[^]",   "[a",     "[b-a]",  "[a-\\d]", "[--a]",   "[[a]]",
    "[a-[b]c]", "\\",   "\\b",   "\\1",    "(a\\1)", "[\\1]",   "\\p{Xx}", "\\p{IsNowhere}",
    "\\p{}",    "\\pL", "(?=a)", "a*+",    "\xFF",
};

static struct diag diag;

/* Often enough for the JIT to take over. */
static bool always_gives(struct regex *regex, const char *subject, enum regex_result result)
{
    for (int i = 0; i < 100; i++) {
        if (regex_test(regex, text_of(subject), &diag) != result)
            return false;
    }
    return true;
}

static void test_examples(void)
{
    for (const struct example *example = examples; example < examples + COUNT_OF(examples);
         example++) {
        unsigned flags = 0;

        if (example->flags)
            regex_parse_flags(text_of(example->flags), &flags);

        struct regex *regex = regex_compile(text_of(example->pattern),
                                            example->flags ? REGEX_XPATH : REGEX_XSD, flags, &diag);

        tap_check(regex && always_gives(regex, example->matching, REGEX_MATCH) &&
                      always_gives(regex, example->other, REGEX_NO_MATCH),
                  "%s tells its subjects apart", example->pattern);
        regex_free(regex);
    }
}

static void test_mistakes(void)
{
    char deep[2 * REGEX_MAX_NESTING];

    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        tap_check(!regex_compile(text_of(mistakes[i]), REGEX_XPATH, 0, &diag), "mistake %zu", i);

    tap_check(!regex_compile(TEXT("a*?"), REGEX_XSD, 0, &diag), "XSD has no reluctance");
    tap_check(!regex_compile(TEXT("(a"), REGEX_PCRE, 0, &diag), "a plain pattern is checked");

    regex_compile(TEXT("é[b-a]"), REGEX_XSD, 0, &diag);
    tap_text(text_of(diag.message),
             "invalid regular expression \"é[b-a]\": the range runs backwards, at character 5",
             "a mistake has its place");

    memset(deep, '(', sizeof(deep));
    regex_compile((struct text){deep, sizeof(deep)}, REGEX_XSD, 0, &diag);
    tap_check(strstr(diag.message, "nested too deeply"), "nesting has a limit");
}

static void check_scan(enum regex_dialect dialect, const char *pattern, const char *subject,
                       const char *expected)
{
    struct regex *regex = regex_compile(text_of(pattern), dialect, 0, &diag);
    struct regex_scan scan = regex_scan(regex, text_of(subject));
    struct buffer out = {0};
    struct text groups[3];

    while (regex_scan_next(&scan, groups, COUNT_OF(groups), &diag) == REGEX_MATCH) {
        for (size_t i = 0; i < COUNT_OF(groups); i++) {
            buffer_add(&out, groups[i].data ? groups[i] : TEXT("-"));
            buffer_add_char(&out, i + 1 < COUNT_OF(groups) ? ',' : ';');
        }
    }
    tap_text(buffer_text(&out), expected, pattern);
    buffer_free(&out);
    regex_free(regex);
}

static void test_scans(void)
{
    check_scan(REGEX_XPATH, "(a)|(é+?)", "aéé", "a,a,-;é,-,é;é,-,é;");
    check_scan(REGEX_XPATH, "(a)(b)?", "aba", "ab,a,b;a,a,-;");
    check_scan(REGEX_XPATH, "é\\.", "éé.é.", "é.,-,-;é.,-,-;");
    check_scan(REGEX_XPATH, "[a-c]+", "éabéc", "ab,-,-;c,-,-;");
    check_scan(REGEX_XPATH, "\\w+", "a é", "a,-,-;é,-,-;");
    check_scan(REGEX_XPATH, "\\d+?", "12", "1,-,-;2,-,-;");
    check_scan(REGEX_XPATH, "x*", "éx", ",-,-;x,-,-;,-,-;");
    check_scan(REGEX_PCRE, "\\bcaf(.)", "café", "café,é,-;");
    check_scan(REGEX_PCRE, "\\bcaf(.)", "caf\xE9", "caf\xE9,\xE9,-;");

    struct regex *regex = regex_compile(TEXT("(a(?:(b))(c))(d)"), REGEX_XPATH, 0, &diag);

    tap_check(regex_group_count(regex) == 4 && regex_group_parent(regex, 2) == 1 &&
                  regex_group_parent(regex, 3) == 1 && regex_group_parent(regex, 4) == 0,
              "groups know their parents");
    regex_free(regex);
}

static void test_limits(void)
{
    struct regex *repeated = regex_compile(TEXT("^(ab|a)*$"), REGEX_XPATH, 0, &diag);
    struct regex *explosive = regex_compile(TEXT("^(a|aa)+\\1b$"), REGEX_XPATH, 0, &diag);
    struct buffer subject = {0};

    buffer_add_repeated(&subject, 'a', 1000000);
    tap_check(regex_test(repeated, buffer_text(&subject), &diag) == REGEX_MATCH,
              "a group repeats a million times");

    subject.length = 5000;
    buffer_add_string(&subject, "cb");
    tap_check(regex_test(explosive, buffer_text(&subject), &diag) == REGEX_TROUBLE &&
                  strstr(diag.message, "backtracks too much"),
              "endless backtracking is trouble");

    struct regex *hollow =
        regex_compile(TEXT("^(||||||||b*?){93}[\\p{Lu}-[A-F]]"), REGEX_XPATH, 0, &diag);
    tap_check(regex_test(hollow, TEXT("*b+Z"), &diag) != REGEX_MATCH,
              "many ways to match nothing come to an end");
    regex_free(hollow);

    struct regex *wide = regex_compile(TEXT("\\x{100}"), REGEX_PCRE, 0, &diag);
    tap_check(regex_test(wide, TEXT("\xFF"), &diag) == REGEX_TROUBLE &&
                  strstr(diag.message, "code point"),
              "a pattern that bytes cannot have says why");

    regex_free(wide);
    buffer_free(&subject);
    regex_free(repeated);
    regex_free(explosive);
}

/* Counts the matches in `count` copies of a piece and then an ending; -1 for trouble. */
static long count_matches(const char *pattern, enum regex_dialect dialect, const char *piece,
                          size_t count, const char *ending)
{
    struct regex *regex = regex_compile(text_of(pattern), dialect, 0, &diag);
    struct buffer subject = {0};
    struct text groups[2];
    enum regex_result result;
    long matches = 0;

    while (count--)
        buffer_add_string(&subject, piece);
    buffer_add_string(&subject, ending);

    struct regex_scan scan = regex_scan(regex, buffer_text(&subject));
    while ((result = regex_scan_next(&scan, groups, COUNT_OF(groups), &diag)) == REGEX_MATCH)
        matches++;

    buffer_free(&subject);
    regex_free(regex);
    return result == REGEX_TROUBLE ? -1 : matches;
}

static void test_runaways(void)
{
    static const struct {
        const char *pattern;
        enum regex_dialect dialect;
        const char *piece;
        size_t count;
        const char *ending;
        long matches;
    } cases[] = {
        {"(a+)+[bc]", REGEX_XPATH, "aaaaaaaaaaaaaaaaaaaaax", 5000, "", 0},
        {"(a+)+[bc]", REGEX_XPATH, "aaaaaaaaaaaaaaaaaaaaaxab", 5000, "", 5000},
        {"(é+)+[bc]", REGEX_XPATH, "é", 200000, "xéb", 1},
        {"x?[a-z]{2,}\\d", REGEX_XPATH, "a", 1000000, " aa1", 1},
        {"a.*z|a", REGEX_XPATH, "a", 300000, "", 300000},
        {"([a-z]+ ?){1,30}", REGEX_XSD, "a", 2000, "!", 0},
        {"(\\w+) \\1", REGEX_XPATH, "so so it goes ", 200000, "", 200000},
        {"(a+)+\\1[bc]", REGEX_XPATH, "aaaaaaaaaaaaaaaaaaaaax", 5000, "", -1},
        {"(a+)+[bc]", REGEX_PCRE, "aaaaaaaaaaaaaaaaaaaaaxab", 5000, "", -1},
        {"^(ab|a)*$", REGEX_PCRE, "a", 1000000, "", 1},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tap_check(count_matches(cases[i].pattern, cases[i].dialect, cases[i].piece, cases[i].count,
                                cases[i].ending) == cases[i].matches,
                  "%s on a long subject gives %ld", cases[i].pattern, cases[i].matches);
    }
}

static void add_random_pattern(struct buffer *out, unsigned *seed, int depth)
{
    static const char *const atoms[] = {"a", "b", "[ab]", ".", "c", "^", "$"};
    static const char *const counts[] = {"", "", "", "*", "+", "?", "*?", "+?", "{2,}", "{0,2}"};

    for (int left = 1 + rand_r(seed) % 3; left > 0; left--) {
        if (depth && rand_r(seed) % 2) {
            buffer_add_char(out, '(');
            add_random_pattern(out, seed, depth - 1);
            buffer_add_char(out, ')');
        } else {
            buffer_add_string(out, atoms[rand_r(seed) % COUNT_OF(atoms)]);
        }
        buffer_add_string(out, counts[rand_r(seed) % COUNT_OF(counts)]);
        buffer_add_string(out, left > 1 && rand_r(seed) % 3 == 0 ? "|" : "");
    }
}

static bool method_agrees(struct regex *regex, struct text subject, enum regex_method method)
{
    struct regex_scan usual = regex_scan(regex, subject);
    struct regex_scan other = usual;
    enum regex_result result;

    other.method = method;
    do {
        struct text expected[4] = {0};
        struct text actual[4] = {0};

        result = regex_scan_next(&usual, expected, COUNT_OF(expected), &diag);
        if (regex_scan_next(&other, actual, COUNT_OF(actual), &diag) != result ||
            memcmp(expected, actual, sizeof(actual)) != 0)
            return false;
    } while (result == REGEX_MATCH);
    return true;
}

static void test_methods(void)
{
    unsigned seed = 1;
    size_t wrong = 0;

    for (int round = 0; round < 1000; round++) {
        struct buffer pattern = {0};
        char letters[6];

        add_random_pattern(&pattern, &seed, 2);
        for (size_t i = 0; i < sizeof(letters); i++)
            letters[i] = "aaabbc"[rand_r(&seed) % 6];

        struct regex *regex = regex_compile(buffer_text(&pattern), REGEX_XPATH, 0, &diag);
        struct text subject = {letters, sizeof(letters)};

        if (!method_agrees(regex, subject, REGEX_METERED) ||
            !method_agrees(regex, subject, REGEX_REMEMBERING)) {
            printf("# %s on %.*s\n", buffer_string(&pattern), TEXT_ARG(subject));
            wrong++;
        }
        regex_free(regex);
        buffer_free(&pattern);
    }
    tap_check(!wrong, "every method finds the same matches and groups");
}

static void test_windows(void)
{
    static const char *const pieces[] = {"a", "a", "b", "c", "\n", "é"};
    unsigned seed = 1;
    size_t wrong = 0;

    for (int round = 0; round < 300; round++) {
        struct buffer pattern = {0};
        struct buffer subject = {0};

        /* Few positions match, so that searches cross the ends of windows. */
        buffer_add_string(&pattern, "b.?c(");
        add_random_pattern(&pattern, &seed, 1);
        buffer_add_string(&pattern, ")a");
        buffer_add_repeated(&subject, '-', 1005 + rand_r(&seed) % 15);
        while (subject.length < 1100)
            buffer_add_string(&subject,
                              subject.length % 5 ? pieces[rand_r(&seed) % COUNT_OF(pieces)] : "bc");

        struct regex *regex = regex_compile(buffer_text(&pattern), REGEX_XPATH,
                                            round % 2 ? REGEX_MULTILINE | REGEX_DOT_ALL : 0, &diag);

        wrong += !method_agrees(regex, buffer_text(&subject), REGEX_METERED);
        regex_free(regex);
        buffer_free(&pattern);
        buffer_free(&subject);
    }
    tap_check(!wrong, "a match is the same across the end of a window");
}

static void add_random_class(struct buffer *out, unsigned *seed, int depth)
{
    static const char *const parts[] = {"a-f",     "\\w",     "\\D", "\\s", "\\I", "\\c",   "é",
                                        "\\p{Lu}", "\\P{Ll}", "\\^", "0-я", "\\]", "\\p{P}"};

    buffer_add_string(out, rand_r(seed) % 3 ? "[" : "[^");
    for (int count = 1 + rand_r(seed) % 3; count; count--)
        buffer_add_string(out, parts[rand_r(seed) % COUNT_OF(parts)]);
    if (depth && rand_r(seed) % 2) {
        buffer_add_char(out, '-');
        add_random_class(out, seed, depth - 1);
    }
    buffer_add_char(out, ']');
}

static bool set_agrees_with_matching(struct regex *regex)
{
    const struct regex_set *set = regex_tree(regex)->set;

    for (int32_t code_point = 0; code_point < 0x500; code_point++) {
        char bytes[UTF8_MAX_BYTES];
        struct text subject = {bytes, utf8_encode(code_point, bytes)};
        int32_t next = regex_set_next(set, code_point, 0x500);

        if ((regex_test(regex, subject, &diag) == REGEX_MATCH) != (next == code_point) ||
            (next >= 0 && !regex_set_contains(set, next)))
            return false;
    }
    return true;
}

static void test_random_classes(void)
{
    struct buffer pattern = {0};
    unsigned seed = 1;
    bool agrees = true;

    for (int i = 0; agrees && i < 300; i++) {
        pattern.length = 0;
        add_random_class(&pattern, &seed, 2);

        struct regex *regex = regex_compile(buffer_text(&pattern), REGEX_XSD, 0, &diag);

        agrees = regex && set_agrees_with_matching(regex);
        regex_free(regex);
    }
    tap_check(agrees, "sets agree with their translations, up to %s", buffer_string(&pattern));
    buffer_free(&pattern);
}

int main(void)
{
    test_examples();
    test_mistakes();
    test_scans();
    test_limits();
    test_runaways();
    test_methods();
    test_windows();
    test_random_classes();
    diag_free(&diag);
    return tap_finish();
}
