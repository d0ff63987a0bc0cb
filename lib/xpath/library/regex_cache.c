#include "xpath/library/regex.h"

#include <stdlib.h>

#include "xdm/atomic.h"
#include "xdm/error.h"

enum {
    MOST_CACHED = 2048
};

/* For each combination of flags, by pattern. */
static struct table caches[2 * REGEX_STRICT_HYPHENS];

static void cache_clear(struct table *cache)
{
    TABLE_EACH (entry, *cache) {
        regex_free(entry->value);
        free((void *)entry->key.data);
    }
    table_free(cache);
    *cache = (struct table){0};
}

struct regex *regex_cached(struct text pattern, struct text flags, const char *pattern_code,
                           const char *flags_code)
{
    unsigned bits;

    if (!regex_parse_flags(flags, &bits))
        error_raise(flags_code, "\"%.*s\" holds an unknown flag; those known are s, m, i, x and q",
                    TEXT_ARG(flags));

    bits |= follows_xsd_10 ? REGEX_STRICT_HYPHENS : 0;

    struct table *cache = &caches[bits];
    struct regex *regex = table_get(cache, pattern);
    struct diag diag = {0};

    if (regex)
        return regex;

    regex = regex_compile(pattern, REGEX_XPATH, bits, &diag);
    if (!regex)
        error_raise_diag(pattern_code, &diag);

    char *key = xmalloc(pattern.length + 1);

    text_copy(key, pattern);
    if (cache->count == MOST_CACHED)
        cache_clear(cache);
    table_put(cache, (struct text){key, pattern.length}, regex);
    return regex;
}

bool regex_matched(enum regex_result result, struct diag *diag)
{
    if (result == REGEX_TROUBLE)
        error_raise_diag("XPDY0130", diag);
    return result == REGEX_MATCH;
}

struct regex_pieces regex_split(struct regex *regex, struct text text)
{
    struct regex_pieces pieces = {.group_count = regex_group_count(regex) + 1};
    struct regex_scan scan = regex_scan(regex, text);
    const char *done = scan.subject.data;
    struct diag diag = {0};

    for (;;) {
        struct text *groups = HEAP_ARRAY(struct text, pieces.group_count);
        bool is_found =
            regex_matched(regex_scan_next(&scan, groups, pieces.group_count, &diag), &diag);
        struct text gap = text_between(done, is_found ? groups[0].data : text_end(scan.subject));

        if (gap.length)
            HEAP_ADD(pieces, (struct regex_piece){gap});
        if (!is_found)
            return pieces;

        HEAP_ADD(pieces, (struct regex_piece){groups[0], groups});
        done = text_end(groups[0]);
    }
}
