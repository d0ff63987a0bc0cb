#include "import/import.h"

#include <limits.h>
#include <stdlib.h>

#include "base/process.h"
#include "base/shell.h"
#include "base/utf8.h"
#include "import/formats.h"

const struct report_group *import_group(struct importer *importer,
                                        const struct report_group *parent, struct text title)
{
    struct report_ids *ids = &importer->ids;
    char *key = xasprintf("%p %.*s", (const void *)parent, TEXT_ARG(title));
    const struct report_group *group = table_get(&importer->groups, text_of(key));

    if (!group) {
        const char *name = strchr(key, ' ') + 1;

        group = parent ? report_ids_group(ids, parent, NULL, name, NO_PLACE)
                       : report_ids_suite(ids, NULL, name);
        table_put(&importer->groups, text_of(arena_strdup(&ids->arena, key)), (void *)group);
    }

    free(key);
    return group;
}

void import_add(struct importer *importer, const struct report_test *test)
{
    importer->failures += report_status_is_bad(test->status);
    runner_add(importer->runner, test);
}

void import_trouble(struct importer *importer, struct place place, const char *format, ...)
{
    struct diag diag = {0};
    va_list arguments;

    va_start(arguments, format);
    diag_vset(&diag, place, NULL, format, arguments);
    va_end(arguments);
    runner_trouble(importer->runner, &diag);
}

double import_number(struct text text)
{
    char digits[40];

    if (text.length >= sizeof(digits))
        text.length = sizeof(digits) - 1;
    *text_copy(digits, text) = '\0';

    double number = strtod(digits, NULL);
    return number > 0 && number <= UINT_MAX ? number : 0;
}

struct text import_text(const struct buffer *buffer)
{
    struct text text = text_trim(buffer_text(buffer));

    return text.length ? text : (struct text){0};
}

static bool is_xml(struct text content)
{
    return text_starts_with(text_trim(utf8_skip_bom(content)), TEXT("<")) ||
           text_starts_with(content, TEXT("\xFF\xFE<")) ||
           text_starts_with(content, TEXT("\xFE\xFF\0<"));
}

static void import_input(struct importer *importer, const struct input *input, const char *title)
{
    struct buffer content = {0};
    struct diag diag = {0};
    struct import_source source = {.name = input->name};
    bool is_read = input_read_all(input, &content, &diag);

    source.content = buffer_text(&content);

    if (importer->suite_name)
        title = importer->suite_name;
    source.suite = title ? import_group(importer, NULL, text_of(title))
                         : report_ids_suite(&importer->ids, input->name, NULL);

    if (!is_read)
        runner_trouble(importer->runner, &diag);
    else if (text_is_blank(source.content))
        import_trouble(importer, FILE_PLACE(input->name), "no results: the input is empty");
    else if (importer->format ? importer->format == IMPORT_JUNIT : is_xml(source.content))
        import_junit(importer, &source);
    else
        import_tap(importer, &source);
    buffer_free(&content);
}

void import_file(struct importer *importer, const char *operand)
{
    struct input input;
    struct diag diag = {0};

    if (!input_open(&input, operand, &diag)) {
        runner_trouble(importer->runner, &diag);
        return;
    }

    import_input(importer, &input, input.has_path ? NULL : "tests");
    input_close(&input);
}

void import_command(struct importer *importer, char *const *arguments)
{
    struct process_pipe pipe;
    struct diag diag = {0};
    struct buffer text = {0};
    size_t earlier_failures = importer->failures;

    if (!process_pipe_open(&pipe, arguments, &diag)) {
        runner_trouble(importer->runner, &diag);
        return;
    }

    shell_add_words(&text, arguments);
    import_input(importer, &pipe.input, buffer_string(&text));

    struct process_status status = process_pipe_close(&pipe);
    bool exited = status.end == PROCESS_EXITED;

    if (!exited || (status.code && importer->failures == earlier_failures)) {
        buffer_add_char(&text, ' ');
        process_describe(status, &text);
        import_trouble(importer, NO_PLACE, "%s%s", buffer_string(&text),
                       exited ? ", but reported no failed test" : "");
    }
    buffer_free(&text);
}

void importer_free(struct importer *importer)
{
    table_free(&importer->groups);
    report_ids_free(&importer->ids);
}
