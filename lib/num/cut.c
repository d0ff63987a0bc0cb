#include "num/cut.h"

#include "num/scanner.h"

enum {
    FLUSH_SIZE = 64 * 1024
};

/* What is known of the current line. */
struct row {
    size_t tokens;
    size_t cells;
    size_t gaps;      /* fields without a value, which are written once the line has a number */
    bool after_stars; /* all so far is one run of stars */
    bool is_banner;   /* as in "*** step 5 ***" */
    bool in_field;    /* something follows the last comma */
};

struct cutter {
    struct num_scanner scanner;
    struct buffer table;
    struct row row;
    char joint;
    FILE *out;
};

static void start_cell(struct cutter *cutter)
{
    if (cutter->table.length >= FLUSH_SIZE) {
        fwrite(cutter->table.data, 1, cutter->table.length, cutter->out);
        cutter->table.length = 0;
    }
    if (cutter->row.cells++)
        buffer_add_char(&cutter->table, cutter->joint);
}

static void write_gaps(struct cutter *cutter)
{
    for (; cutter->row.gaps; cutter->row.gaps--) {
        start_cell(cutter);
        buffer_add_string(&cutter->table, "nan");
    }
}

static bool is_comma(const struct cutter *cutter, const struct num_token *token)
{
    char separator = cutter->scanner.reader.rules->separator;
    char mark = token->kind == NUM_MARK ? *token->text.data : ' ';

    if (separator)
        return mark == separator && !cutter->scanner.position.is_quoted;
    return mark == ',' || mark == ';';
}

/* Two stars that touch something are a power or emphasis. */
static bool is_overflow(const struct cutter *cutter, const struct num_token *token)
{
    const char *at = token->text.data;

    return token->kind == NUM_WORD && *at == '*' &&
           (token->text.length > 2 ||
            (char_is_space(at[2]) && (!cutter->row.tokens || char_is_space(at[-1]))));
}

/* An empty field, or one that Fortran filled with stars, keeps its place in the row. */
static void note_gap(struct cutter *cutter, const struct num_token *token)
{
    const struct num_rules *rules = cutter->scanner.reader.rules;
    struct row *row = &cutter->row;
    bool is_stars = is_overflow(cutter, token);
    bool ends_field = is_comma(cutter, token);
    uint64_t field = cutter->scanner.position.column - (rules->separator != 0);

    if (row->after_stars && token->kind == NUM_WORD && !is_stars) {
        row->is_banner = true;
        row->gaps = 0;
    }

    row->gaps += is_stars && !row->is_banner;
    row->gaps += ends_field && !row->in_field && !num_ranges_hold(&rules->ignored_columns, field);
    row->after_stars = is_stars && !row->tokens;
    row->in_field = !ends_field;
    row->tokens++;
}

static void take_token(struct cutter *cutter, const struct num_token *token)
{
    if (num_ends_line(token)) {
        if (cutter->row.cells) {
            write_gaps(cutter);
            buffer_add_char(&cutter->table, '\n');
        }
        cutter->row = (struct row){0};
        return;
    }

    note_gap(cutter, token);
    if (num_is_number(token)) {
        write_gaps(cutter);
        start_cell(cutter);
        num_spell(token, &cutter->table);
        cutter->scanner.usage->saw_content = true;
    }
}

static bool write_table(struct cutter *cutter, const struct num_rules *rules, struct diag *diag)
{
    const struct num_reader *reader = &cutter->scanner.reader;
    struct num_token token;

    if (reader->is_binary)
        return diag_set(diag, FILE_PLACE(reader->name), "this is binary, not text");

    num_scanner_start(&cutter->scanner, rules, false);
    do {
        num_scan(&cutter->scanner, &token);
        if (cutter->scanner.is_inside_word && char_is_digit(*token.text.data))
            return diag_set(diag, (struct place){reader->name, reader->line},
                            "a number can be at most %d bytes long", NUM_LONGEST_TOKEN);
        take_token(cutter, &token);
    } while (token.kind != NUM_END && !ferror(cutter->out));

    fwrite(buffer_text(&cutter->table).data, 1, cutter->table.length, cutter->out);
    if (reader->failed)
        return false;
    if (!cutter->scanner.usage->saw_content && !rules->allow_empty)
        return diag_set(diag, FILE_PLACE(reader->name),
                        "found no number (allow-empty accepts that)");
    return num_usage_check(cutter->scanner.usage, reader->name, diag);
}

bool num_cut(const struct num_rules *rules, struct num_data data, bool is_flat, FILE *out,
             struct diag *diag)
{
    struct num_rules reading = *rules;
    struct num_usage usage;
    struct cutter cutter = {.scanner.usage = &usage, .joint = is_flat ? '\n' : '\t', .out = out};

    reading.scopes.count = 0; /* a shared rules file may have tolerances */
    num_usage_start(&usage, &reading);

    bool written = num_reader_open(&cutter.scanner.reader, data, true, diag) &&
                   write_table(&cutter, &reading, diag);

    num_reader_close(&cutter.scanner.reader);
    num_usage_free(&usage);
    buffer_free(&cutter.table);
    return written;
}
