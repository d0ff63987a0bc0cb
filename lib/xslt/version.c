/* Package versions and their ranges (XSLT 3.0, 3.5.1). */
#include "base/utf8.h"
#include "xdm/strings.h"
#include "xslt/package.h"
#include "xslt/syntax/read.h"

struct version {
    LIST(struct text) numbers; /* without leading zeros */
    struct text name;
    bool is_prefix; /* it ends in .* */
};

struct range {
    struct version from;
    struct version to;
    bool has_from;
    bool has_to;
};

static bool parse_version(struct text text, bool may_be_prefix, struct version *version)
{
    *version = (struct version){.is_prefix = may_be_prefix && text_ends_with(text, TEXT(".*"))};
    text.length -= version->is_prefix ? 2 : 0;

    do {
        struct text digits = text_take_digits(&text);

        if (!digits.length)
            return false;
        while (text_take(&digits, "0"))
            continue;
        HEAP_ADD(version->numbers, digits);
    } while (text_take(&text, "."));

    if (!text_take(&text, "-"))
        return !text.length;

    version->name = text;
    return utf8_is_ncname(text);
}

static int compare_numbers(const struct version *left, const struct version *right, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct text one = i < left->numbers.count ? left->numbers.items[i] : TEXT("");
        struct text other = i < right->numbers.count ? right->numbers.items[i] : TEXT("");

        if (one.length != other.length)
            return one.length < other.length ? -1 : 1;
        if (!text_equal(one, other))
            return text_compare(one, other);
    }
    return 0;
}

/* A version is equal to a prefix that it starts with. */
static int compare(const struct version *left, const struct version *right)
{
    if (right->is_prefix && !right->name.length)
        return compare_numbers(left, right, right->numbers.count);

    int order = compare_numbers(left, right, left->numbers.count + right->numbers.count);
    if (order)
        return order;
    if (!left->name.length || !right->name.length)
        return (right->name.length > 0) - (left->name.length > 0);
    return text_compare(left->name, right->name);
}

static bool parse_range(struct text text, struct range *range)
{
    const char *to = text_find(text, TEXT(" to "));

    *range = (struct range){.has_from = true, .has_to = true};
    if (text_starts_with(text, TEXT("to "))) {
        range->has_from = false;
        return parse_version(text_after(text, 3), true, &range->to);
    }
    if (to) {
        return parse_version(text_between(text.data, to), false, &range->from) &&
               parse_version(text_between(to + 4, text_end(text)), true, &range->to);
    }
    if (text_ends_with(text, TEXT("+"))) {
        range->has_to = false;
        return parse_version((struct text){text.data, text.length - 1}, false, &range->from);
    }
    return parse_version(text, true, &range->from) && parse_version(text, true, &range->to);
}

/* Returns whether the ranges are valid. */
static bool match_ranges(struct text ranges, const struct version *version, bool *matches)
{
    ranges = string_normalize_space(ranges);
    *matches = text_is(ranges, "*");
    if (*matches)
        return true;

    for (;;) {
        const char *comma = text_find(ranges, TEXT(","));
        struct range range;

        if (!parse_range(text_trim(comma ? text_between(ranges.data, comma) : ranges), &range))
            return false;

        *matches |= (!range.has_from || compare(version, &range.from) >= 0) &&
                    (!range.has_to || compare(version, &range.to) <= 0);
        if (!comma)
            return true;
        ranges = text_between(comma + 1, text_end(ranges));
    }
}

bool version_is_valid(struct text version)
{
    return parse_version(text_trim(version), false, &(struct version){0});
}

bool version_range_is_valid(struct text range)
{
    bool matches;

    return match_ranges(range, &(struct version){0}, &matches);
}

static struct text library_attribute(struct stylesheet *stylesheet,
                                     const struct xslt_library *library, const char *given,
                                     const char *attribute)
{
    if (given)
        return text_trim(text_of(given));
    return text_trim(
        node_attribute_text(module_root(stylesheet, library->source, NULL), attribute));
}

const struct xslt_library *library_find(struct stylesheet *stylesheet, struct text name,
                                        struct text range)
{
    const struct xslt_library *best = NULL;
    struct version best_version = {0};

    LIST_EACH (library, stylesheet->options.libraries) {
        if (!text_equal(library_attribute(stylesheet, library, library->name, "name"), name))
            continue;

        struct text text =
            library_attribute(stylesheet, library, library->version, "package-version");
        struct version version;
        bool matches = false;

        if (parse_version(text.length ? text : TEXT("1"), false, &version))
            match_ranges(range, &version, &matches);
        if (matches && (!best || compare(&version, &best_version) > 0)) {
            best = library;
            best_version = version;
        }
    }
    return best;
}
