/*
 * Ada 95 for GNAT. The pragma Source_Reference gives each chunk its line in the script.
 * A case is a procedure, so that a stray `return` cannot end the run.
 */
#include <ctype.h>

#include "tg/driver.h"

static const char runtime[] = {
#include "runtime/driver.ada.inc"
};

/* The reserved words of Ada 2022, and the names that a driver needs for something else. */
static const char taken_names[] =
    "abort abs abstract accept access aliased all and array at begin body case constant declare "
    "delay delta digits do else elsif end entry exception exit for function generic goto if in "
    "interface is limited loop mod new not null of or others out overriding package parallel "
    "pragma private procedure protected raise range record rem renames requeue return reverse "
    "select separate some subtype synchronized tagged task terminate then type until use when "
    "while with xor ada interfaces standard system boolean character false integer natural "
    "positive string true put_line new_line";

struct ada_writer {
    const struct tg_script *script;
    struct buffer *out;
    struct buffer file; /* as a plain literal */
};

static bool is_identifier(struct text word)
{
    struct text names = text_of(taken_names);
    struct text taken;

    if (!word.length || !isalpha((unsigned char)word.data[0]) || text_find(word, TEXT("__")) ||
        text_ends_with(word, TEXT("_")))
        return false;

    while (text_next_word(&names, &taken)) {
        if (taken.length == word.length && strncasecmp(taken.data, word.data, word.length) == 0)
            return false;
    }
    return true;
}

bool tg_is_ada_name(const char *name)
{
    struct text rest = text_of(name);

    do {
        if (!is_identifier(tg_take_word(&rest)))
            return false;
    } while (text_take(&rest, "."));
    return !rest.length;
}

/* An expression in ASCII for any bytes. */
static void add_string(struct buffer *out, struct text text)
{
    buffer_add_char(out, '"');
    for (size_t i = 0; i < text.length; i++) {
        unsigned char c = (unsigned char)text.data[i];

        if (c < ' ' || c > '~')
            buffer_printf(out, "\"\n & Standard.Character'Val (%d) & \"", c);
        else
            buffer_add_repeated(out, (char)c, c == '"' ? 2 : 1);
    }
    buffer_add_char(out, '"');
}

/* The pragma takes no expression, and a space there spoils the .ali file. */
static void add_file_literal(struct buffer *out, const char *file)
{
    buffer_add_char(out, '"');
    for (const char *c = file; *c; c++)
        buffer_add_repeated(out, *c == ' ' || iscntrl((unsigned char)*c) ? '?' : *c,
                            *c == '"' ? 2 : 1);
    buffer_add_char(out, '"');
}

static void add(const struct ada_writer *writer, const char *code)
{
    buffer_add_string(writer->out, code);
}

static void set_line(const struct ada_writer *writer, unsigned line)
{
    buffer_printf(writer->out, "pragma Source_Reference (%u, %.*s);\n", line,
                  TEXT_ARG(buffer_text(&writer->file)));
}

static void add_chunk(const struct ada_writer *writer, struct tg_chunk chunk)
{
    set_line(writer, chunk.line);
    tg_add_lines(writer->out, chunk);
}

static void add_chunks(const struct ada_writer *writer, tg_chunks chunks)
{
    LIST_EACH (chunk, chunks)
        add_chunk(writer, *chunk);
}

static void enter(const struct ada_writer *writer, const char *part, unsigned line)
{
    buffer_printf(writer->out, "Driver_Internals.Enter (Driver_Internals.%s_Part, %u);\n", part,
                  line);
}

/* The chunks may be empty. Inside an `if`, a final `raise` leaves no unreachable code. */
static void add_statements(const struct ada_writer *writer, const char *part, tg_chunks chunks)
{
    if (!chunks.count)
        return;

    enter(writer, part, chunks.items[0].line);
    add(writer, "if Driver_Internals.Always then null;\n");
    add_chunks(writer, chunks);
    add(writer, "end if;\n");
}

static void add_spelling(const struct ada_writer *writer, const char *exception, unsigned line)
{
    set_line(writer, line);
    buffer_printf(writer->out, "Driver_Internals.Spell (%s'Identity, ", exception);
    add_string(writer->out, text_of(exception));
    add(writer, ");\n");
}

static void add_clause(const struct ada_writer *writer, const struct tg_clause *clause)
{
    set_line(writer, clause->line);
    buffer_printf(writer->out, "if Driver_Internals.Tries (%u", clause->line);
    if (clause->path == TG_EXCEPTION)
        buffer_printf(writer->out, ", %s'Identity", clause->operand);
    add(writer, ") then\n");

    if (!clause->predicate.line) {
        add(writer, "Driver_Internals.Meet_Path; end if;\n");
        return;
    }

    set_line(writer, clause->predicate.line - 1);
    add(writer, "if\n");
    tg_add_lines(writer->out, clause->predicate);
    add(writer, "then Driver_Internals.Meet_Predicate; end if; end if;\n");
}

