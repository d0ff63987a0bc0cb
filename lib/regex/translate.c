#include "regex/translate.h"

#include "regex/unicode.h"

enum {
    LAST_ASCII = 0x7F,
    FIRST_SURROGATE = 0xD800,
    LAST_SURROGATE = 0xDFFF
};

struct translation {
    struct regex_use use;
    struct buffer *out;
    struct arena scratch;
    bool remembers; /* at the place that is being written */
};

static void write_node(struct translation *translation, const struct regex_node *node);

static void write_character(struct buffer *out, int32_t code_point)
{
    bool is_letter = (code_point | 0x20) >= 'a' && (code_point | 0x20) <= 'z';

    if (code_point <= LAST_ASCII && !is_letter && !char_is_digit((char)code_point))
        buffer_add_char(out, '\\');
    buffer_add_code_point(out, code_point);
}

/* PCRE2 refuses a surrogate at the end of a range, and an empty class. No subject holds one. */
static void write_range(struct buffer *out, int32_t first, int32_t last)
{
    if (first >= FIRST_SURROGATE && first <= LAST_SURROGATE)
        first = LAST_SURROGATE + 1;
    if (last >= FIRST_SURROGATE && last <= LAST_SURROGATE)
        last = FIRST_SURROGATE - 1;

    if (first > last)
        buffer_add_string(out, "\\p{Cs}");
    else
        write_character(out, first);
    if (first < last) {
        buffer_add_char(out, '-');
        write_character(out, last);
    }
}

/* The segments that have exactly these categories, or else all the others. */
static void write_segments(struct buffer *out, const struct regex_set *set, uint32_t categories,
                           bool having)
{
    for (size_t i = 0; i < set->count; i++) {
        if ((set->segments[i].categories == categories) == having)
            write_range(out, set->segments[i].first, regex_set_segment_last(set, i));
    }
}

static void write_categories(struct buffer *out, uint32_t categories)
{
    for (unsigned i = 0; i < REGEX_CATEGORY_COUNT; i++) {
        if (!(categories >> i & 1))
            continue;

        const char *name = regex_category_names[i];
        uint32_t family = regex_categories_named((struct text){name, 1});
        bool is_whole = (categories & family) == family;

        buffer_printf(out, "\\p{%.*s}", is_whole ? 1 : 2, name);
        if (is_whole)
            categories &= ~family;
    }
}

/* One class: the members in the segments that have exactly these categories. */
static void write_layer(struct buffer *out, const struct regex_set *set, uint32_t categories)
{
    if (categories == REGEX_ALL_CATEGORIES &&
        set->segments[set->count - 1].categories != categories) {
        buffer_add_char(out, '[');
        write_segments(out, set, categories, true);
    } else {
        buffer_add_string(out, "[^");
        write_segments(out, set, categories, false);
        write_categories(out, REGEX_ALL_CATEGORIES & ~categories);
    }
    buffer_add_char(out, ']');
}

/* Whether a segment has members, and is the first with its categories. */
static bool starts_layer(const struct regex_set *set, size_t index)
{
    for (size_t i = 0; i < index; i++) {
        if (set->segments[i].categories == set->segments[index].categories)
            return false;
    }
    return set->segments[index].categories != 0;
}

static void write_layers(struct buffer *out, const struct regex_set *set, bool are_several)
{
    const char *separator = are_several ? "(?>" : "";

    for (size_t i = 0; i < set->count; i++) {
        if (starts_layer(set, i)) {
            buffer_add_string(out, separator);
            write_layer(out, set, set->segments[i].categories);
            separator = "|";
        }
    }
    if (are_several)
        buffer_add_char(out, ')');
}

/* Always writes one atom, and a single class where it can. */
static void write_class(struct buffer *out, const struct regex_set *set)
{
    uint32_t everywhere = REGEX_ALL_CATEGORIES;
    size_t layers = 0;
    bool has_ranges = false;

    for (size_t i = 0; i < set->count; i++) {
        everywhere &= set->segments[i].categories;
        layers += starts_layer(set, i);
        has_ranges |= set->segments[i].categories == REGEX_ALL_CATEGORIES;
    }

    bool is_union = everywhere != 0;

    for (size_t i = 0; i < set->count; i++)
        is_union &= set->segments[i].categories == everywhere ||
                    set->segments[i].categories == REGEX_ALL_CATEGORIES;

    if (!layers) {
        buffer_add_string(out, "[^\\s\\S]");
    } else if (has_ranges && set->count == 1) {
        buffer_add_char(out, '.');
    } else if (is_union) {
        buffer_add_char(out, '[');
        write_segments(out, set, REGEX_ALL_CATEGORIES, true);
        write_categories(out, everywhere);
        buffer_add_char(out, ']');
    } else {
        write_layers(out, set, layers > 1);
    }
}

/* The ASCII members, as plain ranges. When that is all of ASCII, every character. */
static const struct regex_set *ascii_part(struct arena *arena, const struct regex_set *set)
{
    struct char_range ranges[LAST_ASCII + 1];
    size_t count = 0;

    for (int32_t c = regex_set_next(set, 0, LAST_ASCII); c >= 0;
         c = regex_set_next(set, c + 1, LAST_ASCII)) {
        if (count && ranges[count - 1].last == c - 1)
            ranges[count - 1].last = c;
        else
            ranges[count++] = (struct char_range){c, c};
    }

    if (count && ranges[count - 1].last == LAST_ASCII)
        ranges[count - 1].last = REGEX_LAST_CODE_POINT;
    return regex_set_of_ranges(arena, ranges, count);
}

