/*
 * A stylesheet on either engine, ours or libxslt, and the options of every command that runs one.
 * Errors are raised (see xdm/error.h), and all runs on the stack of xdm/stack.h.
 */
#ifndef XTC_SUITE_ENGINE_H
#define XTC_SUITE_ENGINE_H

#include "xdm/document.h"
#include "xdm/stack.h"
#include "xml/resolve.h"
#include "xslt/xslt.h"

struct engine_parameter {
    const char *name;
    const char *value;
    bool is_expression;
};

struct engine_options {
    bool uses_libxslt;
    LIST(struct engine_parameter) parameters;
    struct string_list packages;
    const char *initial_template;
    const char *initial_mode;
    bool checks_assertions;
    unsigned long stack_megabytes;
};

// clang-format off
#define ENGINE_DEFAULTS {.stack_megabytes = STACK_DEFAULT_MEGABYTES}

/* Rows for a table of `struct command_option`. They include XML_OPTIONS. */
#define ENGINE_OPTIONS(options)                                                                    \
    {'p', "string-param", "NAME=STRING", "set a parameter to a string",                            \
     .parse = engine_parse_string, .target = &(options)},                                          \
    {'P', "param", "NAME=XPATH", "set a parameter to the value of an expression",                  \
     .parse = engine_parse_expression, .target = &(options)},                                      \
    {0, "engine", "NAME", "xtc (XSLT 3.0, the default) or libxslt (1.0 with EXSLT)",               \
     .parse = engine_parse_name, .target = &(options)},                                            \
    {0, "package", "FILE", "offer this package to xsl:use-package (repeatable)",                   \
     .strings = &(options).packages},                                                              \
    {0, "assertions", NULL, "check xsl:assert", .flag = &(options).checks_assertions},             \
    {0, "xsd-1.0", NULL, "take types and regular expressions from XSD 1.0", .flag = &follows_xsd_10}, \
    {0, "stack", "MB", "the room for recursion (256)", .count = &(options).stack_megabytes},       \
    XML_OPTIONS

/* Rows for a command that transforms documents. */
#define ENGINE_ENTRY_OPTIONS(options)                                                              \
    {0, "initial-template", "NAME", "start at this named template",                                \
     .string = &(options).initial_template},                                                       \
    {0, "initial-mode", "NAME", "start in this mode", .string = &(options).initial_mode}
// clang-format on

const char *engine_parse_string(const char *argument, void *options);
const char *engine_parse_expression(const char *argument, void *options);
const char *engine_parse_name(const char *argument, void *options);

/* For a report, with its version. */
const char *engine_name(const struct engine_options *options);

/* The URI of an operand: a path or, where no such file exists, a URI that a catalog may map. */
const char *engine_operand_uri(const char *operand);

/* Reads a module's top element. */
struct value engine_top_element(const char *module_uri);

/* A name from the command line: Q{uri}local, {uri}local, or a QName of the module's top element. */
const struct name *engine_resolve_name(const char *name, const char *module_uri);

/* The values of -p and -P. */
struct xslt_parameters engine_parameters(const struct engine_options *options,
                                         const char *module_uri);

/* Adds the packages, assertions and static parameters that the options ask for. */
void engine_configure(const struct engine_options *options, struct xslt_parameters parameters,
                      struct xslt_options *compiler);

struct transformer;

/* `hooks` may be NULL. Its source is ignored, and on libxslt all of it is. `options` is kept. */
const struct transformer *transformer_compile(const struct engine_options *options, const char *uri,
                                              const struct xslt_options *hooks);

struct transformer_job {
    const struct xml_source *source; /* NULL for none */
    struct document_job *parsing; /* for our engine: the source's parse, if it has been started */
    FILE *stream;                 /* takes the serialized result */
    const char *output_uri;       /* the base of result documents */

    /* By default messages go to stderr and result documents to files. With a handler for these,
     * libxslt refuses to write any. */
    struct xslt_handlers handlers;
};

/* May be called many times. */
void transformer_run(const struct transformer *transformer, const struct transformer_job *job);

#endif
