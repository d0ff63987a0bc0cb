/* Coverage as an LCOV tracefile; see geninfo(1). */
#include <inttypes.h>

#include "render/render.h"

static void *start(FILE *stream, const struct render_settings *settings UNUSED,
                   struct diag *diag UNUSED)
{
    return stream;
}

/* The verdict adds up the coverage. */
static void add(void *state UNUSED, const struct report_event *event UNUSED)
{
}

/* A name must be unique in its file, and a comma would end it. */
static void add_callable_name(struct buffer *out, const struct report_probe *probe)
{
    size_t start_of_name = out->length;

    report_add_line(out, text_of(probe->name ? probe->name : probe_kind_names[probe->kind]));
    for (size_t i = start_of_name; i < out->length; i++) {
        if (out->data[i] == ',')
            out->data[i] = ';';
    }
    buffer_printf(out, " at %u:%u\n", probe->line, probe->column);
}

static void add_callables(struct buffer *out, const struct covered_file *file)
{
    struct buffer counts = {0};

    LIST_EACH (probe, file->probes) {
        if (probe->kind != PROBE_TEMPLATE && probe->kind != PROBE_FUNCTION)
            continue;

        buffer_printf(out, "FN:%u,", probe->line);
        add_callable_name(out, probe);
        buffer_printf(&counts, "FNDA:%" PRIu64 ",", probe->count);
        add_callable_name(&counts, probe);
    }

    buffer_add(out, buffer_text(&counts));
    buffer_printf(out, "FNF:%zu\nFNH:%zu\n", file->totals.callables.total,
                  file->totals.callables.ran);
    buffer_free(&counts);
}

static void add_branches(struct buffer *out, const struct covered_file *file)
{
    unsigned line = 0;
    unsigned ordinal = 0;

    LIST_EACH (probe, file->probes) {
        if (probe->kind != PROBE_BRANCH)
            continue;

        ordinal = probe->line == line ? ordinal + 1 : 0;
        line = probe->line;
        buffer_printf(out, "BRDA:%u,0,%u,%" PRIu64 "\n", line, ordinal, probe->count);
    }
    buffer_printf(out, "BRF:%zu\nBRH:%zu\n", file->totals.branches.total,
                  file->totals.branches.ran);
}

static void add_file(struct buffer *out, const struct covered_file *file)
{
    buffer_add_string(out, "TN:\nSF:");
    report_add_line(out, text_of(file->name));
    buffer_add_char(out, '\n');

    add_callables(out, file);
    add_branches(out, file);
    LIST_EACH (line, file->lines)
        buffer_printf(out, "DA:%u,%" PRIu64 "\n", line->number, line->is_covered ? line->count : 0);
    buffer_printf(out, "LF:%zu\nLH:%zu\nend_of_record\n", file->totals.lines.total,
                  file->totals.lines.ran);
}

static bool finish(void *stream, const struct verdict *verdict, struct diag *diag)
{
    struct buffer out = {0};

    /* A tracefile cannot say that it is incomplete. */
    if (verdict->status == EXIT_TROUBLE)
        return true;
    if (!verdict->covered.files.count)
        return diag_set(diag, NO_PLACE, COVERAGE_IS_ABSENT);

    LIST_EACH (file, verdict->covered.files)
        add_file(&out, *file);
    fwrite(buffer_text(&out).data, 1, out.length, stream);
    buffer_free(&out);
    return true;
}

const struct renderer lcov_renderer = {start, add, finish};
