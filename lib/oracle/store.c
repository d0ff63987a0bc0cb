#include "oracle/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/outfile.h"
#include "base/path.h"
#include "num/folder.h"

#define SUFFIX ".ref"
#define FORMAT_FILE "format"

static const char *const area_names[] = {"references", "history", "pending"};

/* The format comes last: a store that has it is complete. */
static const struct fixed_file {
    const char *name;
    const char *content;
} fixed_files[] = {{".gitignore", "/pending/\n.xtc-partial-*\n"},
                   {".gitattributes", "* -text\n"},
                   {FORMAT_FILE, ORACLE_FORMAT "\n"}};

/* Moves a string into the store's arena. */
static char *adopt(struct oracle *store, char *string)
{
    char *copy = arena_string(&store->arena, text_of(string));

    free(string);
    return copy;
}

static const char *path_in(struct oracle *store, const char *name)
{
    return adopt(store, path_join(store->folder, name));
}

static void locate(struct oracle *store, const char *folder)
{
    if (!folder)
        folder = getenv("TORACLE_STORE");

    *store = (struct oracle){.lock = -1};
    store->folder = arena_string(&store->arena, text_of(folder && *folder ? folder : "oracle"));
}

static bool holds(const char *path, const char *expected)
{
    struct buffer content = {0};
    struct diag diag = {0};
    bool is_same = input_read_file(path, &content, &diag) &&
                   text_equal(text_trim(buffer_text(&content)), text_trim(text_of(expected)));

    buffer_free(&content);
    diag_free(&diag);
    return is_same;
}

static bool check_format(struct oracle *store, struct diag *diag)
{
    const char *path = path_in(store, FORMAT_FILE);

    if (access(path, R_OK) == 0)
        return holds(path, ORACLE_FORMAT) ||
               diag_set(diag, FILE_PLACE(path), "this program reads only '" ORACLE_FORMAT "'");
    if (errno != ENOENT)
        return diag_set_errno(diag, path, "read");
    return diag_set(diag, FILE_PLACE(store->folder),
                    "there is no store here; name one with --store, or run 'toracle init'");
}

bool oracle_open(struct oracle *store, const char *folder, struct diag *diag)
{
    locate(store, folder);
    return check_format(store, diag);
}

/* Whether the folder holds nothing but what an unfinished creation leaves. */
static bool is_vacant(struct oracle *store, const struct string_list *names)
{
    LIST_EACH (name, *names) {
        bool is_ours = text_starts_with(text_of(*name), TEXT(".xtc-partial-"));

        for (size_t i = 0; i < COUNT_OF(fixed_files); i++)
            is_ours |= strcmp(*name, fixed_files[i].name) == 0 &&
                       holds(path_in(store, *name), fixed_files[i].content);
        if (!is_ours)
            return false;
    }
    return true;
}

bool oracle_create(struct oracle *store, const char *folder, struct diag *diag)
{
    struct string_list names = {0};

    locate(store, folder);
    if (!path_make_folders(store->folder, diag) || !path_list(store->folder, &names, diag))
        return false;

    bool was_vacant = is_vacant(store, &names);
    path_list_free(&names);

    if (access(path_in(store, FORMAT_FILE), F_OK) == 0)
        return check_format(store, diag);
    if (!was_vacant)
        return diag_set(diag, FILE_PLACE(store->folder), "a new store needs an empty folder");

    for (size_t i = 0; i < COUNT_OF(fixed_files); i++) {
        if (!outfile_write(path_in(store, fixed_files[i].name), text_of(fixed_files[i].content),
                           diag))
            return false;
    }
    return true;
}

bool oracle_lock(struct oracle *store, struct diag *diag)
{
    if (store->lock >= 0)
        return true;

    store->lock = open(path_in(store, FORMAT_FILE), O_RDWR | O_CLOEXEC);
    if (store->lock >= 0 && flock(store->lock, LOCK_EX) == 0)
        return true;

    diag_set_errno(diag, store->folder, "change the store");
    oracle_unlock(store);
    return false;
}

void oracle_unlock(struct oracle *store)
{
    if (store->lock >= 0)
        close(store->lock);
    store->lock = -1;
}

void oracle_close(struct oracle *store)
{
    oracle_unlock(store);
    arena_free(&store->arena);
}

static bool is_valid_part(struct text part)
{
    for (size_t i = 0; i < part.length; i++) {
        if ((unsigned char)part.data[i] < ' ')
            return false;
    }
    return part.length && *part.data != '.' && !text_ends_with(part, TEXT(SUFFIX));
}

static bool is_valid_name(const char *name)
{
    for (;;) {
        const char *end = strchrnul(name, '/');

        if (!is_valid_part(text_between(name, end)))
            return false;
        if (!*end)
            return true;
        name = end + 1;
    }
}

