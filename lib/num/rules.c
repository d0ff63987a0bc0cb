#include "num/rules.h"

#include <stdlib.h>

#include "base/input.h"
#include "base/suggestion.h"
#include "base/utf8.h"
#include "regex/regex.h"

#define FIELD(member) offsetof(struct num_rules, member)

static const char *const mode_names[] = {"numeric", "template", "text", "xml"};

/* ranges: range (',' range)*    range: N | N '-' | N '-' M */
static bool add_ranges(struct num_ranges *ranges, struct text value, struct diag *diag)
{
    struct text rest = value;
    bool is_valid;

    do {
        struct num_range range = {0};

        is_valid = text_take_number(&rest, &range.first) && range.first;
        range.last = range.first;
        if (text_take(&rest, "-")) {
            range.last = UINT64_MAX;
            if (rest.length && *rest.data != ',')
                is_valid &= text_take_number(&rest, &range.last) && range.last >= range.first;
        }
        LIST_ADD(*ranges, range);
    } while (is_valid && text_take(&rest, ","));

    return (is_valid && !rest.length) ||
           diag_set(diag, NO_PLACE, "expected numbers from 1, as in 2,4-6,9-, not '%.*s'",
                    TEXT_ARG(value));
}

static bool add_tolerance(struct num_rules *rules, const struct num_rule *rule, struct text value,
                          struct diag *diag)
{
    rules->has_tolerance = true;
    return num_tolerance_set(&rules->tolerance, text_of(rule->name), value, &rules->arena, diag);
}

static bool add_scope(struct num_rules *rules, UNUSED const struct num_rule *rule,
                      struct text settings, struct diag *diag)
{
    LIST_ADD(rules->scopes, (struct num_scope){.spelling = arena_string(&rules->arena, settings)});

    struct num_scope *scope = &LIST_LAST(rules->scopes);
    bool has_tolerance = false;
    struct text setting;
    struct text name;
    struct text value;

    while (text_next_word(&settings, &setting)) {
        if (!num_split_setting(setting, &name, &value, diag))
            return false;

        bool is_columns = text_is(name, "columns") || text_is(name, "column");
        if (is_columns || text_is(name, "lines") || text_is(name, "line")) {
            if (!add_ranges(is_columns ? &scope->columns : &scope->lines, value, diag))
                return false;
        } else if (!num_tolerance_set(&scope->tolerance, name, value, &rules->arena, diag)) {
            return false;
        } else {
            has_tolerance = true;
        }
    }

    rules->has_tolerance = true;
    return (has_tolerance && (scope->columns.count || scope->lines.count)) ||
           diag_set(diag, NO_PLACE,
                    "where needs a place and a tolerance, as in 'columns=2-4 relative=1e-6'");
}

static void *field_of(struct num_rules *rules, const struct num_rule *rule)
{
    return (char *)rules + rule->field;
}

static bool add_flag(struct num_rules *rules, const struct num_rule *rule, UNUSED struct text value,
                     UNUSED struct diag *diag)
{
    bool *flag = field_of(rules, rule);

    *flag = true;
    return true;
}

static bool add_mode(struct num_rules *rules, const struct num_rule *rule, UNUSED struct text value,
                     UNUSED struct diag *diag)
{
    for (size_t mode = 0; mode < COUNT_OF(mode_names); mode++) {
        if (strcmp(rule->name, mode_names[mode]) == 0)
            rules->mode = (enum num_mode)mode;
    }
    return true;
}

static bool add_separator(struct num_rules *rules, UNUSED const struct num_rule *rule,
                          struct text value, struct diag *diag)
{
    if (text_is(value, "tab"))
        rules->separator = '\t';
    else if (value.length == 1 && *value.data && strchr(",;|&", *value.data))
        rules->separator = *value.data;
    else
        return diag_set(diag, NO_PLACE, "the separator is one of , ; | & and tab");
    return true;
}

static bool add_skip(struct num_rules *rules, UNUSED const struct num_rule *rule, struct text value,
                     struct diag *diag)
{
    return (text_take_number(&value, &rules->skip) && !value.length) ||
           diag_set(diag, NO_PLACE, "skip needs a number of lines");
}

static bool add_columns(struct num_rules *rules, UNUSED const struct num_rule *rule,
                        struct text value, struct diag *diag)
{
    return add_ranges(&rules->ignored_columns, value, diag);
}

static bool lacks_block_end(const struct num_rules *rules)
{
    return rules->blocks.count && !LIST_LAST(rules->blocks).to;
}