static void add_case_body(const struct ada_writer *writer, const struct tg_step *step)
{
    add_chunks(writer, step->define);
    add(writer, "begin\nbegin\n");
    LIST_EACH (clause, step->clauses) {
        if (clause->path == TG_EXCEPTION)
            add_spelling(writer, clause->operand, clause->line);
    }
    add_statements(writer, "Prepare", step->prepare);

    enter(writer, "Test", step->body.line);
    add(writer, "begin\n");
    add_chunk(writer, step->body);
    add(writer, "exception when Driver_Event : others => Driver_Internals.Take (Driver_Event);\n"
                "end;\n");

    enter(writer, "Result", step->clauses.items[0].line);
    LIST_EACH (clause, step->clauses)
        add_clause(writer, clause);
    add(writer, "Driver_Internals.Judge (");
    add_string(writer->out, text_of(step->expected));
    add(writer, ");\n"
                "exception when Driver_Event : others => Driver_Internals.Catch (Driver_Event);\n"
                "end;\n");
    add_statements(writer, "Cleanup", step->cleanup);
}

static void add_step(const struct ada_writer *writer, const struct tg_step *step)
{
    buffer_printf(writer->out, "\nif Driver_Internals.Starts (%zu, %u, ", step->number, step->line);
    add_string(writer->out, step->title);
    add(writer, ") then\ndeclare\nprocedure Driver_Step;\nprocedure Driver_Step is\n");

    if (step->number) {
        add_case_body(writer, step);
    } else {
        add(writer, "begin null;\n");
        add_chunk(writer, step->body);
    }

    add(writer, "end Driver_Step;\n"
                "begin\n"
                "Driver_Step;\n"
                "exception when Driver_Event : others => Driver_Internals.Catch (Driver_Event);\n"
                "end;\n"
                "Driver_Internals.End_Step;\n"
                "end if;\n");
}

static void add_flag(const struct ada_writer *writer, const char *name, bool value)
{
    buffer_printf(writer->out, "   %s : constant Boolean := %s;\n", name, value ? "True" : "False");
}

static void add_runtime(const struct ada_writer *writer, const struct tg_settings *settings)
{
    const struct tg_script *script = writer->script;

    add(writer, "pragma Warnings (Off);\n"
                "package Driver_Settings is\n"
                "   type Mode is (Off, Numbers, Titles, Full);\n"
                "   Script : constant String := ");
    add_string(writer->out, text_of(script->file));
    buffer_printf(writer->out,
                  ";\n"
                  "   Case_Count : constant := %zu;\n"
                  "   Passing : constant Mode := %s;\n"
                  "   Failing : constant Mode := %s;\n",
                  script->case_count, tg_mode_names[settings->passing],
                  tg_mode_names[settings->failing]);
    add_flag(writer, "Has_Code", script->steps.count > script->case_count);
    add_flag(writer, "Speaks_TAP", settings->speaks_tap);
    add_flag(writer, "Stops_On_Failure", script->stops_on_failure);
    add_flag(writer, "Stops_On_Error", script->stops_on_error);
    add(writer, "end Driver_Settings;\n\n");

    buffer_add(writer->out, (struct text){runtime, sizeof(runtime)});
    add(writer, "pragma Warnings (On);\n\n");
}

/* After the global definitions, which may hold the two procedures too. */
static void add_output(const struct ada_writer *writer)
{
    unsigned line = writer->script->context.count ? writer->script->context.items[0].line : 1;

    set_line(writer, line);
    add(writer, "procedure Driver_Put_Line (Driver_Text : String) is "
                "begin Put_Line (Driver_Text); end Driver_Put_Line;\n");
    set_line(writer, line);
    add(writer, "procedure Driver_New_Line is begin New_Line; end Driver_New_Line;\n");
}

void tg_write_ada(const struct tg_script *script, const struct tg_settings *settings,
                  struct buffer *out)
{
    struct ada_writer writer = {script, out};

    add_file_literal(&writer.file, script->file);
    set_line(&writer, 1);
    add(&writer, "--  Written by tg-gen. Edit the script, not this file.\n"
                 "pragma Style_Checks (Off);\n");
    add_chunks(&writer, script->context);
    if (!script->context.count)
        add(&writer, "with Ada.Text_IO; use Ada.Text_IO;\n");
    add(&writer, "pragma Warnings (Off);\n"
                 "with Ada.Command_Line;\n"
                 "with Ada.Exceptions;\n"
                 "with System;\n"
                 "pragma Warnings (On);\n\n");

    buffer_printf(out, "procedure %s is\n", settings->name);
    add_runtime(&writer, settings);
    add_chunks(&writer, script->define);
    add_output(&writer);

    add(&writer, "begin\n");
    LIST_EACH (exception, script->exceptions)
        add_spelling(&writer, exception->name, exception->line);
    LIST_EACH (step, script->steps)
        add_step(&writer, step);
    buffer_printf(out, "\nDriver_Internals.Finish;\nend %s;\n", settings->name);
    buffer_free(&writer.file);
}
