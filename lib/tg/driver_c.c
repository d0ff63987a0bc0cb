/* C11 with POSIX. `#line` gives each chunk its line in the script. A step is a function. */
#include "tg/driver.h"

static const char runtime[] = {
#include "runtime/driver-1-state.c.inc"
#include "runtime/driver-2-output.c.inc"
#include "runtime/driver-3-case.c.inc"
#include "runtime/driver-4-run.c.inc"
};

static const char *const mode_constants[TG_MODE_COUNT] = {"TG_OFF", "TG_NUMBERS", "TG_TITLES",
                                                          "TG_FULL"};

/* A literal in ASCII for any bytes, with no trigraph. */
static void add_string(struct buffer *out, struct text text)
{
    buffer_add_char(out, '"');
    for (size_t i = 0; i < text.length; i++) {
        unsigned char c = (unsigned char)text.data[i];

        if (c < ' ' || c > '~')
            buffer_printf(out, "\\%03o", c);
        else if (strchr("\"\\?", c))
            buffer_printf(out, "\\%c", c);
        else
            buffer_add_char(out, (char)c);
    }
    buffer_add_char(out, '"');
}

static void set_line(struct buffer *out, unsigned line)
{
    buffer_printf(out, "#line %u\n", line);
}

static void set_file(struct buffer *out, const char *file)
{
    buffer_add_string(out, "#line 1 ");
    add_string(out, text_of(file));
    buffer_add_char(out, '\n');
}

/* The empty line ends a last line that has a backslash. */
static void add_chunk(struct buffer *out, struct tg_chunk chunk)
{
    set_line(out, chunk.line);
    tg_add_lines(out, chunk);
    buffer_add_char(out, '\n');
}

static void add_chunks(struct buffer *out, tg_chunks chunks)
{
    LIST_EACH (chunk, chunks)
        add_chunk(out, *chunk);
}

static void add_statements(struct buffer *out, const char *part, tg_chunks chunks)
{
    if (chunks.count)
        buffer_printf(out, "tg_enter(%s, %u);\n", part, chunks.items[0].line);
    add_chunks(out, chunks);
}

static void add_clause_table(struct buffer *out, const struct tg_step *step)
{
    buffer_printf(out, "static const struct tg_clause tg_clauses_%zu[] = {\n", step->number);
    LIST_EACH (clause, step->clauses) {
        const char *kind = clause->path == TG_NORMAL   ? "TG_NORMAL"
                           : clause->path == TG_SIGNAL ? "TG_SIGNAL"
                                                       : "TG_EXIT";

        set_line(out, clause->line);
        buffer_printf(out, "{{%s, %s}, \"%s\", %d, %u},\n", kind,
                      clause->operand ? clause->operand : "0", clause->spelling,
                      clause->predicate.line != 0, clause->line);
    }
    buffer_add_string(out, "};\n");
}

/*
 * As the end of a conditional and a function's only argument, a predicate does not compile if it is
 * `a = 1` or `a, b`, either of which would pass without checking `a`.
 */
static void add_clause(struct buffer *out, size_t index, struct tg_chunk predicate)
{
    if (!predicate.line) {
        buffer_printf(out, "tg_tries(%zu);\n", index);
        return;
    }

    set_line(out, predicate.line);
    buffer_printf(out, "if (tg_tries(%zu)) { tg_predicate(0 ? 0 :\n", index);
    add_chunk(out, predicate);
    set_line(out, predicate.line);
    buffer_add_string(out, "); }\n");
}

static void add_case_body(struct buffer *out, const struct tg_step *step)
{
    add_chunks(out, step->define);
    add_statements(out, "TG_PREPARE", step->prepare);

    buffer_printf(out, "if (sigsetjmp(tg_jump, 1) == 0) {\ntg_begin_test(%u);\n", step->body.line);
    add_chunk(out, step->body);
    buffer_add_string(out, "}\ntg_end_test();\n");

    for (size_t i = 0; i < step->clauses.count; i++)
        add_clause(out, i, step->clauses.items[i].predicate);

    buffer_add_string(out, "tg_judge();\n");
    add_statements(out, "TG_CLEANUP", step->cleanup);
}

static void add_step(struct buffer *out, const struct tg_step *step)
{
    buffer_add_char(out, '\n');
    if (step->number)
        add_clause_table(out, step);

    set_line(out, step->line);
    buffer_printf(out, "static void tg_step_at_%u(void) {\n", step->line);
    if (step->number)
        add_case_body(out, step);
    else
        add_chunk(out, step->body);
    buffer_add_string(out, "}\n");
}

static void add_step_table(struct buffer *out, const struct tg_script *script)
{
    buffer_add_string(out, "\nstatic const struct tg_step tg_steps[] = {\n");
    LIST_EACH (step, script->steps) {
        buffer_printf(out, "    {.run = tg_step_at_%u, .line = %u", step->line, step->line);
        if (step->number) {
            buffer_printf(out,
                          ", .number = %zu, .clauses = tg_clauses_%zu, .clause_count = %zu,\n"
                          "     .expected = \"%s\", .title = ",
                          step->number, step->number, step->clauses.count, step->expected);
            add_string(out, step->title);
        }
        buffer_add_string(out, "},\n");
    }
    buffer_add_string(out, "    {.run = NULL},\n};\n");
}

static void add_main(struct buffer *out, const struct tg_script *script,
                     const struct tg_settings *settings)
{
    buffer_add_string(out, "\nint main(void)\n{\n    tg_main((struct tg_settings){\n"
                           "        .steps = tg_steps,\n"
                           "        .script = ");
    add_string(out, text_of(script->file));
    buffer_printf(out,
                  ",\n"
                  "        .case_count = %zu,\n"
                  "        .has_code = %d,\n"
                  "        .passing = %s,\n"
                  "        .failing = %s,\n"
                  "        .speaks_tap = %d,\n"
                  "        .stops_on_failure = %d,\n"
                  "        .stops_on_error = %d,\n"
                  "        .timeout = %g,\n"
                  "    });\n}\n",
                  script->case_count, script->steps.count > script->case_count,
                  mode_constants[settings->passing], mode_constants[settings->failing],
                  settings->speaks_tap, script->stops_on_failure, script->stops_on_error,
                  settings->timeout);
}

void tg_write_c(const struct tg_script *script, const struct tg_settings *settings,
                struct buffer *out)
{
    buffer_add_string(out, "/* Written by tg-gen. Edit the script, not this file. */\n"
                           "#ifndef _DEFAULT_SOURCE\n"
                           "#define _DEFAULT_SOURCE 1\n"
                           "#endif\n");
    set_file(out, script->file);
    add_chunks(out, script->context);

    set_file(out, "<tg-gen>");
    buffer_add(out, (struct text){runtime, sizeof(runtime)});

    set_file(out, script->file);
    add_chunks(out, script->define);
    buffer_add_string(out, "TG_ALLOW_JUMPS\n");
    LIST_EACH (step, script->steps)
        add_step(out, step);

    set_file(out, "<tg-gen>");
    add_step_table(out, script);
    add_main(out, script, settings);
}
