/*
 * Rows are sorted one key at a time, and a later key only orders the runs that the earlier ones
 * leave tied. Where all values of a key are strings, or all are plain numbers, they are reduced to
 * 64-bit ranks and sorted by radix; strings a few bytes at a time. Other keys are merge sorted.
 */
#include "xdm/sort.h"

#include <math.h>
#include <sys/param.h>

#include "xdm/atomic.h"
#include "xdm/error.h"
#include "xdm/stack.h"

enum {
    LONGEST_INSERTION = 24,
    /* A string's rank has this many of its bytes, and then a byte that says how many are left. */
    RANK_BYTES = 7
};

enum key_kind {
    KEYS_TEXTUAL = 1,
    KEYS_INTEGER = 2,
    KEYS_DOUBLE = 4,
    KEYS_OTHER = 8
};

struct record {
    uint64_t rank;
    uint32_t row;
};

struct sorter {
    const struct sort_plan *plan;
    const struct value *keys;
    size_t row_count;
    struct record *scratch;
    struct text *collated; /* by row: the collation keys of the strings being sorted */
};

static int compare_atomics(const struct sort_plan *plan, const struct sort_rule *rule,
                           struct value left, struct value right)
{
    enum order order = atomic_compare(left, right, true, rule->collation);

    if (order <= ORDER_GREATER)
        return order;

    if (!atomic_is_nan(left) && !atomic_is_nan(right)) {
        error_raise(plan->error_code, "sort keys of the types xs:%s and xs:%s have no order",
                    type_local_name(left.type), type_local_name(right.type));
    }
    return atomic_is_nan(right) - atomic_is_nan(left);
}

static int compare_keys(const struct sort_plan *plan, const struct sort_rule *rule,
                        struct value left, struct value right)
{
    size_t left_count = value_count(left);
    size_t right_count = value_count(right);
    int order = 0;

    for (size_t i = 0; !order && i < MIN(left_count, right_count); i++)
        order = compare_atomics(plan, rule, value_at(left, i), value_at(right, i));
    if (!order)
        order = (left_count > right_count) - (left_count < right_count);
    return rule->descending ? -order : order;
}

int sort_compare(const struct sort_plan *plan, const struct value *left, const struct value *right)
{
    int order = 0;

    for (size_t i = 0; !order && i < plan->rule_count; i++)
        order = compare_keys(plan, &plan->rules[i], left[i], right[i]);
    return order;
}

static struct value key_of(const struct sorter *sorter, struct record record, size_t column)
{
    return sorter->keys[record.row * sorter->plan->rule_count + column];
}

static int compare_records(const struct sorter *sorter, struct record left, struct record right,
                           size_t column)
{
    return compare_keys(sorter->plan, &sorter->plan->rules[column], key_of(sorter, left, column),
                        key_of(sorter, right, column));
}

static void merge_sort(struct sorter *sorter, struct record *records, size_t count, size_t column)
{
    size_t half = count / 2;

    if (!half)
        return;
    merge_sort(sorter, records, half, column);
    merge_sort(sorter, records + half, count - half, column);
    if (compare_records(sorter, records[half - 1], records[half], column) <= 0)
        return;

    const struct record *left = memcpy(sorter->scratch, records, half * sizeof(*records));
    const struct record *right = records + half;
    for (struct record *next = records; next < right; next++) {
        bool takes_right =
            right < records + count && compare_records(sorter, *left, *right, column) > 0;

        *next = takes_right ? *right++ : *left++;
    }
}

static void insertion_sort(struct record *records, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        struct record record = records[i];
        size_t at = i;

        for (; at > 0 && records[at - 1].rank > record.rank; at--)
            records[at] = records[at - 1];
        records[at] = record;
    }
}

/* Distributes by the highest eight bits in which the ranks differ, then sorts each bucket. */
static void radix_sort(struct record *records, size_t count, struct record *scratch)
{
    uint64_t differing = 0;

    if (count <= LONGEST_INSERTION) {
        insertion_sort(records, count);
        return;
    }

    for (size_t i = 1; i < count; i++)
        differing |= records[i].rank ^ records[0].rank;
    if (!differing)
        return;

    int shift = MAX(56 - __builtin_clzll(differing), 0);
    uint32_t starts[UINT8_MAX + 2] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(uint8_t)(records[i].rank >> shift) + 1]++;
    for (size_t bucket = 0; bucket <= UINT8_MAX; bucket++)
        starts[bucket + 1] += starts[bucket];
    for (size_t i = 0; i < count; i++)
        scratch[starts[(uint8_t)(records[i].rank >> shift)]++] = records[i];
    memcpy(records, scratch, count * sizeof(*records));

    for (uint32_t bucket = 0, start = 0; shift && bucket <= UINT8_MAX; start = starts[bucket++]) {
        if (starts[bucket] - start > 1)
            radix_sort(records + start, starts[bucket] - start, scratch);
    }
}

/* Ranks 0 and 1 are the empty sequence and NaN. */
static uint64_t number_rank(struct value key, unsigned kinds)
{
    const uint64_t sign = (uint64_t)1 << 63;

    if (value_is_empty(key))
        return 0;
    if (kinds == KEYS_INTEGER)
        return (uint64_t)key.integer ^ sign;
    if (isnan(key.number))
        return 1;

    struct value bits = value_double(key.number == 0 ? 0 : key.number);
    return bits.integer < 0 ? ~(uint64_t)bits.integer : (uint64_t)bits.integer | sign;
}

