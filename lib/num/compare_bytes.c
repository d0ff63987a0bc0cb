/* The exact comparison, for text, binary files and the outlines of XML. */
#include <inttypes.h>

#include "num/modes.h"

static void add_side(struct buffer *out, const char *sign, const struct num_reader *reader)
{
    buffer_add_string(out, sign);
    if (reader->at < reader->end)
        num_reader_excerpt(reader, reader->at, out);
    else
        buffer_add_string(out, "(the end of the file)");
    buffer_add_char(out, '\n');
}

static void describe(const struct num_tally *tally, uint64_t offset)
{
    const struct num_reader *expected = &tally->expected.reader;
    const struct num_reader *actual = &tally->actual.reader;
    const unsigned *expected_lines = tally->comparison->expected.lines;
    const unsigned *actual_lines = tally->comparison->actual.lines;
    struct num_result *result = tally->result;

    if (expected->is_binary && actual->is_binary) {
        buffer_printf(&result->summary, "binary files differ at byte %" PRIu64 "\n", offset + 1);
        return;
    }

    uint64_t line = expected_lines ? expected_lines[expected->line - 1] : expected->line;
    uint64_t actual_line = actual_lines ? actual_lines[actual->line - 1] : actual->line;

    buffer_printf(&result->summary, "the %s differs from line %" PRIu64 "\n",
                  expected_lines ? "XML" : "text", line);
    buffer_printf(&result->details, "line %" PRIu64, line);
    if (actual_line != line)
        buffer_printf(&result->details, " (%" PRIu64 " of the output)", actual_line);
    buffer_add_string(&result->details, ":\n");
    add_side(&result->details, "  - ", expected);
    add_side(&result->details, "  + ", actual);
}

void num_compare_bytes(struct num_tally *tally)
{
    struct num_reader *expected = &tally->expected.reader;
    struct num_reader *actual = &tally->actual.reader;
    uint64_t offset = 0;

    for (;;) {
        bool has_expected = num_reader_fill(expected);
        bool has_actual = num_reader_fill(actual);

        if (!has_expected && !has_actual) {
            buffer_add_string(&tally->result->summary, "no differences\n");
            return;
        }

        size_t length = num_readers_common_length(expected, actual);
        tally->expected.usage->saw_content = true;
        if (!length)
            break;

        /* A CR at the very end of a view waits for what follows it. */
        length -= length > 1 && expected->at[length - 1] == '\r';
        expected->line += num_count_lines((struct text){expected->at, length});
        actual->line += num_count_lines((struct text){actual->at, length});
        expected->at += length;
        actual->at += length;
        offset += length;
    }

    tally->result->differs = true;
    tally->result->difference_count = 1;
    describe(tally, offset);
}
