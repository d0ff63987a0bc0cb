/* The coverage in reports as an LCOV tracefile. */
#include "render/render.h"

static struct report_options options;

static const struct command command = {
    .name = "xtc-lcov",
    .usage = "[OPTION]... [REPORT]...",
    .summary = "Add up the coverage in test reports, and write it as an LCOV tracefile.",
    .example = "xtc-gen suite.xspec | xsl-run --coverage | xtc-lcov >lcov.info",
    .options = (const struct command_option[]){REPORT_READER_OPTIONS(options), {0}},
};

int main(int argc, char **argv)
{
    return render_reports(&lcov_renderer, NULL, command_parse(&command, argc, argv), &options);
}
