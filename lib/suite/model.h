/*
 * A suite as both readers give it and the emitter takes it. Inheritance, sharing and imports are
 * resolved: a unit is a plain list of steps. All of it lives in the heap and points into the
 * suite's trees.
 */
#ifndef XTC_SUITE_MODEL_H
#define XTC_SUITE_MODEL_H

#include "suite/names.h"
#include "xdm/tree.h"

/* How a value is made. Absent parts are empty, NULL, or have NULL data. */
struct suite_value {
    struct value origin; /* the element to blame */
    const struct scope *scope;
    struct text as;
    struct text select;
    const char *href;     /* absolute */
    struct value content; /* the element whose children are the content */
    bool is_code;         /* as in xsl:variable; otherwise the content is XSpec's inline data */
};

struct suite_variable {
    const struct name *name; /* NULL for a function's argument */
    struct suite_value value;
    bool is_parameter;
    bool is_static;
    bool is_tunnel;
};

struct suite_variables {
    const struct suite_variable **items;
    size_t count;
    size_t capacity;
};

enum invocation_kind {
    INVOKE_RULES,
    INVOKE_TEMPLATE,
    INVOKE_FUNCTION,
    INVOKE_STANDARD_FUNCTION,
    INVOKE_VARIABLE, /* a function item in a variable */
    INVOKE_CODE      /* any other sequence constructor */
};

/* The call of the code under test. */
struct suite_invocation {
    enum invocation_kind kind;
    struct value origin;
    const struct name *name; /* of the mode, template or function; NULL for the default mode */
    bool has_context;
    bool catches;
    struct suite_variables arguments;
    struct suite_variables parameters; /* global ones, in force for this call only */

    /* In XTC: the t:test whose instructions make the call, and what xsl:apply-templates selects. */
    struct value code;
    struct suite_value selection;
};

enum expectation_kind {
    EXPECT_MATCH,      /* XSpec's comparison, of the result or of what `test` gives */
    EXPECT_BOOLEAN,    /* `test` gives true(), and nothing else will do */
    EXPECT_TRUTH,      /* the effective boolean value of `test` */
    EXPECT_DEEP_EQUAL, /* fn:deep-equal */
    EXPECT_OPERATOR,
    EXPECT_FUNCTION,
    EXPECT_ERROR
};

struct suite_expectation {
    enum expectation_kind kind;
    struct value origin;
    struct suite_value expected;
    struct text test;
    struct text predicate; /* the operator or function */
    struct text result_type;
    const struct name *error;
    bool is_version_1; /* XPath 1.0 compatibility, and text matches strings and numbers */
};

struct suite_test {
    struct value origin;
    const char *id; /* explicit; may be NULL, as may the title */
    const char *title;
    const char *skip; /* why it does not run, or NULL */
    struct suite_expectation expectation;
};

enum step_kind {
    STEP_VARIABLE,
    STEP_CONTEXT, /* XSpec: binds $x:context */
    STEP_FOCUS,   /* XTC: sets the context item for the steps that follow */
    STEP_INVOKE,  /* binds the result */
    STEP_TEST     /* one that expects an error makes its invocation itself */
};

struct suite_step {
    enum step_kind kind;
    const struct suite_variable *variable; /* also of a context or focus */
    const struct suite_invocation *invocation;
    size_t test; /* an index into the unit's tests */
};

struct suite_steps {
    struct suite_step *items;
    size_t count;
    size_t capacity;
};

/* Tests that share one run of the code under test: an XTC test, or an XSpec scenario's own. */
struct suite_unit {
    size_t number;     /* from 1; 0 when all of its tests are skipped */
    const char *title; /* its one test's, or its group's; may be NULL */
    LIST(struct suite_test) tests;
    struct suite_steps steps;
    const struct suite_invocation *invocation; /* the one that the tests judge */
    struct value setup;                        /* elements to show with each test's source */
};

struct suite_group;

/* One of the two is set. */
struct suite_member {
    struct suite_unit *unit;
    struct suite_group *group;
};

struct suite_group {
    struct value origin;
    const char *id;
    const char *title;
    LIST(struct suite_member) members;
};

enum suite_format {
    FORMAT_XTC,
    FORMAT_XSPEC
};

struct suite {
    enum suite_format format;
    const char *uri;        /* of its file; NULL when it has none */
    const char *module_uri; /* NULL when the suite names none */
    const char *base_uri;   /* of its expressions */
    struct text version;    /* of XSLT */
    bool is_external;
    bool takes_default_mode; /* its own instructions and rules take the module's */
    bool is_narrowed;        /* focus leaves tests out */

    struct value roots;        /* the root element of each of its files */
    struct value helpers;      /* x:helper elements */
    struct value declarations; /* top-level XSLT elements */
    struct suite_variables globals;
    struct suite_group top;
    LIST(const struct suite_unit *) units; /* those that run */
};

/* Each fills a suite from its root element, and raises the first mistake that it finds. */
void suite_read_xtc(struct suite *suite, struct value root);
void suite_read_xspec(struct suite *suite, struct value root);

#endif
