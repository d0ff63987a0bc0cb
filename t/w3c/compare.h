/* Comparing a result with the XML or the serialization in an assertion. Trouble is raised. */
#ifndef XTC_T_W3C_COMPARE_H
#define XTC_T_W3C_COMPARE_H

#include "outcome.h"

/* As their canonical forms would compare: with comments, instructions, prefixes and namespaces. */
bool compare_xml(struct value assertion, struct value result);

/* Exact, but for what a serializer is free to choose. */
bool compare_serialization(struct value assertion, const struct outcome *outcome);

/* The document that a raw result would have made. */
struct value result_tree(struct value sequence);

/* The serialized result in UTF-8. A value is serialized as XML, without a declaration. */
struct text outcome_text(const struct outcome *outcome);

#endif
