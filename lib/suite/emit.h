/* From the model of a suite to its compiled form; see xtc-compiled(5). */
#ifndef XTC_SUITE_EMIT_H
#define XTC_SUITE_EMIT_H

#include "suite/code.h"
#include "suite/model.h"

/* The stylesheet, in the heap. */
struct text suite_emit(const struct suite *suite);

/* Its parts. */
void emit_manifest(struct code *code, const struct suite *suite);
void emit_unit(struct code *code, const struct suite *suite, const struct suite_unit *unit);
void emit_invocation(struct code *code, const struct suite *suite,
                     const struct suite_invocation *invocation);

/* The attributes that a top-level element with the suite's own expressions needs. */
void emit_setting(struct code *code, const struct suite *suite, struct value declaration);

/* Writes a variable in two calls, so that the caller can add attributes between them. */
void emit_open_variable(struct code *code, const char *element, const struct name *name,
                        const struct suite_value *value);
void emit_close_variable(struct code *code, const struct suite_value *value);
void emit_variable(struct code *code, const struct name *name, const struct suite_value *value);

/* Opens an instruction that has the namespaces and line of an element of the suite. */
void emit_open_at(struct code *code, const char *instruction, struct value origin);

void emit_parameter(struct code *code, const char *name);

/* An xsl:catch with this expression, in which `err` is declared. */
void emit_catch(struct code *code, const char *select);

/* $x:result or $t:result; and $x:context. */
const struct name *suite_result_name(const struct suite *suite);
#define CONTEXT_NAME NAME("x", NAMESPACE_XSPEC, "context")

/* An expression for the name as an xs:QName. */
const char *emit_qname(const struct name *name);

#endif
