/* Reports as JUnit XML. */
#include "render/render.h"

static struct report_options options;

static const struct command command = {
    .name = "xtc-junit",
    .usage = "[OPTION]... [REPORT]...",
    .summary = "Write test reports as JUnit XML.",
    .example = "tspec-run tests | xtc-junit -o junit.xml",
    .options = (const struct command_option[]){REPORT_READER_OPTIONS(options), {0}},
};

int main(int argc, char **argv)
{
    return render_reports(&junit_renderer, NULL, command_parse(&command, argc, argv), &options);
}
