/* Reports as TAP. */
#include "render/render.h"

static struct report_options options;

static const struct command command = {
    .name = "xtc-tap",
    .usage = "[OPTION]... [REPORT]...",
    .summary = "Write test reports as TAP.",
    .example = "xtc-tap report.xml >report.tap",
    .options = (const struct command_option[]){REPORT_READER_OPTIONS(options), {0}},
};

int main(int argc, char **argv)
{
    return render_reports(&tap_renderer, NULL, command_parse(&command, argc, argv), &options);
}
