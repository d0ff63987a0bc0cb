#include "render/render.h"

#include "report/destination.h"
#include "report/reader.h"

struct rendering {
    const struct renderer *renderer;
    void *state;
    struct verdict verdict;
};

static void add_event(void *context, const struct report_event *event)
{
    struct rendering *rendering = context;

    verdict_add(&rendering->verdict, event);
    if (rendering->renderer)
        rendering->renderer->add(rendering->state, event);
}

static bool render(struct rendering *rendering, FILE *stream,
                   const struct render_settings *settings, struct operands operands,
                   const struct report_options *options, struct diag *diag)
{
    const struct renderer *renderer = rendering->renderer;

    if (renderer && !(rendering->state = renderer->start(stream, settings, diag)))
        return false;

    report_read(operands.items, operands.count, add_event, rendering);
    verdict_close(&rendering->verdict, options);
    return !renderer || renderer->finish(rendering->state, &rendering->verdict, diag);
}

int render_reports(const struct renderer *renderer, const struct render_settings *settings,
                   struct operands operands, const struct report_options *options)
{
    struct rendering rendering = {renderer};
    struct destination destination;
    struct diag diag = {0};

    if (!operands.count)
        command_refuse_terminal_input();
    if (!destination_open(&destination, options->output, &diag))
        return command_trouble(&diag);
    destination_clear(&destination);

    bool rendered = render(&rendering, destination.file.stream, settings, operands, options, &diag);
    if (!rendered)
        destination_abandon(&destination);

    int status = rendered && destination_commit(&destination, &diag)
                     ? verdict_announce(&rendering.verdict, options)
                     : command_trouble(&diag);

    verdict_free(&rendering.verdict);
    return status;
}
