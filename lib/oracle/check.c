#include "oracle/check.h"

#include <stdlib.h>
#include <unistd.h>

static bool compare_variant(struct oracle *store, const struct oracle_check *check,
                            struct oracle_key key, const struct oracle_entry *output,
                            struct num_result *result, struct diag *diag)
{
    struct oracle_entry reference = {0};
    struct num_rules rules = {0};
    bool compared = oracle_entry_open(&reference, oracle_path(store, key), diag) &&
                    oracle_entry_verify(&reference, diag) &&
                    oracle_entry_rules(&reference, &rules, diag) &&
                    num_rules_parse(&rules, check->rules, NO_PLACE, diag) &&
                    num_compare(&(struct num_comparison){&rules, oracle_entry_data(&reference),
                                                         oracle_entry_data(output),
                                                         check->most_shown, check->wants_series},
                                result, diag);

    num_rules_free(&rules);
    oracle_entry_close(&reference);
    return compared;
}

static void describe_missing(const struct oracle_check *check, struct num_result *result)
{
    result->differs = true;
    buffer_printf(&result->summary, "there is no reference '%s'", check->name);
    if (check->variant)
        buffer_printf(&result->summary, " in the variant %s", check->variant);
    buffer_add_char(&result->summary, '\n');
}

/* The result is that of a variant that matches, or else of the closest. */
static bool compare(struct oracle *store, const struct oracle_check *check,
                    const struct oracle_entry *output, struct num_result *result, struct diag *diag)
{
    struct oracle_key pattern = {ORACLE_REFERENCES, check->name, check->variant};
    struct oracle_keys keys = {0};
    const char *closest = NULL;
    bool compared = oracle_find(store, pattern, &keys, diag);

    for (size_t i = 0; compared && i < keys.count && (!closest || result->differs); i++) {
        struct num_result next = {0};

        compared = compare_variant(store, check, keys.items[i], output, &next, diag);
        if (!closest || next.difference_count < result->difference_count) {
            num_result_free(result);
            *result = next;
            closest = keys.items[i].variant;
        } else {
            num_result_free(&next);
        }
    }

    if (!keys.count)
        describe_missing(check, result);
    else if (keys.count > 1)
        buffer_printf(&result->summary, "%s of %zu variants: %s\n",
                      result->differs ? "closest" : "matches one", keys.count, closest);
    free(keys.items);
    return compared;
}

void oracle_clear_pending(struct oracle *store, const char *name)
{
    unlink(oracle_path(store, (struct oracle_key){ORACLE_PENDING, name}));
}

/* A store that cannot be written changes no verdict. */
static void keep_pending(struct oracle *store, const struct oracle_check *check,
                         struct oracle_entry *output, struct num_result *result)
{
    const char *path = oracle_path(store, (struct oracle_key){ORACLE_PENDING, check->name});
    struct diag diag = {0};

    oracle_entry_stamp(output, "reject");
    oracle_entry_set(output, ORACLE_VARIANT, check->variant);
    oracle_entry_set_rules(output, check->rules);

    if (oracle_lock(store, &diag) && oracle_entry_save(output, path, &diag)) {
        buffer_add_string(&result->summary, "kept for 'toracle review' and 'toracle accept'\n");
    } else {
        oracle_clear_pending(store, check->name);
        buffer_printf(&result->summary, "the output was not kept: %s\n", diag.message);
    }
    oracle_unlock(store);
    diag_free(&diag);
}

bool oracle_check_entry(struct oracle *store, const struct oracle_check *check,
                        struct oracle_entry *output, struct num_result *result, struct diag *diag)
{
    *result = (struct num_result){0};
    if (!oracle_check_name(check->name, check->variant, diag))
        return false;

    bool compared = compare(store, check, output, result, diag);
    if (compared && result->differs)
        keep_pending(store, check, output, result);
    else
        oracle_clear_pending(store, check->name);
    return compared;
}

bool oracle_check(struct oracle *store, const struct oracle_check *check, struct num_data output,
                  struct num_result *result, struct diag *diag)
{
    struct oracle_entry entry = {0};

    *result = (struct num_result){0};
    bool checked = oracle_entry_create(&entry, output, check->origin, diag) &&
                   oracle_check_entry(store, check, &entry, result, diag);

    oracle_entry_close(&entry);
    return checked;
}

bool oracle_review(struct oracle *store, const struct oracle_check *check,
                   struct num_result *result, struct diag *diag)
{
    const char *path = oracle_path(store, (struct oracle_key){ORACLE_PENDING, check->name});
    struct oracle_check again = *check;
    struct oracle_entry pending = {0};
    bool compared = oracle_entry_open(&pending, path, diag);

    again.variant = check->variant ? check->variant : pending.fields[ORACLE_VARIANT];
    again.rules = buffer_text(&pending.rules);
    *result = (struct num_result){0};
    compared = compared && compare(store, &again, &pending, result, diag);

    oracle_entry_close(&pending);
    return compared;
}
