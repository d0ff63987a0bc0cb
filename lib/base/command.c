#include "base/command.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/outfile.h"
#include "base/shell.h"

enum {
    HELP_COLUMN = 28,
    /* What getopt_long returns, beside letters. */
    CODE_OPERAND = 1,
    CODE_HELP = 256,
    CODE_VERSION,
    CODE_FIRST_OPTION
};

struct given_option {
    const struct command_option *option;
    const char *argument;
};

static const struct command *current;
static LIST(struct given_option) given_options;
static struct operands operands;

const char *command_name(void)
{
    return current ? current->name : program_invocation_short_name;
}

static void print_usage(FILE *stream)
{
    struct text rest = text_of(current ? current->usage : "");
    struct text form;

    for (const char *lead = "usage:"; text_next_line(&rest, &form); lead = "   or:")
        fprintf(stream, "%s %s %.*s\n", lead, command_name(), TEXT_ARG(form));
}

static void print_option(const struct command_option *option)
{
    int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");

    width += printf("--%s", option->name);
    if (option->argument)
        width += printf(" %s", option->argument);
    if (width > HELP_COLUMN - 2) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
}

static noreturn void print_help(void)
{
    print_usage(stdout);
    printf("\n%s\n\n", current->summary);

    for (const struct command_option *option = current->options; option->name; option++)
        print_option(option);
    print_option(&(struct command_option){.name = "help", .help = "show this help"});
    print_option(&(struct command_option){.name = "version", .help = "show the version"});

    puts("\nExample:");
    for (struct text rest = text_of(current->example), line; text_next_line(&rest, &line);)
        printf("  %.*s\n", TEXT_ARG(line));

    printf("\nSee %s(1) for more.\n", current->name);
    exit(command_finish(EXIT_WELL));
}

static noreturn void print_version(void)
{
    printf("%s (xtc) %s\n", current->name, XTC_VERSION);
    exit(command_finish(EXIT_WELL));
}

