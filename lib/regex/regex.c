#include "regex/regex.h"

#include <stdlib.h>

#include "regex/parser.h"
#include "regex/program.h"
#include "regex/search.h"
#include "regex/shortcut.h"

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

    if (dialect == REGEX_PCRE ? regex_program_check(regex, !utf8_is_valid(pattern), diag)
                              : parse(regex, diag))
        return regex;
    regex_free(regex);
    return NULL;
}

void regex_free(struct regex *regex)
{
    if (!regex)
        return;

    regex_programs_free(regex);
    regex_visits_free(&regex->visits);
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

static enum regex_result run(struct regex_scan *scan, bool needs_groups, struct diag *diag)
{
    const struct regex_node *tree = scan->regex->tree;

    if (scan->offset > scan->subject.length ||
        (tree && tree->shortest > scan->subject.length - scan->offset))
        return REGEX_NO_MATCH;
    return regex_search(scan, needs_groups, diag);
}

struct regex_scan regex_scan(struct regex *regex, struct text subject)
{
    bool is_narrow = regex->tree ? utf8_is_ascii(subject)
                                 : !regex->programs[REGEX_PLAIN][false].code ||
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

    /* A test may end early, so it does not read a long subject to learn whether that is ASCII. */
    if (!regex->tree || subject.length <= REGEX_SHORT_SUBJECT)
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
