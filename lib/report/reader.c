#include "report/reader.h"

#include <stdlib.h>

#include "bundle/read.h"
#include "report/parse.h"
#include "report/split.h"

struct receiver {
    report_handler *handler;
    void *context;
};

/* Frees the diagnostic. */
static void emit_trouble(struct receiver receiver, struct diag *diag)
{
    struct buffer text = {0};

    diag_format(diag, &text);
    receiver.handler(receiver.context,
                     &(struct report_event){REPORT_TROUBLE, .text = buffer_string(&text)});
    buffer_free(&text);
    diag_free(diag);
}

/* False when what follows is not worth reading. */
static bool read_document(struct splitter *splitter, const char *name, struct receiver receiver)
{
    struct xml_source source = {splitter_read, splitter, .name = name, .skips_dtd = true};
    unsigned lines_before = splitter->lines;
    struct diag diag = {0};
    enum report_parse_outcome outcome =
        report_parse(&source, receiver.handler, receiver.context, &diag);

    if (outcome == REPORT_WHOLE || splitter->failure.message) {
        diag_free(&diag);
        return true;
    }

    struct place place = {name, diag.line ? diag.line + lines_before : 0};
    if (outcome == REPORT_NO_XML)
        diag_set(&diag, place, "this is no report, or one cut short (xtc-import converts TAP)");
    else if (outcome == REPORT_MALFORMED && splitter->at_end && splitter->in_document)
        diag_set(&diag, place, "the report is cut short: did its runner die?");
    else if (outcome == REPORT_MALFORMED)
        diag_set(&diag, place, "the report is cut short or damaged: %s", diag.message);
    else
        diag.line = place.line;

    emit_trouble(receiver, &diag);
    return outcome != REPORT_NO_XML;
}

/* Frees the splitter. False when its source failed. */
static bool read_documents(struct splitter *splitter, const char *name, struct receiver receiver)
{
    struct diag diag = {0};
    bool any = false;

    while (splitter_next(splitter)) {
        any = true;
        if (!read_document(splitter, name, receiver))
            break;
    }

    bool failed = splitter->failure.message != NULL;
    if (failed) {
        emit_trouble(receiver, &splitter->failure);
    } else if (!any) {
        diag_set(&diag, FILE_PLACE(name), "the report is empty: did its runner fail?");
        emit_trouble(receiver, &diag);
    }

    splitter_free(splitter);
    return !failed;
}

static ssize_t read_input(void *input, void *bytes, size_t size, struct diag *diag)
{
    return input_read(input, bytes, size, diag);
}

static ssize_t read_member(void *bundle, void *bytes, size_t size, struct diag *diag)
{
    return bundle_read(bundle, bytes, size, diag);
}

static void read_bundle(const struct input *input, struct text head, struct receiver receiver)
{
    struct diag diag = {0};
    struct bundle *bundle = bundle_open(input, head, false, &diag);
    const struct manifest_entry *entry;
    bool readable = bundle != NULL;
    bool any = false;

    while (readable && bundle_next(bundle, &entry, &diag) > 0) {
        if (entry->role != ROLE_REPORT)
            continue;

        char *name = xasprintf("%s(%s)", input->name, entry->name);
        readable = read_documents(&(struct splitter){read_member, bundle}, name, receiver);
        any = true;
        free(name);
    }

    if (!diag.message && !any)
        diag_set(&diag, FILE_PLACE(input->name), "the bundle holds no report");
    if (diag.message)
        emit_trouble(receiver, &diag);
    if (bundle)
        bundle_close(bundle);
}

static void read_reports(const struct input *input, struct receiver receiver)
{
    struct splitter splitter = {read_input, (void *)input};

    if (!bundle_read_head(input, &splitter.pending, &splitter.failure)) {
        emit_trouble(receiver, &splitter.failure);
        splitter_free(&splitter);
    } else if (archive_has_signature(buffer_text(&splitter.pending))) {
        read_bundle(input, buffer_text(&splitter.pending), receiver);
        splitter_free(&splitter);
    } else {
        read_documents(&splitter, input->name, receiver);
    }
}

void report_read(char *const *operands, size_t count, report_handler *handler, void *context)
{
    struct receiver receiver = {handler, context};

    for (size_t i = 0; i < count || i == 0; i++) {
        struct diag diag = {0};
        struct input input;

        if (input_open(&input, count ? operands[i] : NULL, &diag)) {
            read_reports(&input, receiver);
            input_close(&input);
        } else {
            emit_trouble(receiver, &diag);
        }
    }
}
