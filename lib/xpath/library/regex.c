/* Functions that use regular expressions (F&O 3.1, 5.6). */
#include "xpath/library/regex.h"

#include "xpath/library/tables.h"

enum {
    GROUPS_ON_STACK = 10,
    TOKENS_ON_STACK = 32
};

static struct text flags_of(const struct value *arguments, const struct builtin_call *call,
                            size_t index)
{
    return index < call->expr.count ? value_text(arguments[index]) : TEXT("");
}

static struct regex *regex_of(struct value pattern, struct text flags)
{
    return regex_cached(value_text(pattern), flags, "FORX0002", "FORX0001");
}

static bool matches(struct regex *regex, struct text text)
{
    struct diag diag = {0};

    return regex_matched(regex_test(regex, text, &diag), &diag);
}

static struct regex *nonempty_regex_of(struct value pattern, struct text flags)
{
    struct regex *regex = regex_of(pattern, flags);

    if (!regex_tree(regex)->shortest && matches(regex, TEXT("")))
        error_raise("FORX0003", "the regular expression \"%.*s\" matches the empty string",
                    TEXT_ARG(value_text(pattern)));
    return regex;
}

static bool next_match(struct regex_scan *scan, struct text *groups, size_t count)
{
    struct diag diag = {0};

    return regex_matched(regex_scan_next(scan, groups, count, &diag), &diag);
}

static struct value fn_matches(const struct value *arguments, struct builtin_call *call,
                               const struct context *context UNUSED)
{
    struct regex *regex = regex_of(arguments[1], flags_of(arguments, call, 2));

    return value_boolean(matches(regex, value_text(arguments[0])));
}

/* Whether a replacement has a $ or a backslash. Raises the error for one that is misused. */
static bool has_escapes(struct text replacement)
{
    bool is_found = false;

    for (size_t i = 0; i < replacement.length; i++) {
        char c = replacement.data[i];

        if (c != '$' && c != '\\')
            continue;

        int next = ++i < replacement.length ? replacement.data[i] : 0;

        if (c == '$' ? !char_is_digit((char)next) : next != '$' && next != '\\')
            error_raise("FORX0004", "in the replacement \"%.*s\", write \\%c for a plain %c",
                        TEXT_ARG(replacement), c, c);
        is_found = true;
    }
    return is_found;
}

static void add_expanded(struct buffer *out, struct text replacement, const struct text *groups,
                         size_t count)
{
    const char *end = text_end(replacement);

    for (const char *next = replacement.data; next < end;) {
        if (*next != '$') {
            next += *next == '\\';
            buffer_add_char(out, *next++);
            continue;
        }

        size_t group = 0;

        for (next++; next < end && char_is_digit(*next); next++) {
            size_t longer = group * 10 + (size_t)(*next - '0');

            if (longer > 9 && longer >= count)
                break;
            group = longer;
        }
        if (group < count)
            buffer_add(out, groups[group]);
    }
}

static struct value fn_replace(const struct value *arguments, struct builtin_call *call,
                               const struct context *context UNUSED)
{
    struct text flags = flags_of(arguments, call, 3);
    struct regex *regex = nonempty_regex_of(arguments[1], flags);
    struct text replacement = value_text(arguments[2]);
    bool expands = !(flags.length && text_find(flags, TEXT("q"))) && has_escapes(replacement);
    size_t count = expands ? regex_group_count(regex) + 1 : 1;
    struct text few[GROUPS_ON_STACK];
    struct text *groups = count <= GROUPS_ON_STACK ? few : HEAP_ARRAY(struct text, count);
    struct regex_scan scan = regex_scan(regex, value_text(arguments[0]));
    const char *done = scan.subject.data;

    if (!next_match(&scan, groups, count))
        return value_string(scan.subject);

    struct buffer out = HEAP_BUFFER;

    buffer_reserve(&out, scan.subject.length - groups[0].length + replacement.length);
    do {
        buffer_add(&out, text_between(done, groups[0].data));
        if (expands)
            add_expanded(&out, replacement, groups, count);
        else
            buffer_add(&out, replacement);
        done = text_end(groups[0]);
    } while (next_match(&scan, groups, count));

    buffer_add(&out, text_between(done, text_end(scan.subject)));
    return value_string(buffer_text(&out));
}

/* Tokens are gathered in batches, so that most sequences are allocated once, at their size. */
struct tokens {
    struct value sequence;
    size_t count;
    struct text batch[TOKENS_ON_STACK];
};

static struct value tokens_flush(struct tokens *tokens)
{
    struct value *items = sequence_allocate(tokens->count);

    for (size_t i = 0; i < tokens->count; i++)
        items[i] = value_string(tokens->batch[i]);
    sequence_add_all(&tokens->sequence, sequence_of(items, tokens->count));
    tokens->count = 0;
    return tokens->sequence;
}

