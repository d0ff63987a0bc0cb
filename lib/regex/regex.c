/*
 * A regex has two PCRE2 programs, each made when first needed. The narrow one takes a byte for a
 * character and has only bitmaps for classes, so it serves ASCII subjects faster.
 */
#include "regex/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "regex/parser.h"
#include "regex/shortcut.h"
#include "regex/translate.h"

enum {
    /* The JIT pays off after about this much work, counted in bytes of subjects. */
    HOT_WORK = 4096,
    WORK_OF_A_CALL = 48,

    /* A test may end early, so it looks no further than this to learn that a subject is ASCII. */
    LONGEST_INSPECTED = 1024,

    /* Steps allowed from one starting position, before the automaton takes over or we give up. */
    STEPS_BEFORE_AUTOMATON = 200000,
    MOST_STEPS = 100000000,
    STEPS_A_BYTE = 64,

    AUTOMATON_WORKSPACE = 1 << 16,
    MOST_MEMORY = 1 << 30
};

struct program {
    pcre2_code *code;
    size_t longest_subject; /* that `code` is right for */
    size_t work;
    bool is_jitted;
};

struct regex {
    struct arena arena;
    struct text pattern;
    enum regex_dialect dialect;
    unsigned flags;
    const struct regex_node *tree;
    const struct regex_shortcut *shortcut; /* may be NULL */
    struct regex_group *groups;
    unsigned group_count;
    bool has_back_reference;
    struct program programs[2]; /* wide, narrow */
    pcre2_match_data *match;
};

static void *checked(void *block)
{
    if (!block)
        memory_exhausted();
    return block;
}

static pcre2_compile_context *compile_context(void)
{
    static pcre2_compile_context *context;

    if (!context) {
        context = checked(pcre2_compile_context_create(NULL));
        pcre2_set_newline(context, PCRE2_NEWLINE_LF);
        pcre2_set_parens_nest_limit(context, 4 * REGEX_MAX_NESTING);
    }
    return context;
}

static pcre2_match_context *match_context(void)
{
    static pcre2_match_context *context;

    if (!context) {
        context = checked(pcre2_match_context_create(NULL));
        pcre2_set_heap_limit(context, MOST_MEMORY / 1024);
        pcre2_set_depth_limit(context, UINT32_MAX);
    }
    return context;
}

/* Replaces the JIT's small default stack. False when that is done already, or impossible. */
static bool enlarge_jit_stack(void)
{
    static pcre2_jit_stack *stack;

    if (stack)
        return false;

    stack = pcre2_jit_stack_create(1 << 16, MOST_MEMORY, NULL);
    pcre2_jit_stack_assign(match_context(), NULL, stack);
    return stack;
}

bool regex_parse_flags(struct text letters, unsigned *flags)
{
    static const char known[] = {'s', 'm', 'i', 'x', 'q'};

    *flags = 0;
    for (size_t i = 0; i < letters.length; i++) {
        const char *letter = memchr(known, letters.data[i], sizeof(known));

        if (!letter)
            return false;
        *flags |= 1U << (letter - known);
    }
    return true;
}

static bool compile_plain(struct regex *regex, bool is_narrow, struct diag *diag)
{
    uint32_t options =
        (is_narrow ? 0 : PCRE2_UTF) | (regex->flags & REGEX_IGNORE_CASE ? PCRE2_CASELESS : 0);
    PCRE2_UCHAR reason[256];
    PCRE2_SIZE offset;
    int error;

    if (regex->flags & REGEX_LITERAL)
        options |= PCRE2_LITERAL;
    else
        options |= PCRE2_NEVER_BACKSLASH_C | (regex->flags & REGEX_DOT_ALL ? PCRE2_DOTALL : 0) |
                   (regex->flags & REGEX_MULTILINE ? PCRE2_MULTILINE : 0) |
                   (regex->flags & REGEX_IGNORE_SPACE ? PCRE2_EXTENDED : 0);

    pcre2_code *code = pcre2_compile((PCRE2_SPTR)regex->pattern.data, regex->pattern.length,
                                     options, &error, &offset, compile_context());

    if (!code) {
        pcre2_get_error_message(error, reason, sizeof(reason));
        regex_report_mistake(diag, regex->pattern, offset, (const char *)reason);
        return false;
    }

    regex->programs[is_narrow] = (struct program){.code = code, .longest_subject = SIZE_MAX};
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &regex->group_count);
    return true;
}

/* NULL when it is too large. */
static pcre2_code *code_of_tree(const struct regex *regex, struct regex_use use)
{
    uint32_t options = PCRE2_DOTALL | PCRE2_MULTILINE | PCRE2_MATCH_UNSET_BACKREF |
                       (use.is_ascii ? 0 : PCRE2_UTF | PCRE2_NO_UTF_CHECK) |
                       (use.by_automaton ? PCRE2_ANCHORED | PCRE2_NO_AUTO_POSSESS : 0);
    bool is_whole = regex->dialect == REGEX_XSD;
    struct buffer source = {0};
    PCRE2_SIZE offset;
    int error;

    /* The automaton tries all starting positions in one pass. */
    buffer_add_string(&source, is_whole ? "\\A" : use.by_automaton ? ".*" : "");
    regex_translate(regex->tree, use, &source);
    buffer_add_string(&source, is_whole ? "\\z" : "");

    pcre2_code *code = pcre2_compile((PCRE2_SPTR)buffer_string(&source), source.length, options,
                                     &error, &offset, compile_context());

    buffer_free(&source);
    return code;
}

