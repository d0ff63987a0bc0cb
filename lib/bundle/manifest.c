#include "bundle/manifest.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/table.h"
#include "base/uri.h"

#define SIGNATURE "xtc-bundle "
#define VERSION "1"
#define SEAL "end "

static const char *const role_names[] = {
    [ROLE_FILE] = "file",
    [ROLE_PROGRAM] = "program",
    [ROLE_REPORT] = "report",
};

void manifest_write(const struct manifest *manifest, struct buffer *out)
{
    buffer_printf(out, SIGNATURE VERSION "\n%s %s\n", manifest->format, manifest->libraries);

    LIST_EACH (entry, manifest->entries) {
        buffer_printf(out, "%s %" PRIu64 " %s ", entry->digest.hex, entry->size,
                      role_names[entry->role]);
        for (const char *c = entry->name; *c; c++) {
            if (*c == '%' || (unsigned char)*c <= ' ')
                buffer_printf(out, "%%%02X", *c);
            else
                buffer_add_char(out, *c);
        }
        buffer_add_char(out, '\n');
    }

    struct digest seal = digest_of(buffer_text(out));
    buffer_printf(out, SEAL "%s\n", seal.hex);
}

static bool is_safe_name(const char *name)
{
    for (;; name++) {
        struct text step = {name, strcspn(name, "/")};

        if (!step.length || text_is(step, ".") || text_is(step, ".."))
            return false;
        name += step.length;
        if (!*name)
            return true;
    }
}

static bool parse_entry(struct text line, struct manifest_entry *entry, struct arena *arena)
{
    struct text words[4];
    struct buffer name = {0};

    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (!text_next_word(&line, &words[i]))
            return false;
    }
    if (words[0].length != DIGEST_LENGTH || !text_take_number(&words[1], &entry->size) ||
        words[1].length)
        return false;
    text_copy(entry->digest.hex, words[0]);

    while (!text_is(words[2], role_names[entry->role])) {
        if (entry->role == ROLE_REPORT)
            return false;
        entry->role++;
    }

    uri_unescape(&name, words[3]);
    entry->name = arena_string(arena, buffer_text(&name));
    buffer_free(&name);
    return true;
}

static bool read_entries(struct manifest *manifest, struct text lines, struct place place,
                         struct diag *diag)
{
    struct table names = {0};
    struct text line;
    bool well = true;

    table_put(&names, TEXT(MANIFEST_NAME), manifest);
    while (well && text_next_line(&lines, &line)) {
        struct manifest_entry entry = {0};

        if (!parse_entry(line, &entry, &manifest->arena)) {
            well = diag_set(diag, place, "the manifest has a malformed line");
        } else if (!is_safe_name(entry.name) || table_get(&names, text_of(entry.name))) {
            well = diag_set(diag, place, "the name of member %zu is unsafe or repeated",
                            manifest->entries.count + 1);
        } else {
            table_put(&names, text_of(entry.name), manifest);
            LIST_ADD(manifest->entries, entry);
        }
    }

    table_free(&names);
    return well;
}

/* Takes the last line off `content`, and checks it against the rest. */
static bool take_seal(struct text *content)
{
    size_t length = strlen(SEAL "\n") + DIGEST_LENGTH;

    if (content->length <= length)
        return false;

    struct text seal = text_after(*content, content->length - length);

    content->length -= length;
    return text_take(&seal, SEAL) && text_take(&seal, digest_of(*content).hex) &&
           text_is(seal, "\n");
}

bool manifest_read(struct manifest *manifest, struct text content, const char *bundle_name,
                   struct diag *diag)
{
    struct place place = FILE_PLACE(bundle_name);
    struct text first;
    struct text second;
    struct text format;

    if (!text_starts_with(content, TEXT(SIGNATURE)) || !take_seal(&content) ||
        !text_next_line(&content, &first) || !text_next_line(&content, &second) ||
        !text_next_word(&second, &format))
        return diag_set(diag, place, "the manifest is damaged");
    if (!text_is(first, SIGNATURE VERSION))
        return diag_set(diag, place, "the bundle's version is not " VERSION ": use a newer xtc");

    manifest->format = arena_string(&manifest->arena, format);
    manifest->libraries = arena_string(&manifest->arena, text_trim(second));
    return read_entries(manifest, content, place, diag);
}

void manifest_free(struct manifest *manifest)
{
    free(manifest->entries.items);
    arena_free(&manifest->arena);
    *manifest = (struct manifest){0};
}
