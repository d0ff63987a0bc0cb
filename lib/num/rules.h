/* How to compare: tolerances and what to ignore. numrules(5) lists the rules. */
#ifndef XTC_NUM_RULES_H
#define XTC_NUM_RULES_H

#include "base/list.h"
#include "num/tolerance.h"

enum num_mode {
    NUM_NUMERIC,
    NUM_TEMPLATE,
    NUM_TEXT,
    NUM_XML
};

/* Lines or columns, counted from 1. `last` is UINT64_MAX when the range is open. */
struct num_range {
    uint64_t first;
    uint64_t last;
};

struct num_ranges {
    struct num_range *items;
    size_t count;
    size_t capacity;
};

/* A tolerance for a part of the expected file. Empty ranges mean all. */
struct num_scope {
    struct num_ranges columns;
    struct num_ranges lines;
    struct num_tolerance tolerance;
    const char *spelling;
};

struct num_block {
    struct regex *from;
    struct regex *to;
};

struct num_patterns {
    struct regex **items;
    size_t count;
    size_t capacity;
};

/* Zeroed rules ask for equal numbers and ignore nothing. Change them only through the functions. */
struct num_rules {
    enum num_mode mode;
    struct num_tolerance tolerance;
    LIST(struct num_scope) scopes;
    bool has_tolerance;
    bool fail_nan;
    bool allow_empty;

    bool decimal_comma;
    char separator; /* 0 for none */
    uint64_t skip;
    struct num_patterns ignored_lines;
    struct num_patterns only_lines;
    struct num_patterns ignored_text;
    LIST(struct num_block) blocks;
    struct num_ranges ignored_columns;

    struct buffer source; /* a rules file that says the same */
    struct arena arena;
};

/* Adds one rule, such as "relative" and "1e-6"; a flag takes NULL. The message has no place. */
bool num_rules_add(struct num_rules *rules, const char *name, const char *value, struct diag *diag);

/* Adds the rules in a text that starts at `place`, or in a file. */
bool num_rules_parse(struct num_rules *rules, struct text text, struct place place,
                     struct diag *diag);
bool num_rules_read(struct num_rules *rules, const char *path, struct diag *diag);

/* Fails on rules that are incomplete, or that the mode would not heed. */
bool num_rules_check(const struct num_rules *rules, struct diag *diag);

void num_rules_free(struct num_rules *rules);

bool num_rules_use_peak(const struct num_rules *rules);
bool num_ranges_hold(const struct num_ranges *ranges, uint64_t number);
bool num_scope_holds(const struct num_scope *scope, uint64_t line, uint64_t column);

struct num_rule {
    char letter;
    const char *name;
    const char *argument; /* NULL for a flag */
    const char *help;
    bool is_for_reading; /* it selects what is read, and so applies to numcut too */
    bool (*add)(struct num_rules *rules, const struct num_rule *rule, struct text value,
                struct diag *diag);
    size_t field; /* the offset in the rules of a flag, or of a list of patterns */
};

enum {
    NUM_RULE_COUNT = 22
};

extern const struct num_rule num_rule_table[NUM_RULE_COUNT];

#endif
