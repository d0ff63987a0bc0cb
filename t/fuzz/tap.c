/* TAP, or JUnit XML. */
#include "fuzz.h"
#include "import/import.h"

void fuzz_one(struct text input)
{
    static const struct runner_options options;
    struct importer importer = {runner_start(&options, (struct report_run){0})};

    fuzz_feed_stdin(input);
    import_file(&importer, NULL);
    runner_finish(importer.runner);
    importer_free(&importer);
}
