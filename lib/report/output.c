#include "report/output.h"

#include <stdlib.h>

#include "report/destination.h"
#include "report/writer.h"

struct report_output {
    const struct report_options *options;
    struct destination destination;
    struct report_writer *writer;
    struct verdict verdict;
};

struct report_output *report_output_open(const struct report_options *options, struct diag *diag)
{
    struct report_output *output = xcalloc(1, sizeof(*output));

    if (!destination_open(&output->destination, options->output, diag)) {
        free(output);
        return NULL;
    }

    output->options = options;
    output->writer = report_writer_start(output->destination.file.stream);
    return output;
}

void report_output_clear(const struct report_output *output)
{
    destination_clear(&output->destination);
}

void report_output_add(void *context, const struct report_event *event)
{
    struct report_output *output = context;
    struct report_event written = *event;
    struct report_run run;

    /* What is allowed or demanded here holds for the next command of the pipeline too. */
    if (event->kind == REPORT_RUN_END) {
        run = *event->run;
        run.allow_empty |= output->options->allow_empty;
        run.allow_focus |= output->options->allow_focus;
        if (output->options->fail_under > run.fail_under)
            run.fail_under = output->options->fail_under;
        written.run = &run;
    }

    verdict_add(&output->verdict, &written);
    report_writer_add(output->writer, &written);
}

int report_output_finish(struct report_output *output)
{
    struct verdict *verdict = &output->verdict;
    struct diag diag = {0};

    /* Later readers find the other problems themselves, but may lack --complete. */
    verdict_close(verdict, output->options);
    if (output->options->complete && verdict->partial)
        report_writer_add(
            output->writer,
            &(struct report_event){REPORT_TROUBLE, .text = LIST_LAST(verdict->problems)});
    report_writer_finish(output->writer);

    int status = destination_commit(&output->destination, &diag)
                     ? verdict_announce(verdict, output->options)
                     : command_trouble(&diag);

    verdict_free(verdict);
    free(output);
    return status;
}