static bool compile_tree(struct regex *regex, struct regex_use use)
{
    pcre2_code *code = code_of_tree(regex, use);
    struct program *program = &regex->programs[use.is_ascii];

    if (!code)
        return false;

    pcre2_code_free(program->code);
    *program = (struct program){.code = code, .longest_subject = use.longest};
    return true;
}

static bool parse(struct regex *regex, struct diag *diag)
{
    struct regex_parser parser = {&regex->arena, regex->pattern, regex->dialect, regex->flags,
                                  diag};

    regex->tree = regex_parse(&parser);
    regex->groups = parser.groups.items;
    regex->group_count = (unsigned)parser.groups.count;
    regex->has_back_reference = parser.has_back_reference;
    if (regex->tree && regex->dialect == REGEX_XPATH)
        regex->shortcut = regex_shortcut_of(&regex->arena, regex->tree);
    return regex->tree;
}

struct regex *regex_compile(struct text pattern, enum regex_dialect dialect, unsigned flags,
                            struct diag *diag)
{
    struct regex *regex = xcalloc(1, sizeof(*regex));

    regex->pattern = (struct text){arena_string(&regex->arena, pattern), pattern.length};
    regex->dialect = dialect;
    regex->flags = flags;

    if (dialect == REGEX_PCRE ? compile_plain(regex, !utf8_is_valid(pattern), diag)
                              : parse(regex, diag))
        return regex;
    regex_free(regex);
    return NULL;
}

void regex_free(struct regex *regex)
{
    if (!regex)
        return;

    pcre2_code_free(regex->programs[0].code);
    pcre2_code_free(regex->programs[1].code);
    pcre2_match_data_free(regex->match);
    arena_free(&regex->arena);
    free(regex->groups);
    free(regex);
}

const struct regex_node *regex_tree(const struct regex *regex)
{
    return regex->tree;
}

unsigned regex_group_count(const struct regex *regex)
{
    return regex->group_count;
}

unsigned regex_group_parent(const struct regex *regex, unsigned group)
{
    return regex->groups[group - 1].parent;
}

static enum regex_result trouble(const struct regex *regex, const char *reason, struct diag *diag)
{
    diag_set(diag, NO_PLACE, "cannot match the regular expression \"%.*s\": %s",
             TEXT_ARG(regex_excerpt(regex->pattern)), reason);
    return REGEX_TROUBLE;
}

/* Huge counts do not fit a general program, but may fit one for subjects as long as this. */
static bool compile_for(const struct regex_scan *scan, struct diag *diag)
{
    struct regex *regex = scan->regex;

    if (regex->dialect == REGEX_PCRE)
        return compile_plain(regex, scan->is_narrow, diag);
    if (compile_tree(regex, (struct regex_use){scan->is_narrow, REGEX_UNBOUNDED}) ||
        compile_tree(regex, (struct regex_use){scan->is_narrow, scan->subject.length}))
        return true;

    trouble(regex, "it is too large, or its counts are", diag);
    return false;
}

static const struct program *program_for(const struct regex_scan *scan, struct diag *diag)
{
    struct regex *regex = scan->regex;
    struct program *program = &regex->programs[scan->is_narrow];

    if ((!program->code || program->longest_subject < scan->subject.length) &&
        !compile_for(scan, diag))
        return NULL;
    if (!regex->match)
        regex->match = checked(pcre2_match_data_create(regex->group_count + 1, NULL));

    if (program->work < HOT_WORK) {
        program->work += WORK_OF_A_CALL + (scan->offset ? 0 : scan->subject.length);
        if (program->work >= HOT_WORK)
            program->is_jitted = pcre2_jit_compile(program->code, PCRE2_JIT_COMPLETE) == 0;
    }
    return program;
}

static int backtrack(const struct regex_scan *scan, const struct program *program, size_t steps)
{
    PCRE2_SPTR subject = (PCRE2_SPTR)scan->subject.data;
    size_t length = scan->subject.length;
    pcre2_match_context *context = match_context();
    pcre2_match_data *match = scan->regex->match;
    bool is_trusted = scan->regex->dialect != REGEX_PCRE || !scan->is_narrow;

    steps += STEPS_A_BYTE * length;
    pcre2_set_match_limit(context, steps < UINT32_MAX ? (uint32_t)steps : UINT32_MAX);

    /* A plain pattern can turn UTF on by itself, and then PCRE2 must check the subject. */
    int status =
        program->is_jitted && is_trusted
            ? pcre2_jit_match(program->code, subject, length, scan->offset, 0, match, context)
            : pcre2_match(program->code, subject, length, scan->offset,
                          is_trusted ? PCRE2_NO_UTF_CHECK : 0, match, context);

    if (status == PCRE2_ERROR_JIT_STACKLIMIT && enlarge_jit_stack())
        return backtrack(scan, program, steps);
    return status;
}