static bool refuse_lone_block_rule(struct diag *diag)
{
    return diag_set(diag, NO_PLACE, "each ignore-from needs one ignore-to after it");
}

static bool add_block_pattern(struct num_rules *rules, const struct num_rule *rule,
                              struct text value, struct diag *diag)
{
    bool closes = strcmp(rule->name, "ignore-to") == 0;

    if (closes != lacks_block_end(rules))
        return refuse_lone_block_rule(diag);

    struct regex *pattern = regex_compile(value, REGEX_PCRE, 0, diag);
    if (!pattern)
        return false;

    if (closes)
        LIST_LAST(rules->blocks).to = pattern;
    else
        LIST_ADD(rules->blocks, (struct num_block){pattern});
    return true;
}

static bool add_pattern(struct num_rules *rules, const struct num_rule *rule, struct text value,
                        struct diag *diag)
{
    struct num_patterns *patterns = field_of(rules, rule);
    struct regex *pattern = regex_compile(value, REGEX_PCRE, 0, diag);

    if (pattern)
        LIST_ADD(*patterns, pattern);
    return pattern != NULL;
}

const struct num_rule num_rule_table[] = {
    {'a', "absolute", "ABS", "pass an error up to ABS", false, add_tolerance},
    {'r', "relative", "REL", "pass an error up to REL * |expected|", false, add_tolerance},
    {0, "peak", "REL", "pass an error up to REL * the column's peak", false, add_tolerance},
    {0, "digits", "N", "pass values that agree in N significant digits", false, add_tolerance},
    {0, "ulps", "N", "pass values at most N doubles apart", false, add_tolerance},
    {0, "float-ulps", "N", "pass values at most N floats apart", false, add_tolerance},
    {0, "where", "SETTINGS", "such as 'columns=2-4 lines=10- relative=1e-3'", false, add_scope},
    {0, "fail-nan", NULL, "fail every NaN, even an expected one", false, add_flag, FIELD(fail_nan)},
    {0, "skip", "N", "ignore the first N lines", true, add_skip},
    {0, "ignore-lines", "REGEX", "ignore the lines that match", true, add_pattern,
     FIELD(ignored_lines)},
    {0, "only-lines", "REGEX", "ignore the lines that do not match", true, add_pattern,
     FIELD(only_lines)},
    {0, "ignore-from", "REGEX", "ignore a block from a line that matches ...", true,
     add_block_pattern},
    {0, "ignore-to", "REGEX", "... to the next that matches this", true, add_block_pattern},
    {0, "ignore-text", "REGEX", "ignore the parts of a line that match", true, add_pattern,
     FIELD(ignored_text)},
    {0, "ignore-columns", "LIST", "ignore columns, such as 1,4-6", true, add_columns},
    {0, "separator", "CHAR", "count columns by , ; | & or tab", true, add_separator},
    {0, "decimal-comma", NULL, "read 1,5 as 1.5", true, add_flag, FIELD(decimal_comma)},
    {0, "allow-empty", NULL, "accept that nothing is left to read", true, add_flag,
     FIELD(allow_empty)},
    {0, "numeric", NULL, "compare numbers by value (the default)", false, add_mode},
    {0, "template", NULL, "take the reference as a template", false, add_mode},
    {0, "text", NULL, "compare byte by byte", false, add_mode},
    {0, "xml", NULL, "compare as XML documents", false, add_mode}};

static const struct num_rule *find_rule(struct text name, struct diag *diag)
{
    struct suggestion suggestion = {name};

    for (size_t i = 0; i < NUM_RULE_COUNT; i++) {
        if (text_is(name, num_rule_table[i].name))
            return &num_rule_table[i];
    }

    for (size_t i = 0; i < NUM_RULE_COUNT; i++)
        suggestion_offer(&suggestion, num_rule_table[i].name);
    if (suggestion.best)
        diag_set(diag, NO_PLACE, "there is no rule '%.*s'; did you mean '%s'?", TEXT_ARG(name),
                 suggestion.best);
    else
        diag_set(diag, NO_PLACE, "there is no rule '%.*s'; see numrules(5)", TEXT_ARG(name));
    return NULL;
}

/* A rules file trims its values, so an empty group guards a pattern's outer blanks. */
static void record(struct num_rules *rules, const struct num_rule *rule, struct text value)
{
    bool is_pattern = rule->add == add_pattern || rule->add == add_block_pattern;

    buffer_add_string(&rules->source, rule->name);
    if (rule->argument)
        buffer_printf(&rules->source, " %s%.*s%s",
                      is_pattern && char_is_space(value.data[0]) ? "(?:)" : "", TEXT_ARG(value),
                      is_pattern && char_is_space(value.data[value.length - 1]) ? "(?:)" : "");
    buffer_add_char(&rules->source, '\n');
}

