/*
 * Writes the XSLT of a compiled suite: indented, with only the namespace declarations that are
 * needed, and with a map from its lines to those of the suite. It lives in the heap. Nothing that
 * can raise an error is called between code_start() and code_finish().
 */
#ifndef XTC_SUITE_CODE_H
#define XTC_SUITE_CODE_H

#include "suite/names.h"
#include "xdm/tree.h"
#include "xml/write.h"

struct code_level {
    const struct scope *scope;
    bool has_lines;
    bool is_verbatim; /* its content is not indented */
};

struct code_line {
    unsigned line;
    unsigned file;
    unsigned source_line;
};

struct code {
    struct xml_writer *xml;
    struct buffer text;
    size_t counted; /* the bytes whose lines `line` includes */
    unsigned line;
    LIST(struct code_level) levels;

    LIST(struct binding) bindings; /* all that the suite's files have */

    /* "xsl" and "xtc", unless the suite uses these for other namespaces. */
    const char *xslt_prefix;
    const char *own_prefix;
    bool offers_test_prefix; /* XTC's `$test:result` */

    struct table files; /* by URI, in the order of their numbers */
    LIST(struct code_line) lines;
};

/* `roots` are the root elements of the suite's files. */
struct code *code_start(struct value roots) RETURNS_NONNULL;
struct text code_finish(struct code *code);

/* Whether any element of the suite declares this interned URI. */
bool code_suite_declares(const struct code *code, const char *uri);

/* Like printf, but `xtc:` and `xsl:` in the format itself become the prefixes in use. */
const char *code_format(const struct code *code, const char *format, ...) PRINTF_LIKE(2);

/* Opens an element on a new line. Its name is taken as code_format() takes a format. */
void code_open(struct code *code, const char *name);
void code_close(struct code *code);

/* The same for an element of the suite, with its namespaces and line but no attributes. */
void code_open_copy(struct code *code, struct value element);

/* Gives the open element the namespaces of `scope`, and the line of `origin`. */
void code_place(struct code *code, struct value origin, const struct scope *scope);
void code_declare(struct code *code, const struct scope *scope);
void code_locate(struct code *code, struct value origin);

/* Declares `xs`, or `test`, on the open element if the expression uses it undeclared. */
void code_declare_for(struct code *code, struct text expression);

/* The first takes its name and value as code_format() does; the second writes text as it is. */
void code_attribute(struct code *code, const char *name, const char *format, ...) PRINTF_LIKE(3);
void code_expression(struct code *code, const char *name, struct text expression);

/* Text in the open element, whose content is then not indented. */
void code_text(struct code *code, struct text text);
void code_comment(struct code *code, const char *comment);

/* Copy XSLT as it stands, less comments. The second leaves out the elements of XTC. */
void code_copy_attributes(struct code *code, struct value element);
void code_copy_content(struct code *code, struct value element);
void code_copy_element(struct code *code, struct value element);

/* A name as an EQName that is right in the open element; a text as a string literal. */
const char *code_name(const struct code *code, const struct name *name);
const char *code_literal(struct text text);

/* The number, from 1, of the file that a node is from. */
unsigned code_file_number(struct code *code, struct value node);

#endif