static void write_set(struct translation *translation, const struct regex_set *set)
{
    if (translation->use.is_ascii)
        set = ascii_part(&translation->scratch, set);

    if (regex_set_only_member(set) >= 0)
        write_character(translation->out, regex_set_only_member(set));
    else
        write_class(translation->out, set);
}

/* The set that a choice among single characters amounts to, or NULL. It needs no backtracking. */
static const struct regex_set *set_of_node(struct arena *arena, const struct regex_node *node)
{
    enum {
        MOST_SEGMENTS = 256
    };

    if (node->kind != REGEX_CHOICE || node->longest != 1)
        return node->set;

    const struct regex_set *all = regex_set_of_categories(arena, 0);

    for (const struct regex_node *branch = node->child; branch; branch = branch->next) {
        const struct regex_set *set = set_of_node(arena, branch);

        if (!set || all->count > MOST_SEGMENTS)
            return NULL;
        all = regex_set_union(arena, all, set);
    }
    return all;
}

static void write_children(struct translation *translation, const struct regex_node *node,
                           const char *open, const char *separator, const char *close)
{
    buffer_add_string(translation->out, open);
    for (const struct regex_node *child = node->child; child; child = child->next) {
        write_node(translation, child);
        buffer_add_string(translation->out, child->next ? separator : "");
    }
    buffer_add_string(translation->out, close);
}

static const char *callout(const struct translation *translation)
{
    enum regex_method method = translation->use.method;

    if (translation->remembers)
        return "(?C1)";
    return method == REGEX_METERED || method == REGEX_REMEMBERING ? "(?C0)" : "";
}

static void write_choice(struct translation *translation, const struct regex_node *node)
{
    write_children(translation, node, "(?:", "|", ")");
    buffer_add_string(translation->out, callout(translation));
}

/*
 * What is repeated, as one atom. In it, what follows depends on more than the position if the turns
 * are counted, or if one may be empty, which ends a loop.
 */
static void write_turn(struct translation *translation, const struct regex_node *repeat,
                       size_t least, bool is_loop)
{
    const struct regex_node *turn = repeat->child;
    bool remembered = translation->remembers;

    translation->remembers &= is_loop ? least <= 1 && turn->shortest : repeat->most <= 1;

    if (translation->remembers && is_loop)
        write_children(translation, repeat, "(?:", "", "(?C1))");
    else if (turn->kind == REGEX_GROUP || set_of_node(&translation->scratch, turn))
        write_node(translation, turn);
    else
        write_children(translation, repeat, "(?:", "", ")");
    translation->remembers = remembered;
}

static void write_loop(struct translation *translation, const struct regex_node *node, size_t least)
{
    /*
     * Taking the first turns out leaves a loop without a count. The automaton would keep a state
     * for each count, and a search could not remember where it has been.
     */
    bool splits = translation->use.method == REGEX_AUTOMATON
                      ? node->child->longest == 1
                      : translation->remembers && node->child->set;

    if (least && splits) {
        write_turn(translation, node, least, false);
        buffer_printf(translation->out, "{%zu}", least);
        least = 0;
    }
    write_turn(translation, node, least, true);
    buffer_printf(translation->out, "{%zu,}", least);
}

/* PCRE2 unrolls counted groups, so counts that no subject can reach are left out. */
static void write_repeat(struct translation *translation, const struct regex_node *node)
{
    size_t longest = translation->use.longest;
    size_t least = node->least > longest ? longest + 1 : node->least;

    if (node->shortest > longest) {
        write_turn(translation, node, 0, false);
        buffer_add_string(translation->out, "{0}(?!)");
        return;
    }

    if (node->most > longest || node->most == REGEX_UNBOUNDED) {
        write_loop(translation, node, least);
    } else {
        write_turn(translation, node, least, false);
        buffer_printf(translation->out, "{%zu,%zu}", least, node->most);
    }

    buffer_add_string(translation->out, node->is_reluctant ? "?" : "");
    buffer_add_string(translation->out, node->least < node->most ? callout(translation) : "");
}

static void write_node(struct translation *translation, const struct regex_node *node)
{
    static const char *const anchors[] = {
        [REGEX_START] = "\\A",
        [REGEX_END] = "\\z",
        [REGEX_LINE_START] = "^",
        [REGEX_LINE_END] = "$(?!(?<=\\n)\\z)",
    };
    const struct regex_set *set = set_of_node(&translation->scratch, node);

    if (set)
        write_set(translation, set);
    else if (node->kind == REGEX_SEQUENCE)
        write_children(translation, node, "", "", "");
    else if (node->kind == REGEX_CHOICE)
        write_choice(translation, node);
    else if (node->kind == REGEX_GROUP)
        write_children(translation, node, "(", "", ")");
    else if (node->kind == REGEX_REPEAT)
        write_repeat(translation, node);
    else if (node->kind == REGEX_BACK_REFERENCE)
        buffer_printf(translation->out, "(?%s:\\g{%u})%s", node->ignores_case ? "i" : "",
                      node->group, callout(translation));
    else
        buffer_add_string(translation->out, anchors[node->kind]);
}

void regex_translate(const struct regex_node *tree, struct regex_use use, struct buffer *out)
{
    struct translation translation = {
        .use = use, .out = out, .remembers = use.method == REGEX_REMEMBERING};

    write_node(&translation, tree);
    arena_free(&translation.scratch);
}