static bool add_rule(struct num_rules *rules, struct text name, struct text value,
                     struct diag *diag)
{
    const struct num_rule *rule = find_rule(name, diag);

    if (!rule)
        return false;
    if (!rule->argument != !value.length)
        return diag_set(diag, NO_PLACE, "%s takes %s value", rule->name,
                        rule->argument ? "a" : "no");
    if (memchr(value.data, '\n', value.length))
        return diag_set(diag, NO_PLACE, "the value of %s must be one line", rule->name);
    if (!rule->add(rules, rule, value, diag))
        return false;

    record(rules, rule, value);
    return true;
}

bool num_rules_add(struct num_rules *rules, const char *name, const char *value, struct diag *diag)
{
    return add_rule(rules, text_of(name), text_of(value ? value : ""), diag);
}

bool num_rules_parse(struct num_rules *rules, struct text text, struct place place,
                     struct diag *diag)
{
    struct text line;
    struct text name;

    text = utf8_skip_bom(text);
    if (text.length && memchr(text.data, '\0', text.length))
        return diag_set(diag, place, "the rules are binary or UTF-16; save them as UTF-8");

    for (; text_next_line(&text, &line); place.line++) {
        struct diag cause = {0};

        if (!text_next_word(&line, &name) || *name.data == '#')
            continue;
        if (!add_rule(rules, name, line.length ? text_trim(line) : TEXT(""), &cause)) {
            diag_set(diag, place, "%s", cause.message);
            diag_free(&cause);
            return false;
        }
    }
    return true;
}

bool num_rules_read(struct num_rules *rules, const char *path, struct diag *diag)
{
    struct buffer content = {0};
    bool added = input_read_file(path, &content, diag) &&
                 num_rules_parse(rules, buffer_text(&content), (struct place){path, 1}, diag);

    buffer_free(&content);
    return added;
}

bool num_rules_use_peak(const struct num_rules *rules)
{
    LIST_EACH (scope, rules->scopes) {
        if (scope->tolerance.peak.text.length)
            return true;
    }
    return rules->tolerance.peak.text.length > 0;
}

bool num_rules_check(const struct num_rules *rules, struct diag *diag)
{
    bool is_positional = rules->scopes.count || rules->ignored_columns.count || rules->separator;

    if (lacks_block_end(rules))
        return refuse_lone_block_rule(diag);
    if (rules->mode == NUM_TEXT && (rules->has_tolerance || rules->fail_nan || is_positional))
        return diag_set(diag, NO_PLACE, "exact text has no tolerances, NaNs or columns");
    if (rules->mode == NUM_XML && (is_positional || rules->skip))
        return diag_set(diag, NO_PLACE, "XML has no line ranges or columns");
    if (rules->mode == NUM_TEMPLATE && rules->separator)
        return diag_set(diag, NO_PLACE, "separator does not go with template");
    if (rules->mode != NUM_NUMERIC && num_rules_use_peak(rules))
        return diag_set(diag, NO_PLACE, "peak does not go with %s", mode_names[rules->mode]);
    return true;
}

bool num_ranges_hold(const struct num_ranges *ranges, uint64_t number)
{
    LIST_EACH (range, *ranges) {
        if (number >= range->first && number <= range->last)
            return true;
    }
    return false;
}

bool num_scope_holds(const struct num_scope *scope, uint64_t line, uint64_t column)
{
    return (!scope->columns.count || num_ranges_hold(&scope->columns, column)) &&
           (!scope->lines.count || num_ranges_hold(&scope->lines, line));
}

static void free_patterns(struct num_patterns *patterns)
{
    LIST_EACH (pattern, *patterns)
        regex_free(*pattern);
    free(patterns->items);
}

void num_rules_free(struct num_rules *rules)
{
    LIST_EACH (scope, rules->scopes) {
        free(scope->columns.items);
        free(scope->lines.items);
    }
    LIST_EACH (block, rules->blocks) {
        regex_free(block->from);
        regex_free(block->to);
    }
    free(rules->scopes.items);
    free(rules->blocks.items);
    free(rules->ignored_columns.items);
    free_patterns(&rules->ignored_lines);
    free_patterns(&rules->only_lines);
    free_patterns(&rules->ignored_text);
    buffer_free(&rules->source);
    arena_free(&rules->arena);
    *rules = (struct num_rules){0};
}
