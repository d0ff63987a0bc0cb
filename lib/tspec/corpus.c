#include "tspec/corpus.h"

#include <sys/stat.h>

#include "base/path.h"
#include "xml/resolve.h"

struct walk {
    struct tspec_corpus *corpus;
    struct runner *runner;
    struct table visited;
    struct table tags_by_folder; /* of those above the operands; "" for none */
    size_t files_found;
};

static void add_trouble(struct walk *walk, struct diag *diag)
{
    walk->corpus->is_incomplete = true;
    runner_trouble(walk->runner, diag);
}

/* By what the path leads to, so that a loop of symbolic links ends. */
static bool is_new(struct walk *walk, const char *path)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return true;

    const char *key = heap_printf("%jx:%jx", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    struct table_entry *entry = table_enter(&walk->visited, text_of(key));
    bool was_absent = !entry->value;

    entry->value = walk;
    return was_absent;
}

/* Returns the tags that the file passes on to the folders below it. */
static const char *read_file(struct walk *walk, const char *path, const char *tags, bool has_tests)
{
    struct tspec_suite *suite = heap_alloc(sizeof(*suite));
    struct diag diag = {0};

    if (!tspec_suite_open(suite, path, &diag) ||
        (has_tests &&
         !tspec_suite_read(suite, tags, &walk->corpus->ids, &walk->corpus->tests, &diag))) {
        add_trouble(walk, &diag);
        return tags;
    }
    return markup_is(suite->root, "tests") ? tspec_add_tags(tags, suite->root) : tags;
}

/* The same file may be linked into several folders, where it means other tests. */
static const char *read_suite(struct walk *walk, const char *path, const char *tags)
{
    struct table_entry *entry = table_enter(&walk->visited, text_of(path));
    bool is_unread = !entry->value;

    entry->value = walk;
    walk->files_found++;
    return read_file(walk, path, tags, is_unread);
}

static const char *entry_path(const char *folder, const char *name)
{
    return heap_adopt(path_join(folder, name));
}

static void read_folder(struct walk *walk, const char *folder, const char *tags)
{
    struct string_list names = {0};
    struct diag diag = {0};

    if (!is_new(walk, folder)) {
        walk->files_found++;
        return;
    }

    xml_note_file_read(folder);
    if (!path_list(heap_adopt(path_for_display(folder)), &names, &diag))
        add_trouble(walk, &diag);

    LIST_EACH (name, names) {
        if (strcmp(*name, TSPEC_FILE_NAME) == 0)
            tags = read_suite(walk, entry_path(folder, *name), tags);
    }
    LIST_EACH (name, names) {
        const char *path = entry_path(folder, *name);

        if (**name != '.' && path_is_folder(path))
            read_folder(walk, path, tags);
    }
    path_list_free(&names);
}

/* From the folders above: up to the working directory, and on while each has a tests.xml. */
static const char *tags_above(struct walk *walk, const char *folder)
{
    const char *parent = heap_adopt(path_folder(folder));
    const char *file = entry_path(parent, TSPEC_FILE_NAME);
    bool has_file = path_is_file(file);

    if (strcmp(parent, folder) == 0 ||
        (!has_file && !path_is_below(parent, heap_adopt(path_absolute(".")))))
        return NULL;

    const char *tags = table_get(&walk->tags_by_folder, text_of(parent));

    if (!tags) {
        tags = tags_above(walk, parent);
        if (has_file)
            tags = read_file(walk, file, tags, false);
        table_put(&walk->tags_by_folder, text_of(parent), (void *)(tags ? tags : ""));
    }
    return tags && *tags ? tags : NULL;
}

void tspec_corpus_read(struct tspec_corpus *corpus, char *const *paths, size_t count,
                       struct runner *runner)
{
    struct walk walk = {corpus, runner, HEAP_TABLE, HEAP_TABLE};

    for (size_t i = 0; i < count; i++) {
        const char *path = heap_adopt(path_absolute(paths[i]));
        struct diag diag = {0};

        walk.files_found = 0;
        if (path_is_folder(path))
            read_folder(&walk, path, tags_above(&walk, path));
        else
            read_suite(&walk, path, tags_above(&walk, heap_adopt(path_folder(path))));

        if (!walk.files_found) {
            diag_set(&diag, FILE_PLACE(paths[i]), "there is no %s in or below this folder",
                     TSPEC_FILE_NAME);
            add_trouble(&walk, &diag);
        }
    }
}
