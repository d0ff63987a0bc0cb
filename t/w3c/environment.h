/* What a case's environment provides. What cannot be provided is raised. */
#ifndef XTC_T_W3C_ENVIRONMENT_H
#define XTC_T_W3C_ENVIRONMENT_H

#include "catalog.h"

/* Defines the collations and environment variables that the suites take for granted. */
void environment_prepare_process(void);

/* Adds its namespaces, base URI, default collation and decimal formats. */
void environment_fill_statics(struct value environment, struct statics *statics);

/* Adds its texts, its collections, and its sources' files. */
void environment_fill_run(struct value environment, struct run *run);

/* The `source` element with the role `.`, or the empty sequence. */
struct value environment_main_source(struct value environment);

/* The context item, given the document of the main source, if any. */
struct value environment_context_item(struct value environment, struct value document);

/* The document of a `source` element; empty if it has only `select`, or is itself empty. */
struct value source_parse(struct value source);

/* Makes fn:doc give the document for the source's URIs. */
void source_register(struct value source, struct value document, struct run *run);

struct value parameter_value(struct value parameter);

#endif
