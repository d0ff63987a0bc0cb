#include "render/coverage.h"

#include <inttypes.h>

typedef bool line_test(const struct covered_line *line);

static bool is_missed(const struct covered_line *line)
{
    return !line->is_covered;
}

static bool misses_branch(const struct covered_line *line)
{
    return line->is_covered && line->branches.ran < line->branches.total;
}

static void add_figures(struct buffer *out, struct covered_totals totals)
{
    buffer_printf(out, "%.1f%% of lines (%zu/%zu)", covered_percent(totals.lines), totals.lines.ran,
                  totals.lines.total);
    if (totals.branches.total)
        buffer_printf(out, ", %zu/%zu branches", totals.branches.ran, totals.branches.total);
    if (totals.callables.total)
        buffer_printf(out, ", %zu/%zu templates and functions", totals.callables.ran,
                      totals.callables.total);
}

/* Lines without code do not break a range. */
static void add_ranges(struct buffer *out, const char *label, const struct covered_file *file,
                       line_test *is_wanted)
{
    const struct covered_line *lines = file->lines.items;
    size_t length_before = out->length;

    for (size_t i = 0; i < file->lines.count; i++) {
        if (!is_wanted(&lines[i]))
            continue;

        size_t first = i;

        while (i + 1 < file->lines.count && is_wanted(&lines[i + 1]))
            i++;
        buffer_printf(out, "%s%u", out->length == length_before ? label : ", ",
                      lines[first].number);
        if (i > first)
            buffer_printf(out, "-%u", lines[i].number);
    }

    if (out->length > length_before)
        buffer_add_char(out, '\n');
}

void render_coverage_text(struct buffer *out, const struct covered *covered)
{
    LIST_EACH (file, covered->files) {
        buffer_add_string(out, "cover ");
        report_add_line(out, text_of((*file)->name));
        buffer_add_string(out, ": ");
        add_figures(out, (*file)->totals);
        buffer_add_char(out, '\n');
        add_ranges(out, "  missed lines: ", *file, is_missed);
        add_ranges(out, "  missed branches on lines: ", *file, misses_branch);
    }

    if (covered->files.count > 1) {
        buffer_add_string(out, "cover in all: ");
        add_figures(out, covered->totals);
        buffer_add_char(out, '\n');
    }
}

static void write_figures(struct xml_writer *xml, struct covered_totals totals)
{
    struct buffer figures = {0};

    add_figures(&figures, totals);
    xml_write_attribute_text(xml, "figures", buffer_text(&figures));
    xml_write_attribute_format(xml, "percent", "%.1f", covered_percent(totals.lines));
    buffer_free(&figures);
}

/* Names what did not run on a line where something did. */
static void write_misses(struct xml_writer *xml, const struct report_probe *probe,
                         const struct report_probe *end)
{
    struct buffer misses = {0};

    for (unsigned line = probe->line; probe < end && probe->line == line; probe++) {
        if (!probe->count)
            buffer_printf(&misses, "%s%s at column %u", misses.length ? ", " : "",
                          probe->name ? probe->name : probe_kind_names[probe->kind], probe->column);
    }

    xml_write_attribute_text(xml, "misses", buffer_text(&misses));
    buffer_free(&misses);
}

static const char *state_of(const struct covered_line *line)
{
    if (is_missed(line))
        return "missed";
    return misses_branch(line) ? "partly" : "ran";
}

static void write_lines(struct xml_writer *xml, const struct covered_file *file)
{
    size_t next_line = 0;
    size_t next_probe = 0;
    struct text rest = file->source;
    struct text text;

    for (unsigned number = 1; text_next_line(&rest, &text); number++) {
        while (next_line < file->lines.count && file->lines.items[next_line].number < number)
            next_line++;
        while (next_probe < file->probes.count && file->probes.items[next_probe].line < number)
            next_probe++;

        xml_write_start(xml, "source-line");
        if (next_line < file->lines.count && file->lines.items[next_line].number == number) {
            const struct covered_line *line = &file->lines.items[next_line];

            xml_write_attribute(xml, "state", state_of(line));
            xml_write_attribute_format(xml, "count", "%" PRIu64, line->count);
            if (line->count && (is_missed(line) || misses_branch(line)))
                write_misses(xml, file->probes.items + next_probe,
                             file->probes.items + file->probes.count);
        }
        xml_write_text(xml, text);
        xml_write_end(xml);
    }
}

void render_coverage_view(struct xml_writer *xml, const struct covered *covered)
{
    if (!covered->files.count)
        return;

    xml_write_start(xml, "covered");
    write_figures(xml, covered->totals);
    LIST_EACH (file, covered->files) {
        xml_write_start(xml, "file");
        xml_write_attribute(xml, "name", (*file)->name);
        write_figures(xml, (*file)->totals);
        write_lines(xml, *file);
        xml_write_end(xml);
    }
    xml_write_end(xml);
}
