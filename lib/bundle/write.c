#include "bundle/write.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"

enum {
    BLOCK_SIZE = 64 * 1024
};

struct planned_member {
    const char *name;
    const char *path; /* NULL for a spool */
    FILE *spool;
    bool is_report;
};

void bundle_plan_exclude(struct bundle_plan *plan, const struct stat *file)
{
    LIST_ADD(plan->excluded, *file);
}

static struct planned_member *add_member(struct bundle_plan *plan, const char *name, bool is_report)
{
    struct planned_member *member = arena_alloc(&plan->arena, sizeof(*member));

    member->name = arena_strdup(&plan->arena, name);
    while (strcmp(member->name, MANIFEST_NAME) == 0 ||
           table_get(&plan->by_name, text_of(member->name))) {
        char *longer = path_join("files", member->name);

        member->name = arena_strdup(&plan->arena, longer);
        free(longer);
    }

    member->is_report = is_report;
    table_put(&plan->by_name, text_of(member->name), member);
    LIST_ADD(plan->members, member);
    return member;
}

const char *bundle_plan_file(struct bundle_plan *plan, const char *path, bool is_report)
{
    char *way = path_relative(path, ".");
    struct planned_member *member = table_get(&plan->by_path, text_of(way));
    const char *name = way;

    /* A report that is named twice is read twice, here as by whoever reads the bundle. */
    if (!member || (member->is_report && is_report)) {
        while (strncmp(name, "../", 3) == 0)
            name += 3;

        member = add_member(plan, name, is_report);
        member->path = arena_string(&plan->arena, text_of(strcmp(path, "-") ? path : "./-"));
        table_put(&plan->by_path, text_of(arena_strdup(&plan->arena, way)), member);
    }

    member->is_report |= is_report;
    free(way);
    return member->name;
}

const char *bundle_plan_spool(struct bundle_plan *plan, const char *name, FILE *spool,
                              bool is_report)
{
    struct planned_member *member = add_member(plan, name, is_report);

    member->spool = spool;
    return member->name;
}

static bool is_excluded(const struct bundle_plan *plan, const struct stat *file)
{
    LIST_EACH (excluded, plan->excluded) {
        if (excluded->st_dev == file->st_dev && excluded->st_ino == file->st_ino)
            return true;
    }
    return false;
}

static bool plan_folder(struct bundle_plan *plan, const char *folder, struct diag *diag)
{
    struct string_list names = {0};
    bool well = path_list(folder, &names, diag);

    for (size_t i = 0; well && i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        struct stat status;

        if (lstat(path, &status) != 0)
            well = diag_set_errno(diag, path, "read");
        else if (S_ISDIR(status.st_mode))
            well = plan_folder(plan, path, diag);
        else if (!S_ISREG(status.st_mode))
            diag_warn(FILE_PLACE(path), "left out: it is a link or a special file");
        else if (!is_excluded(plan, &status))
            bundle_plan_file(plan, path, false);
        free(path);
    }

    path_list_free(&names);
    return well;
}

bool bundle_plan_path(struct bundle_plan *plan, const char *path, struct diag *diag)
{
    if (access(path, F_OK) != 0)
        return diag_set_errno(diag, path, "read");
    if (path_is_folder(path))
        return plan_folder(plan, path, diag);
    if (!path_is_file(path))
        return diag_set(diag, FILE_PLACE(path), "this is neither a regular file nor a folder");

    bundle_plan_file(plan, path, false);
    return true;
}

static bool open_member(const struct planned_member *member, struct input *input, struct diag *diag)
{
    if (member->path)
        return input_open(input, member->path, diag);

    int descriptor = dup(fileno(member->spool));
    if (descriptor < 0) {
        diag_set_errno(diag, member->name, "read");
        return false;
    }

    lseek(descriptor, 0, SEEK_SET);
    *input = (struct input){descriptor, xstrdup(member->name)};
    return true;
}

/* Describes the member in `entry`, and copies it to the packer if there is one. */
static bool read_member(const struct planned_member *member, struct manifest_entry *entry,
                        struct packer *packer, struct diag *diag)
{
    struct input input;
    struct stat status;
    struct digester digester;
    char block[BLOCK_SIZE];
    ssize_t count;

    if (!open_member(member, &input, diag))
        return false;

    *entry = (struct manifest_entry){member->name, ROLE_FILE};
    if (member->is_report)
        entry->role = ROLE_REPORT;
    else if (fstat(input.descriptor, &status) == 0 && (status.st_mode & S_IXUSR))
        entry->role = ROLE_PROGRAM;

    digester_start(&digester);
    while ((count = input_read(&input, block, sizeof(block), diag)) > 0) {
        struct text piece = {block, (size_t)count};

        digester_add(&digester, piece);
        entry->size += piece.length;
        if (packer && !packer_write(packer, piece, diag))
            break;
    }

    entry->digest = digester_finish(&digester);
    input_close(&input);
    return count == 0;
}

static bool pack_member(const struct planned_member *member, const struct manifest_entry *listed,
                        struct packer *packer, struct diag *diag)
{
    struct manifest_entry found = *listed;
    bool packed =
        packer_begin(packer, listed->name, listed->size, listed->role == ROLE_PROGRAM, diag) &&
        read_member(member, &found, packer, diag);

    if (strcmp(found.digest.hex, listed->digest.hex) != 0 && (packed || found.size > listed->size))
        return diag_set(diag, FILE_PLACE(member->path), "the file changed while it was being read");
    return packed;
}

static bool pack_all(const struct bundle_plan *plan, const struct manifest *manifest,
                     struct packer *packer, struct diag *diag)
{
    struct buffer text = {0};

    manifest_write(manifest, &text);
    bool well = text.length <= MANIFEST_LIMIT
                    ? packer_add(packer, MANIFEST_NAME, buffer_text(&text), diag)
                    : diag_set(diag, NO_PLACE, "too many files: the manifest is over 64 MiB");
    buffer_free(&text);

    for (size_t i = 0; well && i < manifest->entries.count; i++)
        well = pack_member(plan->members.items[i], &manifest->entries.items[i], packer, diag);

    if (well)
        return packer_finish(packer, diag);
    packer_abandon(packer);
    return false;
}

bool bundle_write(const struct bundle_plan *plan, FILE *stream, const struct archive_format *format,
                  struct diag *diag)
{
    struct manifest manifest = {archive_format_label(format), archive_library_versions()};
    bool well = true;

    for (size_t i = 0; well && i < plan->members.count; i++) {
        LIST_ADD(manifest.entries, (struct manifest_entry){0});
        well = read_member(plan->members.items[i], &LIST_LAST(manifest.entries), NULL, diag);
    }

    struct packer *packer = well ? packer_open(stream, format, diag) : NULL;
    well = packer && pack_all(plan, &manifest, packer, diag);
    manifest_free(&manifest);
    return well;
}

void bundle_plan_free(struct bundle_plan *plan)
{
    LIST_EACH (member, plan->members) {
        if ((*member)->spool)
            fclose((*member)->spool);
    }

    free(plan->members.items);
    free(plan->excluded.items);
    table_free(&plan->by_name);
    table_free(&plan->by_path);
    arena_free(&plan->arena);
}
