/* Drafts a template from the first output, with a hole wherever the others differ from it. */
#include <stdlib.h>

#include "num/cut.h"
#include "num/scanner.h"
#include "num/word.h"

#define ANY_WORD "{{/\\S+/}}"
#define ANY_TEXT "{{/.*/}}"

struct sample {
    struct num_scanner scanner;
    LIST(struct num_token) tokens; /* of the current line */
};

struct drafter {
    struct sample *samples;
    size_t count;
    struct buffer line;
    const char *copied; /* how far the first sample's line is in `line` */
};

/* Lines are paired from their start, or from their end. */
static const struct num_token *token_at(const struct sample *sample, size_t index, bool from_end)
{
    if (index >= sample->tokens.count)
        return NULL;
    return &sample->tokens.items[from_end ? sample->tokens.count - 1 - index : index];
}

static bool have_same_role(const struct drafter *drafter, size_t index, bool from_end)
{
    const struct num_token *first = token_at(drafter->samples, index, from_end);

    for (size_t i = 0; i < drafter->count; i++) {
        const struct num_token *other = token_at(&drafter->samples[i], index, from_end);

        if (!first || !other || num_is_number(first) != num_is_number(other))
            return false;
        if (!num_is_number(first) && !num_text_matches(first, other) &&
            (first->kind != other->kind || first->kind == NUM_MARK))
            return false;
    }
    return true;
}

static void open_hole(struct drafter *drafter, const char *start, const char *end)
{
    buffer_add(&drafter->line, text_between(drafter->copied, start));
    drafter->copied = end;
}

static void add_stamp_pattern(struct buffer *out, struct text stamp)
{
    const char *run = "\\d+";

    for (size_t i = 0; i < stamp.length; i++)
        run = num_is_letter(stamp.data[i]) ? "\\w+" : run;

    buffer_add_string(out, "{{/");
    for (const char *at = stamp.data; at < text_end(stamp);) {
        if (num_word_character(at)) {
            buffer_add_string(out, run);
            at = num_run_end(at);
        } else if (*at == ' ') {
            buffer_add_string(out, " +");
            at += strspn(at, " ");
        } else {
            buffer_printf(out, "%s%c", *at == '.' || *at == '+' ? "\\" : "", *at);
            at++;
        }
    }
    buffer_add_string(out, "/}}");
}

/* Twice the largest distance from the first sample; infinite when no tolerance covers them. */
static long double find_spread(const struct drafter *drafter, size_t index, bool from_end)
{
    const struct num_token *first = token_at(drafter->samples, index, from_end);
    long double spread = 0;

    for (size_t i = 1; i < drafter->count; i++) {
        const struct num_token *other = token_at(&drafter->samples[i], index, from_end);

        if (num_is_finite(first) && num_is_finite(other))
            spread = fmaxl(spread, 2 * num_measure(first, other).absolute);
        else if (first->kind != other->kind ||
                 (first->kind == NUM_INFINITE && first->negative != other->negative))
            return INFINITY;
    }
    return spread;
}

static bool varies(const struct drafter *drafter, size_t index, bool from_end)
{
    for (size_t i = 1; i < drafter->count; i++) {
        if (!num_text_matches(token_at(drafter->samples, index, from_end),
                              token_at(&drafter->samples[i], index, from_end)))
            return true;
    }
    return false;
}

static void draft_token(struct drafter *drafter, size_t index, bool from_end)
{
    const struct num_token *token = token_at(drafter->samples, index, from_end);
    long double spread = num_is_number(token) ? find_spread(drafter, index, from_end) : 0;
    bool is_free = isinf(spread) || (token->kind == NUM_WORD && varies(drafter, index, from_end));
    bool is_brace = token->text.data[0] == '{' && token->text.data[1] == '{';

    if (!is_free && !is_brace && spread == 0 && token->kind != NUM_STAMP)
        return;

    open_hole(drafter, token->text.data, text_end(token->text));
    if (is_free) {
        buffer_add_string(&drafter->line,
                          memchr(token->text.data, ' ', token->text.length) ? ANY_TEXT : ANY_WORD);
    } else if (is_brace) {
        buffer_add_string(&drafter->line, "{{/\\{/}}");
    } else if (token->kind == NUM_STAMP) {
        add_stamp_pattern(&drafter->line, token->text);
    } else {
        buffer_add_string(&drafter->line, "{{");
        num_spell(token, &drafter->line);
        buffer_printf(&drafter->line, " absolute=%.2Lg}}", spread);
    }
}