static void tokens_add(struct tokens *tokens, struct text token)
{
    if (tokens->count == TOKENS_ON_STACK)
        tokens_flush(tokens);
    tokens->batch[tokens->count++] = token;
}

static struct value words_of(struct text text)
{
    struct tokens tokens = {0};

    for (struct text word; text_next_word(&text, &word);)
        tokens_add(&tokens, word);
    return tokens_flush(&tokens);
}

static struct value fn_tokenize(const struct value *arguments, struct builtin_call *call,
                                const struct context *context UNUSED)
{
    struct text text = value_text(arguments[0]);

    if (call->expr.count == 1)
        return words_of(text);

    struct regex *regex = nonempty_regex_of(arguments[1], flags_of(arguments, call, 2));
    struct regex_scan scan = regex_scan(regex, text);
    struct tokens tokens = {0};
    const char *done = text.data;

    if (!text.length)
        return VALUE_EMPTY;

    for (struct text separator; next_match(&scan, &separator, 1); done = text_end(separator))
        tokens_add(&tokens, text_between(done, separator.data));
    tokens_add(&tokens, text_between(done, text_end(text)));
    return tokens_flush(&tokens);
}

struct analysis {
    struct output output;
    const struct scope *scope;
    const struct regex *regex;
    const struct text *groups;
    bool *is_written; /* by group */
};

static void open_element(struct analysis *analysis, const struct name *name)
{
    output_open_element(&analysis->output, name, analysis->scope, true, NULL);
}

static bool group_is_inside(const struct regex *regex, unsigned group, unsigned outer)
{
    while (group > outer)
        group = regex_group_parent(regex, group);
    return group == outer;
}

/* Of the unwritten groups inside `outer` that captured a part of `rest`, the leftmost; or 0. */
static unsigned next_group(const struct analysis *analysis, unsigned outer, struct text rest)
{
    const struct text *groups = analysis->groups;
    unsigned best = 0;

    for (unsigned group = outer + 1; group <= regex_group_count(analysis->regex); group++) {
        struct text text = groups[group];

        if (!text.data || analysis->is_written[group] || text.data < rest.data ||
            text_end(text) > text_end(rest) || !group_is_inside(analysis->regex, group, outer))
            continue;
        if (!best || text.data < groups[best].data)
            best = group;
    }
    return best;
}

static void write_group_content(struct analysis *analysis, unsigned outer)
{
    struct text rest = analysis->groups[outer];

    for (unsigned group; (group = next_group(analysis, outer, rest));) {
        struct text text = analysis->groups[group];

        analysis->is_written[group] = true;
        output_text(&analysis->output, text_between(rest.data, text.data));
        open_element(analysis, NAME(NO_NAME, URI_FN, "group"));
        output_attribute(&analysis->output, LOCAL_NAME("nr"), atomic_text(value_integer(group)), 0);
        write_group_content(analysis, group);
        output_close(&analysis->output);
        rest = text_between(text_end(text), text_end(rest));
    }
    output_text(&analysis->output, rest);
}

static struct value fn_analyze_string(const struct value *arguments, struct builtin_call *call,
                                      const struct context *context UNUSED)
{
    struct regex *regex = nonempty_regex_of(arguments[1], flags_of(arguments, call, 2));
    struct regex_pieces pieces = regex_split(regex, value_text(arguments[0]));
    struct analysis analysis = {.scope = scope_bind(&EMPTY_SCOPE, NO_NAME, URI_FN),
                                .regex = regex,
                                .is_written = heap_bytes(pieces.group_count)};

    output_start_sequence(&analysis.output);
    open_element(&analysis, NAME(NO_NAME, URI_FN, "analyze-string-result"));

    LIST_EACH (piece, pieces) {
        if (piece->groups) {
            open_element(&analysis, NAME(NO_NAME, URI_FN, "match"));
            analysis.groups = piece->groups;
            memset(analysis.is_written, 0, pieces.group_count);
            write_group_content(&analysis, 0);
        } else {
            open_element(&analysis, NAME(NO_NAME, URI_FN, "non-match"));
            output_text(&analysis.output, piece->text);
        }
        output_close(&analysis.output);
    }

    output_close(&analysis.output);
    return analysis.output.items;
}

const struct builtin regex_functions[] = {
    {"fn:matches(xs:string?, xs:string[, xs:string]) as xs:boolean", fn_matches},
    {"fn:replace(xs:string?, xs:string, xs:string[, xs:string]) as xs:string", fn_replace},
    {"fn:tokenize(xs:string?[, xs:string, xs:string]) as xs:string*", fn_tokenize},
    {"fn:analyze-string(xs:string?, xs:string[, xs:string]) as element(fn:analyze-string-result)",
     fn_analyze_string, CREATES_NODES},
    {0},
};
