#include "num/census.h"

#include "num/outline.h"
#include "num/scanner.h"

static void count(struct num_scanner *scanner, struct num_census *census)
{
    const struct num_rules *rules = scanner->reader.rules;
    struct num_token token;

    for (num_scan(scanner, &token); token.kind != NUM_END; num_scan(scanner, &token)) {
        census->columns += token.kind < NUM_IGNORED;
        census->numbers += num_is_number(&token);
        census->nans += token.kind == NUM_NAN;

        if (token.kind == NUM_NEWLINE) {
            census->ends_inside_line = false;
        } else if (num_is_content(rules, &token)) {
            census->lines += !census->ends_inside_line;
            census->ends_inside_line = true;
        }
    }
}

bool num_take_census(const struct num_rules *rules, struct num_data data, struct num_census *census,
                     struct diag *diag)
{
    struct num_outline outline = {0};
    struct num_scanner scanner = {0};
    bool taken = rules->mode != NUM_XML || num_outline_read(&outline, data, false, diag);

    if (rules->mode == NUM_XML)
        data = (struct num_data){.text = buffer_text(&outline.text), .name = outline.name};

    *census = (struct num_census){0};
    taken = taken && num_reader_open(&scanner.reader, data, true, diag);
    if (taken) {
        num_scanner_start(&scanner, rules, false);
        count(&scanner, census);
        taken = !scanner.reader.failed;
    }

    num_reader_close(&scanner.reader);
    num_outline_free(&outline);
    return taken;
}
