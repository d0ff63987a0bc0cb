/* XML as lines that compare well: an element a line, indented, with its attributes in order. */
#ifndef XTC_REPORT_OUTLINE_H
#define XTC_REPORT_OUTLINE_H

#include "report/report.h"

/*
 * When both values are well-formed XML content, or one is and the other absent, replaces them with
 * their outlines, as text that is built in `rooms`. Otherwise leaves both as they are.
 */
void outline_values(struct report_value *expected, struct report_value *actual,
                    struct buffer rooms[2]);

/*
 * Appends text with its white space made visible, but for single spaces between words. Characters
 * that show as nothing or as a plain space are named.
 */
void outline_add_visible(struct buffer *out, struct text text);

#endif
