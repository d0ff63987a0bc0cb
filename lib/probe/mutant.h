/* Mutants: small faults, each one edit of a module's text. They live in the heap. */
#ifndef XTC_PROBE_MUTANT_H
#define XTC_PROBE_MUTANT_H

#include "probe/probe.h"

struct mutant {
    const struct listing *listing;
    size_t start;
    size_t end;
    const char *replacement;

    const char *kind;  /* one word */
    const char *title; /* tells nothing of its place, so it outlasts edits elsewhere */
    struct value declaration;

    /* It can change nothing unless this runs. NULL where no probe tells, as for a pattern. */
    const struct probe *guard;
};

struct mutants {
    struct mutant *items;
    size_t count;
    size_t capacity;
};

/* Adds those of a compiled file, in the order of its elements. Some will not compile. */
void mutants_find(struct mutants *mutants, const struct probed_file *file);

/* The module with the edit. */
struct text mutant_apply(const struct mutant *mutant);

/* The line of the edit, with it or without. */
struct text mutant_line(const struct mutant *mutant, bool is_applied);

/* For the finders: where mutants are being added. */
struct mutant_site {
    struct mutants *mutants;
    struct mutant common; /* the listing, declaration and guard */
    struct value node;    /* an attribute or text */
};

/* Adds the mutant in which these bytes of the node's value are replaced, if they can be found. */
void mutant_add_in_value(const struct mutant_site *site, const char *kind, size_t start, size_t end,
                         const char *replacement);

/* These add the mutants of the node's value, as an expression or pattern and as a template. */
void mutants_find_in_xpath(const struct mutant_site *site);
void mutants_find_in_template(const struct mutant_site *site);

/* Adds the two in which this part of the value always holds, and never does. */
void mutants_force_condition(const struct mutant_site *site, size_t start, size_t end);

#endif