/* Follows all paths at once: slower as a rule, but never exponential. It captures nothing. */
static int run_automaton(const struct regex_scan *scan)
{
    pcre2_code *code =
        code_of_tree(scan->regex, (struct regex_use){scan->is_narrow, scan->subject.length, true});

    if (!code)
        return PCRE2_ERROR_MATCHLIMIT;

    int *workspace = xmalloc(AUTOMATON_WORKSPACE * sizeof(*workspace));

    pcre2_set_match_limit(match_context(), UINT32_MAX);

    int status =
        pcre2_dfa_match(code, (PCRE2_SPTR)scan->subject.data, scan->subject.length, scan->offset,
                        PCRE2_NO_UTF_CHECK | PCRE2_DFA_SHORTEST, scan->regex->match,
                        match_context(), workspace, AUTOMATON_WORKSPACE);

    free(workspace);
    pcre2_code_free(code);
    return status;
}

static int search(const struct regex_scan *scan, const struct program *program, bool needs_groups)
{
    const struct regex *regex = scan->regex;

    if (!regex->tree || regex->has_back_reference)
        return backtrack(scan, program, MOST_STEPS);

    int status = backtrack(scan, program, STEPS_BEFORE_AUTOMATON);

    if (status >= PCRE2_ERROR_NOMATCH)
        return status;

    status = run_automaton(scan);
    if (status == PCRE2_ERROR_NOMATCH || (status >= 0 && !needs_groups))
        return status;
    return backtrack(scan, program, MOST_STEPS);
}

static enum regex_result run(const struct regex_scan *scan, bool needs_groups, struct diag *diag)
{
    const struct regex *regex = scan->regex;

    if (scan->offset > scan->subject.length ||
        (regex->tree && regex->tree->shortest > scan->subject.length - scan->offset))
        return REGEX_NO_MATCH;

    const struct program *program = program_for(scan, diag);

    if (!program)
        return REGEX_TROUBLE;

    int status = search(scan, program, needs_groups);
    PCRE2_UCHAR reason[256];

    if (status >= PCRE2_ERROR_NOMATCH)
        return status >= 0 ? REGEX_MATCH : REGEX_NO_MATCH;
    if (status == PCRE2_ERROR_MATCHLIMIT)
        return trouble(regex, "it backtracks too much; avoid nested repetition", diag);

    pcre2_get_error_message(status, reason, sizeof(reason));
    return trouble(regex, (const char *)reason, diag);
}

struct regex_scan regex_scan(struct regex *regex, struct text subject)
{
    bool is_narrow = regex->tree ? utf8_is_ascii(subject)
                                 : !regex->programs[0].code ||
                                       !(utf8_is_ascii(subject) || utf8_is_valid(subject));

    return (struct regex_scan){regex, subject.data ? subject : TEXT(""), 0, is_narrow};
}

static bool has_shortcut(const struct regex_scan *scan)
{
    const struct regex_shortcut *shortcut = scan->regex->shortcut;

    return shortcut && (scan->is_narrow || !shortcut->needs_ascii);
}

static enum regex_result take_shortcut(struct regex_scan *scan, struct text *groups, size_t count)
{
    struct text match =
        regex_shortcut_find(scan->regex->shortcut, text_after(scan->subject, scan->offset));

    if (!match.data)
        return REGEX_NO_MATCH;

    for (size_t i = 0; i < count; i++)
        groups[i] = i ? (struct text){0} : match;
    scan->offset = (size_t)(text_end(match) - scan->subject.data);
    return REGEX_MATCH;
}

enum regex_result regex_test(struct regex *regex, struct text subject, struct diag *diag)
{
    struct regex_scan scan = {regex, subject};

    if (!regex->tree || subject.length <= LONGEST_INSPECTED)
        scan = regex_scan(regex, subject);
    return has_shortcut(&scan) ? take_shortcut(&scan, NULL, 0) : run(&scan, false, diag);
}

enum regex_result regex_scan_next(struct regex_scan *scan, struct text *groups, size_t count,
                                  struct diag *diag)
{
    if (has_shortcut(scan))
        return take_shortcut(scan, groups, count);

    enum regex_result result = run(scan, true, diag);

    if (result != REGEX_MATCH)
        return result;

    const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(scan->regex->match);
    struct text subject = scan->subject;

    for (size_t i = 0; i < count; i++) {
        if (i > scan->regex->group_count || offsets[2 * i] == PCRE2_UNSET)
            groups[i] = (struct text){0};
        else
            groups[i] =
                text_between(subject.data + offsets[2 * i], subject.data + offsets[2 * i + 1]);
    }

    scan->offset = offsets[1] + (offsets[0] == offsets[1]);
    while (!scan->is_narrow && scan->offset < subject.length &&
           utf8_is_continuation(subject.data[scan->offset]))
        scan->offset++;
    return REGEX_MATCH;
}