bool oracle_check_name(const char *name, const char *variant, struct diag *diag)
{
    if (name && !is_valid_name(name))
        return diag_set(diag, NO_PLACE,
                        "'%s' is no name: no part between slashes may be empty, start with a dot, "
                        "end in " SUFFIX " or hold a control character",
                        name);
    if (variant && (!is_valid_part(text_of(variant)) || strpbrk(variant, "/@ ")))
        return diag_set(diag, NO_PLACE, "'%s' is no variant: use a word such as linux-arm64",
                        variant);
    return true;
}

const char *oracle_path(struct oracle *store, struct oracle_key key)
{
    struct buffer path = {0};

    buffer_printf(&path, "%s/%s", path_in(store, area_names[key.area]), key.name);
    if (key.area != ORACLE_PENDING)
        buffer_printf(&path, "/%s", key.variant);
    if (key.area == ORACLE_HISTORY)
        buffer_printf(&path, "@%lu", key.revision);
    buffer_add_string(&path, SUFFIX);
    return adopt(store, buffer_detach(&path));
}

/* Reads a path below the area. False for a file that is not one of ours. */
static bool parse_key(char *path, struct oracle_key *key)
{
    if (!text_ends_with(text_of(path), TEXT(SUFFIX)))
        return false;

    path[strlen(path) - strlen(SUFFIX)] = '\0';
    key->name = path;
    if (key->area == ORACLE_PENDING)
        return is_valid_name(path);

    char *slash = strrchr(path, '/');
    if (!slash)
        return false;

    char *at_sign = strchr(slash, '@');
    if (at_sign) {
        *at_sign = '\0';
        key->revision = strtoul(at_sign + 1, NULL, 10);
    }
    *slash = '\0';
    key->variant = slash + 1;
    return is_valid_name(path) && is_valid_name(key->variant) &&
           (key->area == ORACLE_HISTORY) == (at_sign != NULL);
}

static int compare_keys(const void *left, const void *right)
{
    const struct oracle_key *one = left;
    const struct oracle_key *other = right;
    int order = strcmp(one->name, other->name);

    if (!order && one->variant && other->variant)
        order = strcmp(one->variant, other->variant);
    return order ? order : (one->revision > other->revision) - (one->revision < other->revision);
}

/* The paths, below the area, of the files that may belong to the name, or to any. */
static bool list_candidates(struct oracle *store, struct oracle_key pattern,
                            struct string_list *paths, struct diag *diag)
{
    const char *area = path_in(store, area_names[pattern.area]);

    if (!pattern.name)
        return !path_is_folder(area) || num_list_files(area, paths, diag);

    if (pattern.area == ORACLE_PENDING) {
        if (access(oracle_path(store, pattern), F_OK) == 0)
            LIST_ADD(*paths, xasprintf("%s" SUFFIX, pattern.name));
        return true;
    }

    const char *folder = adopt(store, path_join(area, pattern.name));
    struct string_list names = {0};
    bool listed = !path_is_folder(folder) || path_list(folder, &names, diag);

    path_note_read(folder);
    LIST_EACH (name, names)
        LIST_ADD(*paths, path_join(pattern.name, *name));
    path_list_free(&names);
    return listed;
}

bool oracle_find(struct oracle *store, struct oracle_key pattern, struct oracle_keys *keys,
                 struct diag *diag)
{
    struct string_list paths = {0};
    size_t first = keys->count;
    bool listed = oracle_check_name(pattern.name, pattern.variant, diag) &&
                  list_candidates(store, pattern, &paths, diag);

    LIST_EACH (path, paths) {
        struct oracle_key key = {pattern.area};

        if (parse_key(arena_string(&store->arena, text_of(*path)), &key) &&
            (!pattern.variant || !key.variant || strcmp(key.variant, pattern.variant) == 0))
            LIST_ADD(*keys, key);
    }

    if (keys->count > first)
        qsort(keys->items + first, keys->count - first, sizeof(*keys->items), compare_keys);
    path_list_free(&paths);
    return listed;
}

bool oracle_choose(struct oracle *store, struct oracle_key *key, struct diag *diag)
{
    struct oracle_keys keys = {0};
    const char *chosen = NULL;
    bool found = oracle_find(store, *key, &keys, diag);

    LIST_EACH (candidate, keys) {
        if (keys.count == 1 || strcmp(candidate->variant, ORACLE_DEFAULT_VARIANT) == 0)
            chosen = candidate->variant;
    }

    if (chosen)
        key->variant = chosen;
    else if (found && keys.count)
        diag_set(diag, NO_PLACE, "'%s' has several variants; name one with --variant", key->name);
    else if (found)
        diag_set(diag, NO_PLACE, "there is no reference '%s'%s%s", key->name,
                 key->variant ? " in the variant " : "", key->variant ? key->variant : "");
    free(keys.items);
    return chosen != NULL;
}
