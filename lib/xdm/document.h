/* XML documents as trees. */
#ifndef XTC_XDM_DOCUMENT_H
#define XTC_XDM_DOCUMENT_H

#include "xdm/tree.h"
#include "xml/parse.h"

/*
 * Parses into the heap. Gives the document node, or the empty sequence with `diag` set. Only a
 * document that is read from a file has a document URI.
 */
struct value document_parse(const struct xml_source *source, struct diag *diag);

/* The same for a file or stdin (NULL or `-`) that is code: trusted, and with places. */
struct value document_read_code(const char *operand, struct diag *diag);

/*
 * Parses beside the caller, into memory that is never freed: for the one large input of a run.
 * The source and its input stay valid until document_wait(), which comes before any fork.
 */
struct document_job *document_start(const struct xml_source *source);
struct value document_wait(struct document_job *job, struct diag *diag);

/* Whether white space is stripped from the children of elements with this name. */
typedef bool strip_test(const struct name *element, void *user);

/*
 * The same node in a tree without the white-space text nodes that the test picks and xml:space does
 * not keep; the empty sequence if it is one of them. With `in_place` the tree itself is changed,
 * which is only for a tree that was just parsed.
 */
struct value document_strip(struct value node, strip_test *test, void *user, bool in_place);

#endif