static uint64_t text_rank(struct text text)
{
    uint64_t rank = MIN(text.length, RANK_BYTES + 1) + 1;

    for (size_t i = 0; i < MIN(text.length, RANK_BYTES); i++)
        rank |= (uint64_t)(unsigned char)text.data[i] << (56 - 8 * i);
    return rank;
}

static size_t run_length(const struct record *records, size_t count)
{
    size_t length = 1;

    while (length < count && records[length].rank == records[0].rank)
        length++;
    return length;
}

static void sort_from(struct sorter *sorter, struct record *records, size_t count, size_t column);

static void rank_strings(const struct sorter *sorter, struct record *records, size_t count,
                         size_t column, size_t offset)
{
    const struct sort_rule *rule = &sorter->plan->rules[column];

    for (size_t i = 0; i < count; i++) {
        struct value key = key_of(sorter, records[i], column);
        struct text text = rule->collation ? sorter->collated[records[i].row] : value_text(key);
        uint64_t rank = value_is_empty(key) ? 0 : text_rank(text_after(text, offset));

        records[i].rank = rule->descending ? ~rank : rank;
    }
}

/* Whether a string has more bytes than its rank shows. */
static bool goes_on(const struct sorter *sorter, struct record record, size_t column)
{
    uint64_t rank = sorter->plan->rules[column].descending ? ~record.rank : record.rank;

    return (uint8_t)rank > RANK_BYTES + 1;
}

/* The strings agree in their first `offset` bytes. */
static void sort_strings(struct sorter *sorter, struct record *records, size_t count, size_t column,
                         size_t offset)
{
    stack_check();
    do {
        rank_strings(sorter, records, count, column, offset);
        offset += RANK_BYTES;
    } while (goes_on(sorter, records[0], column) && run_length(records, count) == count);
    radix_sort(records, count, sorter->scratch);

    for (size_t start = 0, length; start < count; start += length) {
        length = run_length(records + start, count - start);
        if (length > 1 && goes_on(sorter, records[start], column))
            sort_strings(sorter, records + start, length, column, offset);
        else
            sort_from(sorter, records + start, length, column + 1);
    }
}

static void collate(struct sorter *sorter, const struct record *records, size_t count,
                    size_t column)
{
    if (!sorter->collated)
        sorter->collated = HEAP_ARRAY(struct text, sorter->row_count);

    for (size_t i = 0; i < count; i++) {
        sorter->collated[records[i].row] = collation_key(
            sorter->plan->rules[column].collation, value_text(key_of(sorter, records[i], column)));
    }
}

static unsigned key_kinds(const struct sorter *sorter, const struct record *records, size_t count,
                          size_t column)
{
    unsigned kinds = 0;

    for (size_t i = 0; i < count; i++) {
        struct value key = key_of(sorter, records[i], column);

        if (type_is_textual(key.type))
            kinds |= KEYS_TEXTUAL;
        else if (key.type == TYPE_DOUBLE || key.type == TYPE_FLOAT)
            kinds |= KEYS_DOUBLE;
        else if (value_is_small_integer(key) && key.integer != INT64_MIN)
            kinds |= KEYS_INTEGER;
        else if (!value_is_empty(key))
            kinds |= KEYS_OTHER;
    }
    return kinds;
}

/* Leaves equal ranks on tied records, and only on those. */
static void sort_others(struct sorter *sorter, struct record *records, size_t count, size_t column)
{
    merge_sort(sorter, records, count, column);

    records[0].rank = 0;
    for (size_t i = 1; i < count && column + 1 < sorter->plan->rule_count; i++) {
        records[i].rank = records[i - 1].rank +
                          (compare_records(sorter, records[i - 1], records[i], column) != 0);
    }
}

static void sort_from(struct sorter *sorter, struct record *records, size_t count, size_t column)
{
    if (count < 2 || column == sorter->plan->rule_count)
        return;

    const struct sort_rule *rule = &sorter->plan->rules[column];
    unsigned kinds = key_kinds(sorter, records, count, column);
    if (kinds == KEYS_TEXTUAL) {
        if (rule->collation)
            collate(sorter, records, count, column);
        sort_strings(sorter, records, count, column, 0);
        return;
    }

    if (kinds == KEYS_INTEGER || kinds == KEYS_DOUBLE) {
        for (size_t i = 0; i < count; i++) {
            uint64_t rank = number_rank(key_of(sorter, records[i], column), kinds);

            records[i].rank = rule->descending ? ~rank : rank;
        }
        radix_sort(records, count, sorter->scratch);
    } else {
        sort_others(sorter, records, count, column);
    }

    for (size_t start = 0, length; start < count; start += length) {
        length = run_length(records + start, count - start);
        sort_from(sorter, records + start, length, column + 1);
    }
}

const uint32_t *sort_order(const struct sort_plan *plan, const struct value *keys, size_t count)
{
    struct record *records = heap_bytes(count * sizeof(*records));
    struct sorter sorter = {plan, keys, count, heap_bytes(count * sizeof(*records))};
    uint32_t *order = (uint32_t *)sorter.scratch;

    for (size_t i = 0; i < count; i++)
        records[i] = (struct record){.row = (uint32_t)i};
    sort_from(&sorter, records, count, 0);

    for (size_t i = 0; i < count; i++)
        order[i] = records[i].row;
    return order;
}

struct value sort_sequence(const struct sort_plan *plan, const struct value *keys,
                           struct value items)
{
    size_t count = value_count(items);
    const uint32_t *order = sort_order(plan, keys, count);
    struct value *sorted = sequence_allocate(count);

    for (size_t i = 0; i < count; i++)
        sorted[i] = value_at(items, order[i]);
    return sequence_of(sorted, count);
}
