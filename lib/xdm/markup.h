/*
 * Strict reading of small XML formats in no namespace, where a misspelt name must not go unnoticed.
 * The first mistake stays in `diag` and reading goes on, so the caller checks once, at the end.
 * Returned strings are in the heap.
 */
#ifndef XTC_XDM_MARKUP_H
#define XTC_XDM_MARKUP_H

#include "xdm/heap.h"
#include "xdm/tree.h"

#define ELEMENT_EACH(child, parent)                                                                \
    for (struct value child = node_first_element(parent); !value_is_empty(child);                  \
         child = markup_next_element(child))

struct value markup_next_element(struct value node);

void markup_error(struct diag *diag, struct value node, const char *format, ...) PRINTF_LIKE(3);

/* Takes over and frees a diagnostic that has no place. */
void markup_adopt(struct diag *diag, struct value node, struct diag *cause);

static inline bool markup_is(struct value node, const char *name)
{
    return node_is_element(node, NO_NAME, name);
}

/* Whether a word is in a list of words between spaces, which may be NULL. */
bool markup_lists(const char *list, struct text word);

/* Checks a root's name against such a list, and that its version is absent or 1. */
void markup_check_root(struct value root, const char *names, struct diag *diag);

/*
 * Checks the names of an element's attributes and children against such lists; NULL allows any.
 * Attributes in a namespace are always allowed, and text only if `children` lists "#text".
 */
void markup_check(struct value element, const char *attributes, const char *children,
                  struct diag *diag);

/* NULL when absent. */
const char *markup_attribute(struct value element, const char *name);

/* "" when absent or blank, which is a mistake. */
const char *markup_required(struct value element, const char *name, struct diag *diag);

/* The index of the value in a list of words; `otherwise` when absent or wrong. */
int markup_choice(struct value element, const char *name, const char *choices, int otherwise,
                  struct diag *diag);

/* An xs:boolean; false when absent. */
bool markup_flag(struct value element, const char *name, struct diag *diag);

/* A whole number from `least` to `most`. */
unsigned long markup_number(struct value element, struct text digits, unsigned long least,
                            unsigned long most, struct diag *diag);

/*
 * Text that starts on the line after its tag loses that line end, its common indentation and the
 * indentation of the end tag. Other text stays as it is.
 */
struct text markup_block(struct text content);

#endif
