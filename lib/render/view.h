/*
 * What the HTML stylesheet reads: the reports as one, with what XSLT 1.0 would be slow to work out
 * added in `view` and `overview` elements. xtc-html(1) describes them.
 */
#ifndef XTC_RENDER_VIEW_H
#define XTC_RENDER_VIEW_H

#include "render/render.h"

struct view;

struct view *view_start(const struct render_settings *settings) RETURNS_NONNULL;

/* A report_handler for a `struct view`. */
void view_add(void *view, const struct report_event *event);

/* Frees the view, and returns its XML for the caller to free. */
struct buffer view_finish(struct view *view, const struct verdict *verdict);

#endif
