/* Texts, tables, paths and URIs. */
#include <stdlib.h>

#include "../tap.h"
#include "base/arena.h"
#include "base/path.h"
#include "base/suggestion.h"
#include "base/table.h"
#include "base/uri.h"
#include "base/utf8.h"

static void check_owned(char *actual, const char *expected, const char *title)
{
    tap_text(text_of(actual), expected, title);
    free(actual);
}

static void test_uri_resolution(void)
{
    static const char *const cases[][2] = {
        {"x", "s://h/one/two/x"},
        {"./x/", "s://h/one/two/x/"},
        {"..", "s://h/one/"},
        {"../../../../x", "s://h/x"},
        {"/x/./y/../z", "s://h/x/z"},
        {"//other", "s://other"},
        {"?r", "s://h/one/two/three?r"},
        {"#f", "s://h/one/two/three?q#f"},
        {"urn:a:b", "urn:a:b"},
        {"a b/é", "s://h/one/two/a b/é"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_owned(uri_resolve(text_of(cases[i][0]), TEXT("s://h/one/two/three?q")), cases[i][1],
                    cases[i][1]);
    }
}

static void test_paths(void)
{
    check_owned(uri_from_path("/a b/50%#é"), "file:/a%20b/50%25%23%C3%A9", "a path as a URI");
    check_owned(uri_to_path("file:///a%20b/50%25%23%C3%A9"), "/a b/50%#é", "a URI as a path");
    tap_check(!uri_to_path("http://example.org/a"), "a remote URI has no path");
    check_owned(path_absolute("/a//b/./../c/"), "/a/c", "a path made normal");
    check_owned(path_relative("/a/bc/d", "/a/b"), "../bc/d", "the way to a cousin");
    check_owned(path_relative("/a", "/"), "a", "the way from the root");
    check_owned(path_relative("/a", "/a/b"), "..", "the way to a parent");
    tap_check(!path_is_below("/a/bc", "/a/b"), "a longer name is not below a folder");
}

static void test_table(void)
{
    static int numbers[1000];
    struct table table = {0};
    struct arena keys = {0};
    bool found = true;

    for (int i = 0; i < 1000; i++) {
        struct text key = {(const char *)&i, sizeof(i)};

        key.data = arena_string(&keys, key);
        table_put(&table, key, &numbers[i]);
    }
    for (int i = 0; i < 1000; i++) {
        found &= table_get(&table, (struct text){(const char *)&i, sizeof(i)}) == &numbers[i];
        found &= table.items[i].value == &numbers[i];
    }

    tap_check(found, "a table finds each key and keeps their order");
    tap_check(!table_get(&table, TEXT("absent")), "and finds no other");
    table_free(&table);
    arena_free(&keys);
}

static void test_texts(void)
{
    struct suggestion suggestion = {.word = TEXT("Claenup")};
    struct text rest = TEXT("one\r\ntwo");
    struct text line;

    suggestion_offer(&suggestion, "context");
    tap_check(!suggestion.best, "a far word is not suggested");
    suggestion_offer(&suggestion, "cleanup");
    tap_check(suggestion.best, "a near word is");

    tap_check(text_next_line(&rest, &line) && text_is(line, "one"), "a line loses its CRLF");
    tap_check(text_next_line(&rest, &line) && text_is(line, "two"), "the last needs no newline");
    tap_check(utf8_ncname_length(TEXT("é-1:x")) == 4, "an NCName ends at a colon");
}

int main(void)
{
    test_uri_resolution();
    test_paths();
    test_table();
    test_texts();
    return tap_finish();
}