static bool is_same_file(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

bool command_reads(const char *path)
{
    struct stat file;
    struct stat input;

    if (stat(path, &file) != 0)
        return false;

    for (size_t i = 0; i < operands.count; i++) {
        if (stat(operands.items[i], &input) == 0 && is_same_file(&file, &input))
            return true;
    }
    return fstat(STDIN_FILENO, &input) == 0 && is_same_file(&file, &input);
}

/* The report of an earlier run may be green. */
static void remove_old_report(void)
{
    if (!current || (current->writes_data && current->writes_data(operands)))
        return;

    for (const struct command_option *option = current->options; option->name; option++) {
        char *old = option->names_report ? outfile_target(*option->string) : NULL;

        if (old && !command_reads(old))
            unlink(old);
        free(old);
    }
}

static noreturn void exit_with_usage(void)
{
    remove_old_report();
    print_usage(stderr);
    fprintf(stderr, "Try '%s --help' for more.\n", command_name());
    exit(EXIT_TROUBLE);
}

static void print_error(const char *format, va_list arguments)
{
    fprintf(stderr, "%s: error: ", command_name());
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

noreturn void command_usage_error(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    exit_with_usage();
}

noreturn void command_die(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);

    interrupt_run_hooks();
    exit(EXIT_TROUBLE);
}

static const char *parse_count(const char *argument, unsigned long *count)
{
    struct text rest = text_of(argument);
    uint64_t number;

    if (!text_take_number(&rest, &number) || rest.length || number >= ULONG_MAX)
        return "expected a whole number";

    *count = number;
    return NULL;
}

static const char *parse_number(const char *argument, double *number)
{
    char *end;

    *number = strtod(argument, &end);
    if (!*argument || *end || !isfinite(*number) || *number < 0)
        return "expected a number, 0 or more";
    return NULL;
}

static bool store(const struct command_option *option, const char *argument)
{
    const char *mistake = NULL;

    if (option->flag)
        *option->flag = true;
    else if (option->string)
        *option->string = argument;
    else if (option->strings)
        LIST_ADD(*option->strings, argument);
    else if (option->count)
        mistake = parse_count(argument, option->count);
    else if (option->number)
        mistake = parse_number(argument, option->number);
    else
        mistake = option->parse(argument, option->target);

    if (mistake)
        fprintf(stderr, "%s: error: --%s '%s': %s\n", command_name(), option->name,
                argument ? argument : "", mistake);
    return !mistake;
}

static int code_of(const struct command_option *option)
{
    return option->letter ? option->letter : CODE_FIRST_OPTION + (int)(option - current->options);
}

struct getopt_tables {
    struct buffer letters;
    LIST(struct option) names;
};

static struct getopt_tables describe_for_getopt(void)
{
    struct getopt_tables tables = {0};

    /* Operands come in order, whatever POSIXLY_CORRECT says. */
    buffer_add_char(&tables.letters, '-');
    LIST_ADD(tables.names, (struct option){"help", no_argument, NULL, CODE_HELP});
    LIST_ADD(tables.names, (struct option){"version", no_argument, NULL, CODE_VERSION});

    for (const struct command_option *option = current->options; option->name; option++) {
        LIST_ADD(tables.names,
                 (struct option){option->name, option->argument != NULL, NULL, code_of(option)});
        if (option->letter)
            buffer_add_char(&tables.letters, option->letter);
        if (option->letter && option->argument)
            buffer_add_char(&tables.letters, ':');
    }

    LIST_ADD(tables.names, (struct option){0});
    return tables;
}

/* False after a mistake, which has been named. */
static bool take_option(int code)
{
    if (code == CODE_HELP)
        print_help();
    if (code == CODE_VERSION)
        print_version();

    for (const struct command_option *option = current->options; option->name; option++) {
        if (code_of(option) == code) {
            LIST_ADD(given_options, (struct given_option){option, optarg});
            return store(option, optarg);
        }
    }
    return false;
}

/* Up to the end or `--`. It goes on after a mistake, so that -o is known, and is then false. */
static bool take_arguments(int argc, char **argv)
{
    struct getopt_tables tables = describe_for_getopt();
    const char *letters = buffer_string(&tables.letters);
    bool is_right = true;

    operands.items = xcalloc((size_t)argc + 1, sizeof(*operands.items));
    for (int code; (code = getopt_long(argc, argv, letters, tables.names.items, NULL)) != -1;) {
        if (code == CODE_OPERAND)
            operands.items[operands.count++] = optarg;
        else
            is_right &= take_option(code);
    }

    buffer_free(&tables.letters);
    free(tables.names.items);
    return is_right;
}

/* Unlike SIG_IGN, this is not passed on to the programs that we run. */
static void ignore_signal(int number UNUSED)
{
}

/* Whatever we inherit, output that cannot be written ends the command or is an error. */
static void prepare_streams(void)
{
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, ignore_signal);

    /* A closed stream keeps its number, or the next file to be opened would stand in for it. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

struct operands command_parse(const struct command *command, int argc, char **argv)
{
    current = command;
    prepare_streams();

    bool is_right = take_arguments(argc, argv);

    if (command->takes_command && optind < argc)
        operands.command = &argv[optind];
    while (!command->takes_command && optind < argc)
        operands.items[operands.count++] = argv[optind++];

    if (!is_right)
        exit_with_usage();
    for (size_t i = 0; i < operands.count; i++) {
        if (strcmp(operands.items[i], "-") == 0)
            command_refuse_terminal_input();
    }
    return operands;
}

static void add_word(struct buffer *out, const char *word)
{
    buffer_add_char(out, ' ');
    shell_add_word(out, word);
}

void command_add_line(struct buffer *out, const char *const *left_out, const char *const *added)
{
    bool options_ended = false;

    buffer_add_string(out, command_name());
    LIST_EACH (given, given_options) {
        const char *const *name = left_out;

        while (*name && strcmp(*name, given->option->name) != 0)
            name++;
        if (*name)
            continue;

        buffer_printf(out, " --%s", given->option->name);
        if (given->option->argument)
            add_word(out, given->argument);
    }
    for (; *added; added++)
        add_word(out, *added);

    for (size_t i = 0; i < operands.count; i++) {
        if (!options_ended && operands.items[i][0] == '-' && operands.items[i][1]) {
            add_word(out, "--");
            options_ended = true;
        }
        add_word(out, operands.items[i]);
    }
    if (operands.command) {
        buffer_add_string(out, " -- ");
        shell_add_words(out, operands.command);
    }
}

void command_refuse_terminal_input(void)
{
    if (isatty(STDIN_FILENO))
        command_usage_error("no input: name a file, or pipe one in");
}

int command_trouble(struct diag *diag)
{
    diag_print(diag);
    diag_free(diag);
    return EXIT_TROUBLE;
}

int command_finish(int status)
{
    struct diag diag = {0};

    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;

    diag_set_errno(&diag, NULL, "write the output");
    return command_trouble(&diag);
}

bool command_uses_colour(FILE *stream)
{
    const char *refused = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");

    if ((refused && *refused) || (terminal && strcmp(terminal, "dumb") == 0))
        return false;
    return isatty(fileno(stream));
}
