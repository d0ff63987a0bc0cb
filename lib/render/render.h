/* Renderers: reports as text, TAP, JUnit XML, HTML and LCOV. A new format is one more. */
#ifndef XTC_RENDER_RENDER_H
#define XTC_RENDER_RENDER_H

#include "report/verdict.h"

struct render_settings {
    /* Text. */
    bool verbose;
    bool github;

    /* HTML. */
    const char *title;
    const char *stylesheet;
    /* The relative path by which the page reaches a file, for the caller to free; or NULL. */
    char *(*locate)(const void *context, const char *path);
    const void *locate_context;
};

struct renderer {
    /* Returns the state that the other two take, or NULL. `settings` must outlive it. */
    void *(*start)(FILE *stream, const struct render_settings *settings, struct diag *diag);
    report_handler *add;
    /* Writes the rest, given the closed verdict on all events, and frees the state. */
    bool (*finish)(void *state, const struct verdict *verdict, struct diag *diag);
};

extern const struct renderer text_renderer;
extern const struct renderer tap_renderer;
extern const struct renderer junit_renderer;
extern const struct renderer html_renderer;
extern const struct renderer lcov_renderer;

/*
 * Renders the operands or stdin to -o or stdout, and returns the exit status. A NULL renderer only
 * judges. Only text and HTML need `settings`.
 */
int render_reports(const struct renderer *renderer, const struct render_settings *settings,
                   struct operands operands, const struct report_options *options);

#endif
