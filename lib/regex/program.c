#include "regex/program.h"

#include "regex/parser.h"

enum {
    /* The JIT pays off after about this much work, counted in bytes of subjects. */
    HOT_WORK = 4096,
    WORK_OF_A_CALL = 48,

    /* How many of PCRE2's groups a translation may nest for one of the pattern's. */
    GROUPS_A_LEVEL = 6
};

static pcre2_compile_context *compile_context(void)
{
    static pcre2_compile_context *context;

    if (!context) {
        context = pcre2_compile_context_create(NULL);
        if (!context)
            memory_exhausted();
        pcre2_set_newline(context, PCRE2_NEWLINE_LF);
        pcre2_set_parens_nest_limit(context, GROUPS_A_LEVEL * REGEX_MAX_NESTING);
    }
    return context;
}

static uint32_t options_of_flags(unsigned flags)
{
    uint32_t options = flags & REGEX_IGNORE_CASE ? PCRE2_CASELESS : 0;

    if (flags & REGEX_LITERAL)
        return options | PCRE2_LITERAL;
    return options | PCRE2_NEVER_BACKSLASH_C | (flags & REGEX_DOT_ALL ? PCRE2_DOTALL : 0) |
           (flags & REGEX_MULTILINE ? PCRE2_MULTILINE : 0) |
           (flags & REGEX_IGNORE_SPACE ? PCRE2_EXTENDED : 0);
}

static struct regex_program compile_as_written(const struct regex *regex, struct regex_use use,
                                               int *error, PCRE2_SIZE *offset)
{
    uint32_t options = options_of_flags(regex->flags) | (use.is_ascii ? 0 : PCRE2_UTF) |
                       (use.method == REGEX_METERED ? PCRE2_AUTO_CALLOUT : 0);
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)regex->pattern.data, regex->pattern.length,
                                     options, error, offset, compile_context());

    return (struct regex_program){code, REGEX_UNBOUNDED, regex->pattern.length};
}

static struct regex_program compile_tree(const struct regex *regex, struct regex_use use)
{
    bool by_automaton = use.method == REGEX_AUTOMATON;
    bool is_whole = regex->dialect == REGEX_XSD;
    uint32_t options = PCRE2_DOTALL | PCRE2_MULTILINE | PCRE2_MATCH_UNSET_BACKREF |
                       (use.is_ascii ? 0 : PCRE2_UTF | PCRE2_NO_UTF_CHECK) |
                       (by_automaton ? PCRE2_ANCHORED | PCRE2_NO_AUTO_POSSESS : 0);
    struct buffer source = {0};

    /* The automaton tries all starting positions in one pass. */
    buffer_add_string(&source, is_whole ? "\\A" : by_automaton ? ".*" : "");
    regex_translate(regex->tree, use, &source);
    buffer_add_string(&source, is_whole ? "\\z" : "");

    pcre2_code *code = pcre2_compile((PCRE2_SPTR)buffer_string(&source), source.length, options,
                                     &(int){0}, &(PCRE2_SIZE){0}, compile_context());
    struct regex_program program = {code, use.longest, source.length};

    buffer_free(&source);
    return program;
}

bool regex_program_check(struct regex *regex, bool is_narrow, struct diag *diag)
{
    struct regex_program *program = &regex->programs[REGEX_PLAIN][is_narrow];
    PCRE2_UCHAR reason[256];
    PCRE2_SIZE offset;
    int error;

    *program =
        compile_as_written(regex, (struct regex_use){REGEX_PLAIN, is_narrow}, &error, &offset);
    if (program->code) {
        pcre2_pattern_info(program->code, PCRE2_INFO_CAPTURECOUNT, &regex->group_count);
        return true;
    }

    pcre2_get_error_message(error, reason, sizeof(reason));
    regex_report_mistake(diag, regex->pattern, offset, (const char *)reason);
    return false;
}

/* Huge counts do not fit a general program, but may fit one for subjects as long as this. */
static struct regex_program compile_for(const struct regex_scan *scan, enum regex_method method)
{
    struct regex_use use = {method, scan->is_narrow, REGEX_UNBOUNDED};

    if (!scan->regex->tree)
        return compile_as_written(scan->regex, use, &(int){0}, &(PCRE2_SIZE){0});

    struct regex_program general = compile_tree(scan->regex, use);

    use.longest = scan->subject.length;
    return general.code ? general : compile_tree(scan->regex, use);
}

/* A program that is too large is not tried again for a subject of the same length. */
static bool suits(const struct regex_program *program, size_t length)
{
    if (program->code)
        return length <= program->longest_subject;
    return program->source_length && length == program->longest_subject;
}

const struct regex_program *regex_program_for(const struct regex_scan *scan,
                                              enum regex_method method)
{
    struct regex_program *program = &scan->regex->programs[method][scan->is_narrow];

    if (!suits(program, scan->subject.length)) {
        pcre2_code_free(program->code);
        *program = compile_for(scan, method);
    }
    if (!program->code)
        return NULL;

    if (program->work < HOT_WORK && method != REGEX_AUTOMATON) {
        program->work += method == REGEX_PLAIN
                             ? WORK_OF_A_CALL + (scan->offset ? 0 : scan->subject.length)
                             : HOT_WORK;
        if (program->work >= HOT_WORK)
            program->is_jitted = pcre2_jit_compile(program->code, method == REGEX_WINDOWED
                                                                      ? PCRE2_JIT_PARTIAL_HARD
                                                                      : PCRE2_JIT_COMPLETE) == 0;
    }
    return program;
}

void regex_programs_free(struct regex *regex)
{
    for (size_t method = 0; method < REGEX_METHOD_COUNT; method++) {
        pcre2_code_free(regex->programs[method][false].code);
        pcre2_code_free(regex->programs[method][true].code);
    }
}
