#include "tspec/depend.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "oracle/store.h"
#include "xml/resolve.h"

static void note(const char *path)
{
    if (path)
        xml_note_file_read(heap_adopt(path_absolute(path)));
}

static const char *search_path(const struct tspec_config *config)
{
    const char *folders = getenv("PATH");

    LIST_EACH (variable, config->variables) {
        if (strcmp(variable->name, "PATH") == 0 && !variable->is_removed)
            folders = template_constant(&variable->value);
    }
    return folders ? folders : "";
}

static const char *find_program(const struct tspec_config *config, const char *name)
{
    if (strchr(name, '/'))
        return heap_adopt(path_join(config->folder, name));

    char *folders = heap_string(text_of(search_path(config)));
    for (const char *folder; (folder = strsep(&folders, ":"));) {
        const char *path = heap_adopt(path_join(folder, name));

        if (path_is_file(path) && access(path, X_OK) == 0)
            return path;
    }

    /* Make finds no such file, and so runs the tests again until the program is installed. */
    return name;
}

static void note_command(const struct tspec_config *config, const struct tspec_command *command)
{
    const char *program = template_constant(command->words.items);
    const char *path = program ? find_program(config, program) : NULL;

    if (path && (command == config->commands.items || path_is_file(path)))
        note(path);

    LIST_EACH (word, command->words) {
        const char *text = template_constant(word);
        const char *file = text ? strchr(text, '/') : NULL;

        if (file && path_is_file(file))
            note(file);
    }
}

static void note_oracle(const struct tspec_check *check, const char *name)
{
    struct oracle_key key = {ORACLE_REFERENCES, name, check->variant};
    struct oracle_keys keys = {0};
    struct diag ignored = {0};
    struct oracle store;

    if (oracle_open(&store, check->store, &ignored) && oracle_check_name(name, NULL, &ignored))
        oracle_find(&store, key, &keys, &ignored);

    key.variant = key.variant ? key.variant : ORACLE_DEFAULT_VARIANT;
    if (!keys.count)
        note(oracle_path(&store, key));
    LIST_EACH (found, keys) {
        note(oracle_path(&store, *found));
        note(heap_adopt(path_folder(oracle_path(&store, *found))));
    }

    free(keys.items);
    diag_free(&ignored);
    oracle_close(&store);
}

static void note_test(const struct tspec_config *config, const struct tspec_test *test)
{
    const struct tspec_case *description = test->description;

    note(tspec_content_path(test, description->standard_input));
    LIST_EACH (input, description->inputs) {
        const char *name = tspec_input_name(test, input);
        const char *path = name ? tspec_path(description->suite, name) : NULL;

        if (input->kind != INPUT_SOURCE)
            note(path);
        if (input->kind == INPUT_FILTER && path)
            note(heap_adopt(path_folder(path)));
    }

    LIST_EACH (check, description->checks) {
        if (!tspec_check_applies(description, check, config->tool))
            continue;

        note(tspec_content_path(test, check->content));
        if (check->kind == CHECK_ORACLE)
            note_oracle(check, tspec_fill_name(test, check->oracle));
    }
}

void tspec_note_dependencies(const struct tspec_config *config, struct tspec_tests tests)
{
    LIST_EACH (command, config->commands)
        note_command(config, command);
    LIST_EACH (test, tests) {
        if (!tspec_reason_to_skip(config, test))
            note_test(config, test);
    }
}
