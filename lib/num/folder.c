#include "num/folder.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/path.h"
#include "num/usage.h"

/* The folders above the one being listed, to see when a link leads back into one. */
struct ancestor {
    const struct ancestor *parent;
    struct stat status;
};

static bool list_below(const char *root, const char *path, const struct ancestor *parent,
                       struct string_list *paths, struct diag *diag)
{
    struct ancestor self = {parent};
    struct string_list names = {0};
    char *full = path_join(root, path);
    bool is_folder = stat(full, &self.status) == 0 && S_ISDIR(self.status.st_mode);
    bool is_loop = false;
    bool listed = true;

    for (const struct ancestor *above = parent; above; above = above->parent)
        is_loop |= above->status.st_dev == self.status.st_dev &&
                   above->status.st_ino == self.status.st_ino;

    if (!is_folder && parent)
        LIST_ADD(*paths, xstrdup(path));
    else if (!is_loop)
        listed = path_list(full, &names, diag);

    LIST_EACH (name, names) {
        char *below = path_join(path, *name);

        listed = listed && list_below(root, below, &self, paths, diag);
        free(below);
    }
    path_list_free(&names);
    free(full);
    return listed;
}

bool num_list_files(const char *folder, struct string_list *paths, struct diag *diag)
{
    return list_below(folder, ".", NULL, paths, diag);
}

struct walk {
    const struct num_comparison *comparison;
    const struct string_list *excluded;
    struct num_output *output;
    const struct report_group *suite;
    struct num_usage usage;
    struct table unpaired; /* outputs by their path; NULL once taken */
};

static bool is_excluded(const struct walk *walk, const char *path)
{
    LIST_EACH (glob, *walk->excluded) {
        if (fnmatch(*glob, path, FNM_LEADING_DIR) == 0 || fnmatch(*glob, path_name(path), 0) == 0)
            return true;
    }
    return false;
}

static const char *const compression_suffixes[] = {"", ".gz", ".xz", ".zst", ".bz2"};

/* Takes the output of this name, or of one that differs only by a suffix for compression. */
static const char *take_partner(struct walk *walk, const char *path, bool is_exact)
{
    struct text stem = text_of(path);
    const char *partner = NULL;

    for (size_t i = 1; !is_exact && i < COUNT_OF(compression_suffixes); i++) {
        if (text_ends_with(text_of(path), text_of(compression_suffixes[i])))
            stem.length -= strlen(compression_suffixes[i]);
    }

    for (size_t i = 0; !partner && i < (is_exact ? 1 : COUNT_OF(compression_suffixes)); i++) {
        char *name = xasprintf("%.*s%s", TEXT_ARG(stem), compression_suffixes[i]);

        partner = table_get(&walk->unpaired, text_of(name));
        free(name);
    }

    if (partner)
        table_put(&walk->unpaired, text_of(partner), NULL);
    return partner;
}

static struct report_test name_test(struct walk *walk, const char *path, const char *file)
{
    return report_ids_test(&walk->output->ids, walk->suite, NULL, path, FILE_PLACE(file));
}

static void add_lone_file(struct walk *walk, const char *path, const char *message)
{
    struct report_test test = name_test(walk, path, NULL);

    test.status = STATUS_FAIL;
    test.message = text_of(message);
    walk->usage.saw_content = true;
    num_output_add(walk->output, test, NULL, path);
}

static void compare_pair(struct walk *walk, const char *path, const char *partner)
{
    struct num_comparison pair = *walk->comparison;
    char *expected = path_join(pair.expected.path, path);
    char *actual = path_join(pair.actual.path, partner);
    struct num_result result;
    struct diag diag = {0};

    pair.expected.path = strcmp(expected, "-") == 0 ? "./-" : expected;
    pair.actual.path = strcmp(actual, "-") == 0 ? "./-" : actual;
    pair.usage = &walk->usage;
    if (num_compare(&pair, &result, &diag))
        num_output_add(walk->output, name_test(walk, path, expected), &result, path);
    else
        num_output_trouble(walk->output, &diag);

    num_result_free(&result);
    free(expected);
    free(actual);
}

static void compare_lists(struct walk *walk, const struct string_list *expected,
                          const struct string_list *actual)
{
    const char **partners = xcalloc(expected->count + 1, sizeof(*partners));

    LIST_EACH (path, *actual) {
        if (!is_excluded(walk, *path))
            table_put(&walk->unpaired, text_of(*path), (void *)*path);
    }
    for (size_t i = 0; i < expected->count; i++)
        partners[i] = take_partner(walk, expected->items[i], true);

    for (size_t i = 0; i < expected->count; i++) {
        const char *path = expected->items[i];
        const char *partner = partners[i] ? partners[i] : take_partner(walk, path, false);

        if (is_excluded(walk, path))
            continue;
        if (partner)
            compare_pair(walk, path, partner);
        else
            add_lone_file(walk, path, "the output is missing");
    }

    TABLE_EACH (entry, walk->unpaired) {
        if (entry->value)
            add_lone_file(walk, entry->value, "the output has no reference");
    }
    free(partners);
}

void num_compare_folders(const struct num_comparison *comparison,
                         const struct string_list *excluded, struct num_output *output)
{
    const char *folder = comparison->expected.path;
    struct walk walk = {comparison, excluded, output,
                        report_ids_suite(&output->ids, folder, num_output_options.title)};
    struct string_list expected = {0};
    struct string_list actual = {0};
    struct diag diag = {0};

    num_usage_start(&walk.usage, comparison->rules);
    if (num_list_files(folder, &expected, &diag) &&
        num_list_files(comparison->actual.path, &actual, &diag)) {
        compare_lists(&walk, &expected, &actual);
        if (!output->has_trouble)
            num_usage_check(&walk.usage, folder, &diag);
    }
    if (diag.message)
        num_output_trouble(output, &diag);

    num_usage_free(&walk.usage);
    table_free(&walk.unpaired);
    path_list_free(&expected);
    path_list_free(&actual);
}
