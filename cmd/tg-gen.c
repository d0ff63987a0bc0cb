/* A test script as an Ada or C program. */
#include <stdlib.h>
#include <sys/stat.h>

#include "base/command.h"
#include "base/input.h"
#include "base/outfile.h"
#include "base/path.h"
#include "tg/driver.h"
#include "tg/renumber.h"

enum {
    DEFAULT_TIMEOUT = 60
};

static struct tg_settings settings = {.passing = TG_NUMBERS, .failing = TG_FULL, .timeout = -1};
static const char *output;
static const char *language_name;
static bool renumbers;

static const char *parse_mode(const char *argument, void *target)
{
    for (enum tg_mode mode = 0; mode < TG_MODE_COUNT; mode++) {
        if (tg_word_is(text_of(argument), tg_mode_names[mode])) {
            *(enum tg_mode *)target = mode;
            return NULL;
        }
    }
    return "expected off, numbers, titles or full";
}

static const struct command_option options[] = {
    {'o', "output", "FILE", "write to FILE", .string = &output},
    {0, "lang", "LANGUAGE", "ada or c (c when FILE ends in .c)", .string = &language_name},
    {0, "name", "NAME", "the Ada procedure (the stem of FILE, or Driver)",
     .string = &settings.name},
    {'p', "passing", "MODE", "off, numbers, titles or full for passing cases (numbers)",
     .parse = parse_mode, .target = &settings.passing},
    {'f', "failing", "MODE", "the same for failing cases (full)", .parse = parse_mode,
     .target = &settings.failing},
    {0, "tap", NULL, "make the driver speak TAP", .flag = &settings.speaks_tap},
    {0, "timeout", "SECONDS", "the limit for one case in C (60; 0 for none)",
     .number = &settings.timeout},
    {0, "renumber", NULL, "write the script with its cases numbered", .flag = &renumbers},
    {0},
};

static const struct command command = {
    .name = "tg-gen",
    .usage = "[OPTION]... [SCRIPT]",
    .summary = "Translate a test script into a test driver in Ada or C.",
    .example = "tg-gen stack.ts -o driver.adb && gnatmake driver && ./driver",
    .options = options,
};

static enum tg_language choose_language(void)
{
    if (!language_name)
        return output && text_ends_with(text_of(output), TEXT(".c")) ? TG_C : TG_ADA;
    if (tg_word_is(text_of(language_name), "c"))
        return TG_C;
    if (!tg_word_is(text_of(language_name), "ada"))
        command_usage_error("--lang: expected ada or c");
    return TG_ADA;
}

static void complete_ada_settings(struct arena *arena)
{
    if (settings.timeout >= 0)
        command_usage_error("--timeout needs --lang=c");

    if (!settings.name && output && strcmp(output, "-") != 0) {
        const char *file = path_name(output);
        const char *dot = strrchr(file, '.');

        settings.name = arena_string(arena, dot ? text_between(file, dot) : text_of(file));
    }
    if (!settings.name)
        settings.name = "Driver";

    if (!tg_is_ada_name(settings.name))
        command_usage_error("'%s' cannot be the name of an Ada procedure: give another with --name",
                            settings.name);
}

static bool is_output(const struct input *input)
{
    struct stat read;
    struct stat written;

    return output && fstat(input->descriptor, &read) == 0 && S_ISREG(read.st_mode) &&
           stat(output, &written) == 0 && read.st_dev == written.st_dev &&
           read.st_ino == written.st_ino;
}

static bool translate(const struct input *input, struct text source, struct buffer *driver,
                      struct diag *diag)
{
    struct tg_script script = {input->name, choose_language()};

    if (is_output(input))
        return diag_set(diag, FILE_PLACE(output), "the driver would replace its script");

    if (script.language == TG_ADA)
        complete_ada_settings(&script.arena);
    else if (settings.timeout < 0)
        settings.timeout = DEFAULT_TIMEOUT;

    bool is_parsed = tg_script_parse(&script, source, diag);
    if (is_parsed)
        (script.language == TG_C ? tg_write_c : tg_write_ada)(&script, &settings, driver);
    tg_script_free(&script);
    return is_parsed;
}

int main(int argc, char **argv)
{
    struct operands operands = command_parse(&command, argc, argv);
    struct buffer source = {0};
    struct buffer result = {0};
    struct diag diag = {0};
    struct input input;

    if (operands.count > 1)
        command_usage_error("one script at a time; name the driver with -o");
    if (!operands.count)
        command_refuse_terminal_input();
    if (!input_open(&input, operands.count ? operands.items[0] : NULL, &diag))
        return command_trouble(&diag);

    bool is_done = input_read_all(&input, &source, &diag) &&
                   (renumbers ? tg_renumber(buffer_text(&source), input.name, &result, &diag)
                              : translate(&input, buffer_text(&source), &result, &diag)) &&
                   outfile_write(output, buffer_text(&result), &diag);

    input_close(&input);
    buffer_free(&source);
    buffer_free(&result);
    return is_done ? command_finish(EXIT_WELL) : command_trouble(&diag);
}
