#include "tspec/inputs.h"

#include <stdio.h>
#include <unistd.h>

#include "base/path.h"

static bool add_file(const char *path, struct template_values *values, struct diag *diag)
{
    if (access(path, R_OK) != 0)
        return diag_set_errno(diag, heap_adopt(path_for_display(path)), "read the input");

    HEAP_ADD(values->files, path);
    return true;
}

static bool write_file(const char *name, struct text content, struct template_values *values,
                       struct buffer *source, struct diag *diag)
{
    const char *path = heap_adopt(path_absolute(heap_adopt(path_join(values->scratch, name))));

    if (!path_is_below(path, values->scratch))
        return diag_set(diag, NO_PLACE, "%s would lie outside the scratch folder", name);
    if (!path_make_folders(heap_adopt(path_folder(path)), diag))
        return false;

    FILE *file = fopen(path, "wxe");
    bool written = file && fwrite(content.data, 1, content.length, file) == content.length;

    if (!file || fclose(file) != 0 || !written)
        return diag_set_errno(diag, name, "write the input");

    buffer_add(source, content);
    HEAP_ADD(values->files, path);
    return true;
}

static bool is_fragment(const struct tspec_input *input, const char *kind)
{
    return input->kind == INPUT_FRAGMENT && strcmp(input->name, kind) == 0;
}

/* The first fragment of a kind takes the others into its wrapper. */
static bool write_fragments(const struct tspec_config *config, const struct tspec_case *description,
                            const struct tspec_input *first, struct template_values *values,
                            struct buffer *source, struct diag *diag)
{
    struct buffer joined = HEAP_BUFFER;

    LIST_EACH (input, description->inputs) {
        if (!is_fragment(input, first->name))
            continue;
        if (input < first)
            return true;

        buffer_add(&joined, input->text);
        if (!text_ends_with(input->text, TEXT("\n")))
            buffer_add_char(&joined, '\n');
    }

    LIST_EACH (wrapper, config->wrappers) {
        if (strcmp(wrapper->kind, first->name) != 0)
            continue;

        /* The fragment brings its own line end, so that a last comment hides nothing. */
        struct text text =
            template_replace(wrapper->text, TEXT("{fragment}\n"), TEXT("{fragment}"));
        return write_file(wrapper->file,
                          template_replace(text, TEXT("{fragment}"), buffer_text(&joined)), values,
                          source, diag);
    }
    return diag_set(diag, NO_PLACE, "%s needs <wrapper for=\"%s\" file=\"...\"> in its %s",
                    config->tool, first->name, TSPEC_CONFIG_NAME);
}

bool tspec_prepare_inputs(const struct tspec_config *config, const struct tspec_test *test,
                          struct template_values *values, struct buffer *source, struct diag *diag)
{
    const struct tspec_case *description = test->description;

    LIST_EACH (input, description->inputs) {
        const char *name = tspec_input_name(test, input);
        bool is_ready;

        if (input->kind == INPUT_FRAGMENT)
            is_ready = write_fragments(config, description, input, values, source, diag);
        else if (input->kind == INPUT_SOURCE)
            is_ready = write_file(name, input->text, values, source, diag);
        else
            is_ready = add_file(tspec_path(description->suite, name), values, diag);

        if (!is_ready)
            return false;
    }
    return true;
}
