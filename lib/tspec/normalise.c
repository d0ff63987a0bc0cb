#include "tspec/normalise.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/path.h"
#include "base/uri.h"

enum {
    GROUP_COUNT = 10
};

struct alias {
    const char *path;
    const char *name;
    size_t rank; /* of two paths that are equally long, the earlier applies */
};

struct aliases {
    struct alias *items;
    size_t count;
    size_t capacity;
};

/* A tool may print a folder as it was given, with links resolved, or as in a URI. */
static void add_alias(struct aliases *aliases, const char *folder, const char *name)
{
    const char *real = heap_adopt(realpath(folder, NULL));
    const char *escaped = heap_string(uri_split(text_of(heap_adopt(uri_from_path(folder)))).path);
    const char *spellings[] = {folder, real ? real : folder, escaped};

    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        bool is_repeat = i && strcmp(spellings[i], folder) == 0;

        if (!is_repeat && strcmp(spellings[i], "/") != 0)
            HEAP_ADD(*aliases, (struct alias){spellings[i], name, aliases->count});
    }
}

static int longest_first(const void *left, const void *right)
{
    const struct alias *first = left;
    const struct alias *second = right;

    if (strlen(first->path) != strlen(second->path))
        return strlen(first->path) > strlen(second->path) ? -1 : 1;
    return first->rank < second->rank ? -1 : 1;
}

static struct aliases aliases_of(const struct tspec_config *config,
                                 const struct template_values *values)
{
    struct aliases aliases = {0};

    add_alias(&aliases, values->scratch, ".");
    add_alias(&aliases, values->folder, ".");
    LIST_EACH (file, values->files) {
        const char *folder = heap_adopt(path_folder(*file));

        if (!path_is_below(folder, values->folder) && !path_is_below(folder, values->scratch))
            add_alias(&aliases, folder, heap_adopt(path_relative(folder, values->folder)));
    }
    add_alias(&aliases, config->folder, "{config}");

    if (aliases.count)
        qsort(aliases.items, aliases.count, sizeof(*aliases.items), longest_first);
    return aliases;
}

static bool is_in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '-' || (unsigned char)c > 0x7F;
}

static struct text apply_alias(struct text text, const struct alias *alias)
{
    struct buffer out = HEAP_BUFFER;
    struct text path = text_of(alias->path);
    struct text rest = text;

    for (const char *found; rest.length && (found = text_find(rest, path));) {
        const char *end = found + path.length;
        char next = end < text_end(text) ? *end : '\0';

        buffer_add(&out, text_between(rest.data, found));
        if (is_in_name(next))
            buffer_add(&out, path);
        else if (next == '/' && strcmp(alias->name, ".") == 0)
            end++;
        else
            buffer_add_string(&out, alias->name);
        rest = text_between(end, text_end(text));
    }

    if (rest.length == text.length)
        return text;
    buffer_add(&out, rest);
    return buffer_text(&out);
}

/* $0 to $9 are groups, and $$ is a dollar sign. */
static void add_replacement(struct buffer *out, struct text with, const struct text *groups)
{
    for (size_t i = 0; i < with.length; i++) {
        char next = with.data[i] == '$' && i + 1 < with.length ? with.data[i + 1] : '\0';

        if (char_is_digit(next))
            buffer_add(out, groups[next - '0']);
        else
            buffer_add_char(out, with.data[i]);
        i += char_is_digit(next) || next == '$';
    }
}

static bool replace(const struct tspec_replacement *replacement, struct text *text,
                    struct diag *diag)
{
    struct regex_scan scan = regex_scan(replacement->pattern, *text);
    size_t count = regex_group_count(replacement->pattern) + 1;
    struct text groups[GROUP_COUNT] = {0};
    struct buffer out = HEAP_BUFFER;
    const char *copied = text->data;
    enum regex_result result;

    while ((result = regex_scan_next(&scan, groups, count < GROUP_COUNT ? count : GROUP_COUNT,
                                     diag)) == REGEX_MATCH) {
        buffer_add(&out, text_between(copied, groups[0].data));
        add_replacement(&out, replacement->text, groups);
        copied = text_end(groups[0]);
    }

    buffer_add(&out, text_between(copied, text_end(*text)));
    *text = buffer_text(&out);
    return result != REGEX_TROUBLE;
}

bool tspec_normalise(const struct tspec_config *config, const struct template_values *values,
                     struct text *output, struct diag *diag)
{
    *output = heap_text(*output);
    if (!output->length)
        return true;

    if (memchr(output->data, '/', output->length)) {
        struct aliases aliases = aliases_of(config, values);

        LIST_EACH (alias, aliases)
            *output = apply_alias(*output, alias);
    }

    LIST_EACH (replacement, config->replacements) {
        if (!replace(replacement, output, diag))
            return false;
    }
    return true;
}