static void draft_line(struct drafter *drafter)
{
    const struct sample *first = drafter->samples;
    const char *end = first->scanner.reader.end - 1;
    size_t fewest = SIZE_MAX;
    size_t most = 0;
    size_t leading = 0;
    size_t trailing = 0;

    for (const struct sample *sample = first; sample < first + drafter->count; sample++) {
        fewest = sample->tokens.count < fewest ? sample->tokens.count : fewest;
        most = sample->tokens.count > most ? sample->tokens.count : most;
    }

    drafter->copied = first->scanner.reader.start;
    for (; have_same_role(drafter, leading, false); leading++)
        draft_token(drafter, leading, false);

    if (leading < most) {
        while (leading + trailing < fewest && have_same_role(drafter, trailing, true))
            trailing++;

        const struct num_token *opening = token_at(first, leading, false);
        const struct num_token *closing = token_at(first, trailing, true);
        const char *start = opening ? opening->text.data : end;
        bool is_empty = !closing || text_end(closing->text) < start;

        open_hole(drafter, start, is_empty ? start : text_end(closing->text));
        buffer_add_string(&drafter->line, ANY_TEXT);
        while (trailing)
            draft_token(drafter, --trailing, true);
    }
    buffer_add(&drafter->line, text_between(drafter->copied, end + 1));
}

static bool read_line(struct sample *sample)
{
    struct num_token token;

    sample->tokens.count = 0;
    for (num_scan(&sample->scanner, &token); !num_ends_line(&token);
         num_scan(&sample->scanner, &token))
        LIST_ADD(sample->tokens, token);
    return token.kind != NUM_END;
}

static bool draft_lines(struct drafter *drafter, FILE *out, struct diag *diag)
{
    const struct num_reader *first = &drafter->samples[0].scanner.reader;

    for (bool is_empty = true;; is_empty = false) {
        bool has_line = false;

        for (size_t i = 0; i < drafter->count; i++) {
            const struct num_reader *reader = &drafter->samples[i].scanner.reader;
            bool has_own = read_line(&drafter->samples[i]);

            has_line = i ? has_line : has_own;
            if (reader->failed)
                return false;
            if (has_own != has_line)
                return diag_set(diag, FILE_PLACE(reader->name),
                                "it has %s lines than %s; ignore those that come and go",
                                has_own ? "more" : "fewer", first->name);
        }
        if (!has_line)
            return !is_empty || diag_set(diag, FILE_PLACE(first->name), "there is no line to read");

        drafter->line.length = 0;
        draft_line(drafter);
        fwrite(drafter->line.data, 1, drafter->line.length, out);
    }
}

bool num_draft(const struct num_rules *rules, char *const *paths, size_t count, FILE *out,
               struct diag *diag)
{
    struct drafter drafter = {xcalloc(count, sizeof(struct sample)), count};
    bool drafted = true;

    for (size_t i = 0; i < count && drafted; i++) {
        struct num_scanner *scanner = &drafter.samples[i].scanner;

        drafted = num_reader_open(&scanner->reader, (struct num_data){paths[i]}, true, diag);
        if (drafted)
            num_scanner_start(scanner, rules, true);
    }

    /* The same rules will skip as many lines of the template. */
    for (uint64_t i = 0; drafted && i < drafter.samples[0].scanner.reader.line - 1; i++)
        fputs(ANY_TEXT "\n", out);
    drafted = drafted && draft_lines(&drafter, out, diag);

    for (size_t i = 0; i < count; i++) {
        num_reader_close(&drafter.samples[i].scanner.reader);
        free(drafter.samples[i].tokens.items);
    }
    free(drafter.samples);
    buffer_free(&drafter.line);
    return drafted;
}
