/* The catalogs of the W3C's QT3 and XSLT 3.0 suites, as trees. Mistakes in one are raised. */
#ifndef XTC_T_W3C_CATALOG_H
#define XTC_T_W3C_CATALOG_H

#include "xpath/xpath.h"

struct test_case {
    const char *set;
    const char *name;
    struct value element;
    struct value catalog;
};

/* In the heap. */
struct test_cases {
    struct test_case *items;
    size_t count;
    size_t capacity;
};

/* The cases whose name, or whose set's name, fits one of the globs; with no globs, all. */
struct test_cases catalog_read(const char *path, const struct string_list *globs);

bool case_is_xslt(const struct test_case *test);

/* Its environment element, after following a reference; empty when it has none. */
struct value case_environment(const struct test_case *test);

/* Whether a case of the XSLT suite is for processors without a feature. */
bool case_excludes(const struct test_case *test, const char *feature);

/* Whether the case or its set needs a dependency to be satisfied. NULL stands for any value. */
bool case_depends_on(const struct test_case *test, const char *type, const char *value);

bool catalog_is(struct value node, const char *local);

/* The first child, or the next sibling, that is an element with this local name; NULL is any. */
struct value catalog_child(struct value parent, const char *local);
struct value catalog_next(struct value element, const char *local);

/* Loops over the children that catalog_child() would find. The parent may be empty. */
#define CATALOG_EACH(element, parent, local)                                                       \
    for (struct value element = catalog_child(parent, local); !value_is_empty(element);            \
         element = catalog_next(element, local))

/* These give NULL when the attribute, or the element, is absent. */
const char *catalog_attribute(struct value element, const char *attribute);
const char *catalog_uri(struct value element, const char *attribute);
const struct name *catalog_name(struct value element, const char *attribute);

bool catalog_says(struct value element, const char *attribute, const char *value);

/* Whether the attribute is `true`, `yes` or `1`. */
bool catalog_flag(struct value element, const char *attribute);

/* The element's own text, or that of the file that it names. */
struct text catalog_content(struct value element);

/* Evaluates XPath that stands in an element. `$result` is `result`, as is `.` if it is an item. */
struct value catalog_evaluate(struct value element, struct text expression, struct value result);

/* The same, with more namespaces. */
struct value catalog_evaluate_in(const struct scope *outer, struct value element,
                                 struct text expression, struct value result);

#endif
