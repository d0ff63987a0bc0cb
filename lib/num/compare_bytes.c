/* The exact comparison, for text, binary files and the outlines of XML. */
#include "num/explain.h"
#include "num/modes.h"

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
    num_explain_bytes(tally, offset);
}
