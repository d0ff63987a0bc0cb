/* What every command does alike: options from a table, --help, --version and exit statuses. */
#ifndef XTC_BASE_COMMAND_H
#define XTC_BASE_COMMAND_H

#include <stdio.h>

#include "base/diag.h"
#include "base/list.h"

enum exit_status {
    EXIT_WELL = 0,
    EXIT_FAILED = 1, /* a test failed, or files differ */
    EXIT_TROUBLE = 2
};

/* One option. Exactly one of the targets is set; what it points to should be static. */
struct command_option {
    char letter;          /* 0 for none */
    const char *name;     /* the long name; NULL ends a table */
    const char *argument; /* its name in --help; NULL when there is none */
    const char *help;

    bool *flag;
    const char **string;
    struct string_list *strings; /* repeatable */
    unsigned long *count;        /* a whole number, 0 or more */
    double *number;              /* a finite number, 0 or more */
    /* Returns NULL, or what is wrong with the argument. */
    const char *(*parse)(const char *argument, void *target);
    void *target;

    /* With `string`: a usage error removes this file, a report or a rendering of one. */
    bool names_report;
};

struct operands {
    char **items;
    size_t count;
    char **command; /* ends in NULL; NULL when none was given */
};

struct command {
    const char *name;
    const char *usage; /* what follows the name; several forms go on several lines */
    const char *summary;
    const char *example;
    const struct command_option *options;
    bool takes_command; /* what follows `--` is a program to run, not more operands */

    /* Optional: whether this call's output is data after all, in spite of `names_report`. */
    bool (*writes_data)(struct operands operands);
};

/*
 * Stores the options and returns the rest. Exits after --help, --version or a mistake, which an
 * operand `-` is while stdin is a terminal.
 */
struct operands command_parse(const struct command *command, int argc, char **argv);

const char *command_name(void);

/* Whether the file is one of the operands, or stdin. */
bool command_reads(const char *path);

/*
 * Appends the command line for sh, without the options whose long names are in the NULL-ended
 * `left_out`, and with the words of `added` (NULL-ended too) before the operands.
 */
void command_add_line(struct buffer *out, const char *const *left_out, const char *const *added);

/* Says what is wrong with the command line, shows the usage and exits as trouble. */
noreturn void command_usage_error(const char *format, ...) PRINTF_LIKE(1);

/* Ends the process as trouble, at a limit that nothing can recover from. Interrupt hooks run. */
noreturn void command_die(const char *format, ...) PRINTF_LIKE(1);

/* Shows the usage rather than wait for input from a terminal. */
void command_refuse_terminal_input(void);

/* Prints and frees the diagnostic, and returns EXIT_TROUBLE. */
int command_trouble(struct diag *diag);

/* Flushes stdout. Returns `status`, or EXIT_TROUBLE when the output could not be written. */
int command_finish(int status);

/* Whether `stream` is a terminal that may show colour. */
bool command_uses_colour(FILE *stream);

#endif
