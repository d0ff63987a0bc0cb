#include "regex/shortcut.h"

/* Empty unless the tree is a string of single characters. */
static struct text literal_of(struct arena *arena, const struct regex_node *tree)
{
    const struct regex_node *first = tree->kind == REGEX_SEQUENCE ? tree->child : tree;
    size_t length = 0;

    for (const struct regex_node *node = first; node; node = node->next) {
        if (!node->set || regex_set_only_member(node->set) < 0)
            return TEXT("");
    }

    char *bytes = arena_alloc(arena, tree->shortest * UTF8_MAX_BYTES);

    for (const struct regex_node *node = first; node; node = node->next)
        length += utf8_encode(regex_set_only_member(node->set), bytes + length);
    return (struct text){bytes, length};
}

const struct regex_shortcut *regex_shortcut_of(struct arena *arena, const struct regex_node *tree)
{
    bool repeats = tree->kind == REGEX_REPEAT && tree->least == 1 &&
                   tree->most == REGEX_UNBOUNDED && !tree->is_reluctant;
    const struct regex_set *set = repeats ? tree->child->set : tree->set;
    struct text literal = literal_of(arena, tree);

    if (!literal.length && !set)
        return NULL;

    struct regex_shortcut *shortcut = arena_alloc(arena, sizeof(*shortcut));

    shortcut->literal = literal;
    if (literal.length)
        return shortcut;

    shortcut->repeats = repeats;
    shortcut->needs_ascii = regex_set_next(set, 0x80, REGEX_LAST_CODE_POINT) >= 0;
    for (int32_t byte = 0; byte < 0x80; byte++)
        shortcut->has_byte[byte] = regex_set_contains(set, byte);
    return shortcut;
}

struct text regex_shortcut_find(const struct regex_shortcut *shortcut, struct text subject)
{
    if (shortcut->literal.length)
        return (struct text){text_find(subject, shortcut->literal), shortcut->literal.length};

    const char *end = text_end(subject);
    const char *start = subject.data;

    while (start < end && !shortcut->has_byte[(unsigned char)*start])
        start++;
    if (start == end)
        return (struct text){0};

    const char *stop = start + 1;

    while (shortcut->repeats && stop < end && shortcut->has_byte[(unsigned char)*stop])
        stop++;
    return text_between(start, stop);
}
