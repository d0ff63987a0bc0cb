#include "oracle/change.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "num/census.h"
#include "oracle/check.h"

/* What a change starts from. */
struct target {
    struct oracle_key key;
    bool exists;
    size_t variant_count;
    struct oracle_entry model; /* the reference, or else another variant; unopened for a new name */
};

static bool archive(struct oracle *store, struct oracle_key key, unsigned long *revision,
                    struct diag *diag)
{
    const char *path = oracle_path(store, key);
    struct oracle_entry current = {0};
    bool archived = true;

    *revision = 0;
    if (access(path, F_OK) == 0) {
        archived = oracle_entry_open(&current, path, diag);
        key.area = ORACLE_HISTORY;
        key.revision = *revision = oracle_entry_revision(&current);
        archived = archived && oracle_entry_save(&current, oracle_path(store, key), diag);
    }
    oracle_entry_close(&current);
    return archived;
}

/* Makes the entry the reference, under the next revision. */
static bool install(struct oracle *store, struct oracle_key key, struct oracle_entry *entry,
                    const char *action, struct diag *diag)
{
    struct oracle_keys history = {0};
    unsigned long revision;
    bool archived = archive(store, key, &revision, diag) &&
                    oracle_find(store, (struct oracle_key){ORACLE_HISTORY, key.name, key.variant},
                                &history, diag);

    if (history.count)
        revision = LIST_LAST(history).revision;
    free(history.items);
    if (!archived)
        return false;

    char number[32];
    snprintf(number, sizeof(number), "%lu", revision + 1);
    oracle_entry_set(entry, ORACLE_REVISION, number);
    oracle_entry_set(entry, ORACLE_VARIANT, NULL);
    oracle_entry_stamp(entry, action);
    return oracle_entry_save(entry, oracle_path(store, key), diag);
}

static bool find_target(struct oracle *store, struct oracle_change *change, struct target *target,
                        struct diag *diag)
{
    struct oracle_keys keys = {0};

    if (!oracle_check_name(change->name, change->variant, diag) ||
        !oracle_find(store, (struct oracle_key){ORACLE_REFERENCES, change->name}, &keys, diag))
        return false;

    target->variant_count = keys.count;
    target->key = (struct oracle_key){ORACLE_REFERENCES, change->name, change->variant};
    if (!change->variant)
        target->key.variant = keys.count == 1 ? keys.items[0].variant : ORACLE_DEFAULT_VARIANT;
    target->exists = access(oracle_path(store, target->key), F_OK) == 0;

    bool found = true;
    if (!change->variant && keys.count > 1)
        found = diag_set(diag, NO_PLACE, "'%s' has several variants; name one with --variant",
                         change->name);
    else if (keys.count)
        found = oracle_entry_open(
            &target->model, oracle_path(store, target->exists ? target->key : keys.items[0]), diag);

    change->variant = target->key.variant;
    free(keys.items);
    return found;
}

/* Gives the output the rules and note that it will be stored with, and reads those rules. */
static bool prepare(const struct oracle_change *change, const struct target *target,
                    struct oracle_entry *output, struct num_rules *rules, struct diag *diag)
{
    if (change->rules.length)
        oracle_entry_set_rules(output, change->rules);
    else if (target->variant_count)
        oracle_entry_set_rules(output, buffer_text(&target->model.rules));

    oracle_entry_set(output, ORACLE_NOTE, change->note);
    return oracle_entry_rules(output, rules, diag) && num_rules_check(rules, diag);
}

static bool refuse(const struct oracle_change *change, const char *fault, struct diag *diag)
{
    return diag_set(diag, NO_PLACE, "the output for '%s' %s; --force takes it anyway", change->name,
                    fault);
}

static bool refuse_shorter(const struct oracle_change *change, uint64_t now, uint64_t before,
                           const char *unit, struct diag *diag)
{
    char *fault = xasprintf("is shorter (%s: %" PRIu64 ", before %" PRIu64 ")", unit, now, before);

    refuse(change, fault, diag);
    free(fault);
    return false;
}

static bool looks_whole(const struct oracle_change *change, const struct num_rules *rules,
                        const struct oracle_entry *output, const struct oracle_entry *model,
                        struct diag *diag)
{
    struct num_census now;
    struct num_census before = {.ends_inside_line = true};

    if (rules->mode == NUM_TEMPLATE)
        return refuse(change, "would replace a template", diag);
    if (!num_take_census(rules, oracle_entry_data(output), &now, diag) ||
        (model && !num_take_census(rules, oracle_entry_data(model), &before, diag)))
        return false;

