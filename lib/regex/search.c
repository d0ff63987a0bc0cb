/*
 * A scan starts with the fastest method that cannot run away on its subject, and moves on to a
 * slower and safer one whenever that takes too many steps. Only the last one refuses.
 */
#include "regex/search.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/utf8.h"
#include "regex/parser.h"
#include "regex/program.h"

enum {
    STEPS_A_BYTE = 2000,
    MOST_DEBT = 50000000,
    MOST_DEBT_A_BYTE = 16,

    /* The same, while remembering is still to be tried. */
    EARLY_STEPS_A_BYTE = 32,
    EARLY_DEBT = 100000,
    EARLY_DEBT_A_BYTE = 4,

    /* At each character, the automaton takes time for the square of its states. */
    MOST_STATES = 8192,
    FEWEST_STATES = 128,
    MOST_AUTOMATON_WORK = 2000000000,
    WORKSPACE_A_STATE = 6,

    NO_PROGRAM = PCRE2_ERROR_NULL /* a status of our own */
};

static pcre2_match_context *match_context(void)
{
    static pcre2_match_context *context;

    if (!context) {
        context = pcre2_match_context_create(NULL);
        if (!context)
            memory_exhausted();
        pcre2_set_heap_limit(context, REGEX_MOST_MEMORY / 1024);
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

    stack = pcre2_jit_stack_create(1 << 16, REGEX_MOST_MEMORY, NULL);
    pcre2_jit_stack_assign(match_context(), NULL, stack);
    return stack;
}

/* Whether a status says that there is a match, or that there is none. */
static bool is_answer(int status)
{
    return status >= PCRE2_ERROR_NOMATCH;
}

/* Whether what can match from a place depends only on the position. */
static bool is_regular(const struct regex *regex)
{
    return regex->tree && !regex->has_back_reference;
}

static size_t steps_a_byte(const struct regex *regex)
{
    return STEPS_A_BYTE + regex->pattern.length;
}

static size_t most_debt(const struct regex_scan *scan)
{
    return MOST_DEBT + MOST_DEBT_A_BYTE * scan->subject.length;
}

/* `steps` are allowed from each starting position. */
static int backtrack(const struct regex_scan *scan, const struct regex_program *program,
                     size_t steps, uint32_t options)
{
    PCRE2_SPTR subject = (PCRE2_SPTR)scan->subject.data;
    size_t length = scan->subject.length;
    pcre2_match_context *context = match_context();
    pcre2_match_data *match = scan->regex->match;

    /* A pattern in PCRE2's syntax can turn UTF on by itself, and then the subject is checked. */
    bool is_trusted = scan->regex->tree || !scan->is_narrow;

    pcre2_set_match_limit(context, (uint32_t)MIN(steps, UINT32_MAX));
    if (program->is_jitted && is_trusted)
        return pcre2_jit_match(program->code, subject, length, scan->offset, options, match,
                               context);
    return pcre2_match(program->code, subject, length, scan->offset,
                       options | (is_trusted ? PCRE2_NO_UTF_CHECK : 0), match, context);
}

static int search_plainly(const struct regex_scan *scan, size_t steps)
{
    const struct regex_program *program = regex_program_for(scan, REGEX_PLAIN);

    if (!program)
        return NO_PROGRAM;

    int status = backtrack(scan, program, steps, 0);
    if (status == PCRE2_ERROR_JIT_STACKLIMIT && enlarge_jit_stack())
        return backtrack(scan, program, steps, 0);
    return status;
}

/* PCRE2's `^` fails after a newline that ends the subject, so no window ends in one. */
static size_t window_end(struct text subject, size_t start)
{
    size_t end = utf8_character_start(subject, start + REGEX_SHORT_SUBJECT);

    while (end > start && subject.data[end - 1] == '\n')
        end--;
    return end;
}

/*
 * Searches one short part after another. PCRE2 says when an attempt has reached the part's end, and
 * the next part starts with that attempt. One that fills its whole part gives PCRE2_ERROR_PARTIAL.
 */
static int search_in_windows(const struct regex_scan *scan, size_t steps)
{
    struct regex_scan window = *scan;

    while (scan->subject.length - window.offset > REGEX_SHORT_SUBJECT) {
        const struct regex_program *program = regex_program_for(scan, REGEX_WINDOWED);

        window.subject.length = window_end(scan->subject, window.offset);
        int status = program ? backtrack(&window, program, steps, PCRE2_PARTIAL_HARD) : NO_PROGRAM;
        if (status >= 0)
            return status;

        size_t next = status == PCRE2_ERROR_NOMATCH   ? window.subject.length
                      : status == PCRE2_ERROR_PARTIAL ? pcre2_get_startchar(scan->regex->match)
                                                      : window.offset;
        if (next == window.offset)
            return PCRE2_ERROR_PARTIAL;
        window.offset = next;
    }

    window.subject = scan->subject;
    return search_plainly(&window, steps);
}

/* For a pattern with no room for callouts: the starting positions share the steps. */
static int search_without_meter(const struct regex_scan *scan)
{
    const struct regex_program *program = regex_program_for(scan, REGEX_PLAIN);
    uint32_t options = 0;

    if (program)
        pcre2_pattern_info(program->code, PCRE2_INFO_ALLOPTIONS, &options);

    size_t starts = options & PCRE2_ANCHORED ? 1 : scan->subject.length + 1;
    return search_plainly(scan, steps_a_byte(scan->regex) + most_debt(scan) / starts);
}

static struct regex_meter meter_for(const struct regex_scan *scan, bool is_early)
{
    struct regex_meter meter = {scan->debt, most_debt(scan), steps_a_byte(scan->regex),
                                scan->paid_until, scan->offset};

    if (is_early) {
        meter.most_debt = EARLY_DEBT + EARLY_DEBT_A_BYTE * scan->subject.length;
        meter.steps_a_byte = EARLY_STEPS_A_BYTE;
    }
    return meter;
}

static int search_with_meter(struct regex_scan *scan, const struct regex_program *program,
                             struct regex_meter meter)
{
    pcre2_set_callout(match_context(), regex_meter_step, &meter);
    int status = backtrack(scan, program, SIZE_MAX, 0);
    pcre2_set_callout(match_context(), NULL, NULL);

    scan->debt = meter.debt;
    scan->paid_until = meter.start;
    return status;
}

static int search_metered(struct regex_scan *scan, bool is_early)
{
    const struct regex_program *program = regex_program_for(scan, REGEX_METERED);

    if (!program)
        return search_without_meter(scan);

    int status = search_with_meter(scan, program, meter_for(scan, is_early));
    if (status == PCRE2_ERROR_JIT_STACKLIMIT && enlarge_jit_stack())
        return search_with_meter(scan, program, meter_for(scan, is_early));
    return status;
}

static int search_remembering(struct regex_scan *scan)
{
    const struct regex_program *program = regex_program_for(scan, REGEX_REMEMBERING);
    struct regex_visits *visits = &scan->regex->visits;
    struct regex_meter meter = meter_for(scan, false);

    if (!program)
        return search_metered(scan, false);

    if (visits->places && visits->serial == scan->visits_serial)
        regex_visits_forget(visits, scan->offset);
    else
        regex_visits_start(visits, program->source_length);
    scan->visits_serial = visits->serial;
    meter.visits = visits;
    enlarge_jit_stack();

    int status = search_with_meter(scan, program, meter);
    if (status < 0)
        regex_visits_free(visits);
    return status;
}

/* Follows all paths at once. It needs no stack and copes with counts, but captures nothing. */
static int search_by_automaton(const struct regex_scan *scan)
{
    const struct regex_program *program = regex_program_for(scan, REGEX_AUTOMATON);
    size_t states = MOST_STATES;

    if (!program)
        return NO_PROGRAM;
    while (states > FEWEST_STATES && states * states * scan->subject.length > MOST_AUTOMATON_WORK)
        states /= 2;

    int *workspace = xcalloc(states * WORKSPACE_A_STATE, sizeof(*workspace));

    pcre2_set_match_limit(match_context(), UINT32_MAX);
    int status =
        pcre2_dfa_match(program->code, (PCRE2_SPTR)scan->subject.data, scan->subject.length,
                        scan->offset, PCRE2_NO_UTF_CHECK | PCRE2_DFA_SHORTEST, scan->regex->match,
                        match_context(), workspace, states * WORKSPACE_A_STATE);

    free(workspace);
    return status;
}

static int search(struct regex_scan *scan, bool needs_groups)
{
    const struct regex *regex = scan->regex;
    int status;

    if (scan->method == REGEX_PLAIN) {
        status = (regex->tree ? search_in_windows : search_plainly)(scan, steps_a_byte(regex));
        if (status != PCRE2_ERROR_MATCHLIMIT && status != PCRE2_ERROR_PARTIAL)
            return status;
    }

    if (scan->method != REGEX_REMEMBERING) {
        scan->method = REGEX_METERED;
        status = search_metered(scan, is_regular(regex));
        if (is_answer(status) || !is_regular(regex))
            return status;

        status = search_by_automaton(scan);
        if (status == PCRE2_ERROR_NOMATCH || (is_answer(status) && !needs_groups))
            return status;
    }

    scan->method = REGEX_REMEMBERING;
    return search_remembering(scan);
}

static const char *reason_for(int status, PCRE2_UCHAR *room, size_t size)
{
    if (status == NO_PROGRAM)
        return "it is too large, or its counts are";
    if (status == PCRE2_ERROR_MATCHLIMIT)
        return "it backtracks too much; avoid nested repetition";

    pcre2_get_error_message(status, room, size);
    return (const char *)room;
}

enum regex_result regex_search(struct regex_scan *scan, bool needs_groups, struct diag *diag)
{
    struct regex *regex = scan->regex;
    PCRE2_UCHAR room[256];

    if (!regex->match)
        regex->match = pcre2_match_data_create(regex->group_count + 1, NULL);
    if (!regex->match)
        memory_exhausted();

    int status = search(scan, needs_groups);
    if (is_answer(status))
        return status == PCRE2_ERROR_NOMATCH ? REGEX_NO_MATCH : REGEX_MATCH;

    /* A pattern that was valid by characters need not be so by bytes. */
    if (status == NO_PROGRAM && !regex->tree && !regex_program_check(regex, scan->is_narrow, diag))
        return REGEX_TROUBLE;

    diag_set(diag, NO_PLACE, "cannot match the regular expression \"%.*s\": %s",
             TEXT_ARG(regex_excerpt(regex->pattern)), reason_for(status, room, sizeof(room)));
    return REGEX_TROUBLE;
}
