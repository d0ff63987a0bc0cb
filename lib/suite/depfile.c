#include "suite/depfile.h"

#include <stdlib.h>

#include "base/outfile.h"
#include "base/path.h"
#include "xml/resolve.h"

/* GNU Make's quoting. A per cent sign is special only in a target. */
static void add_name(struct buffer *out, struct text name, bool is_target)
{
    for (size_t i = 0; i < name.length; i++) {
        char c = name.data[i];

        if (c == '=') {
            buffer_add_string(out, "$(strip =)");
            continue;
        }

        if (c == '$')
            buffer_add_char(out, '$');
        else if (strchr(" \t#:*?[", c) || (c == '%' && is_target) || (c == '|' && !is_target))
            buffer_add_char(out, '\\');
        buffer_add_char(out, c);
    }
}

/* Make has no spelling for the rest. A file that never exists stands in, and is always due. */
static bool can_spell(const char *name)
{
    return !strpbrk(name, "\n;\\") && name[0] != '~' && !strchr(") \t", name[strlen(name) - 1]);
}

static struct text target_of(const char *path, const char *output)
{
    const char *dot = strrchr(path_name(path), '.');

    if (output && strcmp(output, "-") != 0)
        return text_of(output);
    return dot ? text_between(path, dot) : text_of(path);
}

bool depfile_write(const char *path, const char *output, struct diag *diag)
{
    struct buffer rule = {0};
    struct buffer empty_rules = {0};
    struct string_list files = {0};

    if (!path)
        return true;

    add_name(&rule, target_of(path, output), true);
    buffer_add_char(&rule, ':');

    /* Two threads read them, in no fixed order. */
    LIST_EACH (file, *xml_files_read())
        LIST_ADD(files, *file);
    if (files.count)
        qsort(files.items, files.count, sizeof(*files.items), text_compare_strings);

    LIST_EACH (file, files) {
        char *name = path_for_display(*file);
        struct text spelt = text_of(can_spell(name) ? name : "xtc-file-that-make-cannot-name");

        buffer_add_string(&rule, " \\\n ");
        add_name(&rule, spelt, false);
        add_name(&empty_rules, spelt, true);
        buffer_add_string(&empty_rules, ":\n");
        free(name);
    }

    buffer_printf(&rule, "\n%s", buffer_string(&empty_rules));
    bool written = outfile_write(path, buffer_text(&rule), diag);

    free(files.items);
    buffer_free(&rule);
    buffer_free(&empty_rules);
    return written;
}

void depfile_pack(struct buffer *out)
{
    static size_t packed;
    const struct string_list *files = xml_files_read();

    for (; packed < files->count; packed++) {
        buffer_add_string(out, files->items[packed]);
        buffer_add_char(out, '\0');
    }
    buffer_add_char(out, '\0');
}

struct text depfile_unpack(struct text bytes)
{
    while (bytes.data[0]) {
        xml_note_file_read(bytes.data);
        bytes = text_after(bytes, strlen(bytes.data) + 1);
    }
    return text_after(bytes, 1);
}

static void note_file(const char *path)
{
    xml_note_file_read(path);
}

const char *depfile_option(const char *argument, void *target)
{
    *(const char **)target = argument;
    path_watch_reads(note_file);
    return NULL;
}