    if (!now.lines && !(rules->allow_empty && !model))
        return refuse(change, "is empty", diag);
    if (now.lines < before.lines)
        return refuse_shorter(change, now.lines, before.lines, "lines", diag);
    if (now.numbers < before.numbers)
        return refuse_shorter(change, now.numbers, before.numbers, "numbers", diag);
    if (now.columns < before.columns)
        return refuse_shorter(change, now.columns, before.columns, "words and numbers", diag);
    if (now.ends_inside_line && !before.ends_inside_line)
        return refuse(change, "is shorter: it stops inside a line", diag);
    return now.nans <= before.nans || refuse(change, "has gained a NaN", diag);
}

/* Finds now what would make every later check trouble: no content, or a rule that does not fit. */
static bool is_usable(const struct num_rules *rules, const struct oracle_entry *output,
                      struct diag *diag)
{
    struct num_result result;
    struct num_data nothing = {.text = rules->mode == NUM_XML ? TEXT("<none/>") : TEXT("")};
    bool compared = num_compare(&(struct num_comparison){rules, oracle_entry_data(output), nothing},
                                &result, diag);

    num_result_free(&result);
    return compared;
}

bool oracle_put(struct oracle *store, struct oracle_change *change, struct oracle_entry *output,
                struct diag *diag)
{
    struct target target = {0};
    struct num_rules rules = {0};
    bool stored = oracle_lock(store, diag) && find_target(store, change, &target, diag);

    if (stored && target.exists && !change->force)
        stored = diag_set(diag, NO_PLACE,
                          "'%s' exists; check the new output and accept it, or add a --variant",
                          change->name);

    stored = stored && prepare(change, &target, output, &rules, diag) &&
             (change->force || is_usable(&rules, output, diag)) &&
             install(store, target.key, output, "put", diag);

    num_rules_free(&rules);
    oracle_entry_close(&target.model);
    return stored;
}

static bool open_pending(struct oracle *store, struct oracle_change *change,
                         struct oracle_entry *pending, struct diag *diag)
{
    const char *path = oracle_path(store, (struct oracle_key){ORACLE_PENDING, change->name});

    if (!oracle_check_name(change->name, NULL, diag))
        return false;
    if (access(path, F_OK) != 0)
        return diag_set(diag, NO_PLACE, "no output is pending for '%s'", change->name);
    if (!oracle_entry_open(pending, path, diag) || !oracle_entry_verify(pending, diag))
        return false;

    if (!change->variant && pending->fields[ORACLE_VARIANT])
        change->variant = arena_string(&store->arena, text_of(pending->fields[ORACLE_VARIANT]));
    return true;
}

bool oracle_accept(struct oracle *store, struct oracle_change *change, struct diag *diag)
{
    struct oracle_entry pending = {0};
    struct target target = {0};
    struct num_rules rules = {0};
    bool accepted = oracle_lock(store, diag) && open_pending(store, change, &pending, diag) &&
                    find_target(store, change, &target, diag) &&
                    prepare(change, &target, &pending, &rules, diag);

    if (accepted && !change->force)
        accepted = looks_whole(change, &rules, &pending,
                               target.variant_count ? &target.model : NULL, diag) &&
                   is_usable(&rules, &pending, diag);

    accepted = accepted && install(store, target.key, &pending, "accept", diag);
    if (accepted)
        oracle_clear_pending(store, change->name);

    num_rules_free(&rules);
    oracle_entry_close(&target.model);
    oracle_entry_close(&pending);
    return accepted;
}

bool oracle_restore(struct oracle *store, struct oracle_key version, struct diag *diag)
{
    struct oracle_key key = {ORACLE_REFERENCES, version.name, version.variant};
    struct oracle_entry entry = {0};
    bool restored =
        oracle_lock(store, diag) && oracle_entry_open(&entry, oracle_path(store, version), diag) &&
        oracle_entry_verify(&entry, diag) && install(store, key, &entry, "restore", diag);

    oracle_entry_close(&entry);
    return restored;
}

bool oracle_retire(struct oracle *store, struct oracle_key reference, struct diag *diag)
{
    const char *path = oracle_path(store, reference);
    unsigned long revision;

    return oracle_lock(store, diag) && archive(store, reference, &revision, diag) &&
           (unlink(path) == 0 || diag_set_errno(diag, path, "remove"));
}
