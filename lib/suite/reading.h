/* What the readers of both formats share. Mistakes are raised (see xdm/error.h). */
#ifndef XTC_SUITE_READING_H
#define XTC_SUITE_READING_H

#include "suite/model.h"
#include "xdm/markup.h"

/* The URI of the file that a node is from; NULL when it came through a pipe. */
const char *suite_file_uri(struct value node);

void suite_warn(struct value node, const char *message);
noreturn void suite_mistake(struct value node, const char *format, ...) PRINTF_LIKE(2);

/* The mistake of an element that does not belong here. `known` lists those that do, by spaces. */
noreturn void suite_misplaced(struct value element, const char *known);

/* `holder` runs no test. These raise a mistake, or warn, if an element named `test` is in it. */
void suite_refuse_buried(struct value holder, const struct name *test);
void suite_warn_of_buried(struct value holder, const struct name *test);

/* What to say of the first attribute in no namespace that `known` does not list, or NULL. */
const char *unknown_attribute(struct value element, const char *known);

static inline bool has_attribute(struct value element, const char *name)
{
    return node_attribute_text(element, name).data != NULL;
}

static inline bool is_element_in(struct value node, const char *uri)
{
    return node_kind(node) == NODE_ELEMENT && node_name(node)->uri == uri;
}

/* The first element with this name at or below a node, or the empty sequence. */
struct value first_element_named(struct value top, const struct name *name);

struct text required_attribute(struct value element, const char *name);

/* These give NULL or false for an attribute that is absent. */
const char *uri_attribute(struct value element, const char *name);
const struct name *name_attribute(struct value element, const char *name);
bool boolean_attribute(struct value element, const struct name *name);

/* Adds a unit whose steps are complete to its group, and numbers it if it runs. */
void suite_add_unit(struct suite *suite, struct suite_group *group, struct suite_unit *unit);

struct suite_group *suite_add_group(struct suite_group *parent, struct value origin);

#endif
