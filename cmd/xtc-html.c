/* Reports as one self-contained HTML page. */
#include <stdlib.h>

#include "base/path.h"
#include "render/render.h"

static struct report_options options;

static char *way_from_page(const void *context UNUSED, const char *path)
{
    char *folder = path_folder(options.output ? options.output : "");
    char *way = path_relative(path, folder);

    free(folder);
    return way;
}

static struct render_settings settings = {.locate = way_from_page};

static const struct command command = {
    .name = "xtc-html",
    .usage = "[OPTION]... [REPORT]...",
    .summary = "Write test reports as one self-contained HTML page.",
    .example = "xtc-gen suite.xtc | xsl-run module.xsl | xtc-html >report.html",
    .options =
        (const struct command_option[]){
            {0, "title", "TEXT", "the page's title", .string = &settings.title},
            {0, "stylesheet", "FILE", "lay the page out with this XSLT 1.0 stylesheet",
             .string = &settings.stylesheet},
            REPORT_READER_OPTIONS(options),
            {0},
        },
};

int main(int argc, char **argv)
{
    return render_reports(&html_renderer, &settings, command_parse(&command, argc, argv), &options);
}
