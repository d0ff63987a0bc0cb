#include "oracle/verbs.h"

#include <stdlib.h>

#include "base/shell.h"
#include "oracle/change.h"
#include "oracle/check.h"
#include "oracle/prune.h"

typedef bool key_action(struct oracle_call *call, struct oracle_key key);

static FILE *stream_of(const struct oracle_call *call)
{
    return call->output.file.stream;
}

static void announce(const struct oracle_call *call, const char *deed, struct oracle_key key)
{
    if (!num_output_options.runner.report.quiet)
        fprintf(stream_of(call), "%s %s (%s)\n", deed, key.name, key.variant);
}

/* Trouble with one key does not stop the others. Frees the keys. */
static void act_on_keys(struct oracle_call *call, struct oracle_keys *keys, key_action *act)
{
    LIST_EACH (key, *keys) {
        if (!act(call, *key))
            num_output_trouble(&call->output, &call->diag);
    }
    free(keys->items);
}

/* Acts on what the operands name in an area, or without any on all of it. */
static bool act_on_names(struct oracle_call *call, enum oracle_area area, key_action *act)
{
    struct oracle_key pattern = {area, NULL, call->variant};
    struct oracle_keys keys = {0};
    bool found = call->operands.count || oracle_find(&call->store, pattern, &keys, &call->diag);

    for (size_t i = 0; found && i < call->operands.count; i++) {
        size_t before = keys.count;

        pattern.name = call->operands.items[i];
        found =
            oracle_find(&call->store, pattern, &keys, &call->diag) &&
            (keys.count > before ||
             diag_set(&call->diag, NO_PLACE, "there is no %s '%s'",
                      area == ORACLE_PENDING ? "pending output for" : "reference", pattern.name));
    }

    keys.count = found ? keys.count : 0;
    act_on_keys(call, &keys, act);
    return found;
}

/* Copies the output of the command, the file after the name, or stdin. */
static bool take_output(struct oracle_call *call, struct oracle_entry *entry,
                        struct process_status *status)
{
    char *const *program = call->operands.command;
    struct process_pipe pipe;

    if (!program) {
        const char *path = call->operands.count > 1 ? call->operands.items[1] : "-";

        return oracle_entry_create(entry, (struct num_data){path}, NULL, &call->diag);
    }
    if (!process_pipe_open(&pipe, program, &call->diag))
        return false;

    struct buffer origin = {0};
    shell_add_words(&origin, program);

    bool taken = oracle_entry_create(entry, (struct num_data){.input = &pipe.input},
                                     buffer_string(&origin), &call->diag);
    *status = process_pipe_close(&pipe);
    buffer_free(&origin);
    return taken;
}

bool oracle_run_put(struct oracle_call *call)
{
    struct oracle_change change = {call->operands.items[0], call->variant, call->rules, call->note,
                                   call->force};
    struct oracle_entry entry = {0};
    struct process_status status = {0};
    bool stored = take_output(call, &entry, &status);

    if (stored && !process_succeeded(status)) {
        struct buffer end = {0};

        process_describe(status, &end);
        stored = diag_set(&call->diag, NO_PLACE, "%s %s, so nothing was stored",
                          call->operands.command[0], buffer_string(&end));
        buffer_free(&end);
    }

    stored = stored && oracle_put(&call->store, &change, &entry, &call->diag);
    oracle_entry_close(&entry);
    return stored;
}

static struct report_test name_test(struct oracle_call *call, const char *name, const char *title)
{
    struct report_ids *ids = &call->output.ids;

    return report_ids_test(ids, report_ids_suite(ids, call->store.folder, NULL), NULL,
                           title ? title : name, NO_PLACE);
}

static struct oracle_check describe_check(const struct oracle_call *call, const char *name)
{
    return (struct oracle_check){name, call->variant, call->rules,
                                 .most_shown = num_output_options.most_shown,
                                 .wants_series = num_output_options.report};
}

bool oracle_run_check(struct oracle_call *call)
{
    struct oracle_check check = describe_check(call, call->operands.items[0]);
    struct report_item property = {ORACLE_PROPERTY, text_of(check.name)};
    struct report_test test = name_test(call, check.name, num_output_options.title);
    struct oracle_entry entry = {0};
    struct process_status status = {0};
    struct num_result result = {0};
    double started = process_clock();
    bool checked = oracle_check_name(check.name, check.variant, &call->diag) &&
                   take_output(call, &entry, &status);

    test.properties = (struct report_items){&property, 1};
    test.seconds = process_clock() - started;

    if (checked && !process_succeeded(status)) {
        num_output_heed(&call->output, test, call->operands.command[0], status);
        oracle_clear_pending(&call->store, check.name);
    } else if (checked) {
        checked = oracle_check_entry(&call->store, &check, &entry, &result, &call->diag);
        if (checked)
            num_output_add(&call->output, test, &result, NULL);
    }

    num_result_free(&result);
    oracle_entry_close(&entry);
    return checked;
}

static bool review(struct oracle_call *call, struct oracle_key key)
{
    struct oracle_check check = describe_check(call, key.name);
    struct num_result result;
    bool compared = oracle_review(&call->store, &check, &result, &call->diag);

    if (compared)
        num_output_add(&call->output, name_test(call, key.name, NULL), &result, key.name);
    num_result_free(&result);
    return compared;
}

bool oracle_run_review(struct oracle_call *call)
{
    return act_on_names(call, ORACLE_PENDING, review);
}

static bool accept_pending(struct oracle_call *call, struct oracle_key key)
{
    struct oracle_change change = {key.name, call->variant, call->rules, call->note, call->force};

    if (!oracle_accept(&call->store, &change, &call->diag))
        return false;

    key.variant = change.variant;
    announce(call, "accepted", key);
    return true;
}

bool oracle_run_accept(struct oracle_call *call)
{
    return act_on_names(call, ORACLE_PENDING, accept_pending);
}

static bool open_key(struct oracle_call *call, struct oracle_key key, struct oracle_entry *entry)
{
    return oracle_entry_open(entry, oracle_path(&call->store, key), &call->diag);
}

/* The version that --revision and --variant mean, in the history or current. */
static bool find_version(struct oracle_call *call, struct oracle_key *version)
{
    struct oracle_keys keys = {0};
    struct oracle_key pattern = {ORACLE_HISTORY, call->operands.items[0], call->variant};
    bool listed = oracle_find(&call->store, pattern, &keys, &call->diag);
    size_t count = 0;

    pattern.area = ORACLE_REFERENCES;
    listed = listed && oracle_find(&call->store, pattern, &keys, &call->diag);

    LIST_EACH (key, keys) {
        struct oracle_entry entry = {0};
        unsigned long revision = key->revision;

        if (key->area == ORACLE_REFERENCES) {
            listed = listed && open_key(call, *key, &entry);
            revision = oracle_entry_revision(&entry);
        }
        if (revision == call->revision && (!count || strcmp(key->variant, version->variant) != 0)) {
            *version = *key;
            count++;
        }
        oracle_entry_close(&entry);
    }

    free(keys.items);
    if (listed && count != 1)
        diag_set(&call->diag, NO_PLACE,
                 count ? "several variants of '%s' have revision %lu; name one with --variant"
                       : "'%s' has no revision %lu",
                 pattern.name, call->revision);
    return listed && count == 1;
}

bool oracle_run_get(struct oracle_call *call)
{
    struct oracle_key key = {ORACLE_REFERENCES, call->operands.items[0], call->variant};
    struct oracle_entry entry = {0};
    bool found;

    if (call->pending) {
        key.area = ORACLE_PENDING;
        found = oracle_check_name(key.name, NULL, &call->diag);
    } else {
        found = call->revision ? find_version(call, &key)
                               : oracle_choose(&call->store, &key, &call->diag);
    }

    found = found && open_key(call, key, &entry) && oracle_entry_verify(&entry, &call->diag) &&
            oracle_entry_print(&entry, stream_of(call), &call->diag);
    oracle_entry_close(&entry);
    return found;
}

static const char *field_of(const struct oracle_entry *entry, enum oracle_field field)
{
    return entry->fields[field] ? entry->fields[field] : "-";
}

static bool list_key(struct oracle_call *call, struct oracle_key key)
{
    struct oracle_entry entry = {0};
    bool opened = open_key(call, key, &entry);

    if (opened)
        fprintf(stream_of(call), "%s\t%s\t%s\t%s\t%s\t%.12s\t%s\t%s\n", key.name,
                key.variant ? key.variant : field_of(&entry, ORACLE_VARIANT),
                field_of(&entry, ORACLE_REVISION), field_of(&entry, ORACLE_DATE),
                field_of(&entry, ORACLE_ACTION), field_of(&entry, ORACLE_SHA256),
                field_of(&entry, ORACLE_ORIGIN), field_of(&entry, ORACLE_NOTE));
    oracle_entry_close(&entry);
    return opened;
}

bool oracle_run_list(struct oracle_call *call)
{
    return act_on_names(call, call->pending ? ORACLE_PENDING : ORACLE_REFERENCES, list_key);
}

/* Adds the history and then the references, of the first operand or of all names. */
static bool find_all_versions(struct oracle_call *call, struct oracle_keys *keys)
{
    const char *name = call->operands.count ? call->operands.items[0] : NULL;
    bool found =
        oracle_find(&call->store, (struct oracle_key){ORACLE_HISTORY, name, call->variant}, keys,
                    &call->diag) &&
        oracle_find(&call->store, (struct oracle_key){ORACLE_REFERENCES, name, call->variant}, keys,
                    &call->diag);

    return found && (keys->count || !name ||
                     diag_set(&call->diag, NO_PLACE, "there is no reference '%s'", name));
}

bool oracle_run_log(struct oracle_call *call)
{
    struct oracle_keys keys = {0};
    bool found = find_all_versions(call, &keys);

    act_on_keys(call, &keys, list_key);
    return found;
}

static bool verify(struct oracle_call *call, struct oracle_key key)
{
    const char *path = oracle_path(&call->store, key);
    struct report_test test = name_test(call, path, NULL);
    struct oracle_entry entry = {0};
    struct num_rules rules = {0};
    struct buffer fault = {0};

    test.status = STATUS_PASS;
    test.message = TEXT("whole");
    if (!open_key(call, key, &entry) || !oracle_entry_verify(&entry, &call->diag) ||
        !oracle_entry_rules(&entry, &rules, &call->diag) || !num_rules_check(&rules, &call->diag)) {
        if (call->diag.line)
            buffer_printf(&fault, "line %u: ", call->diag.line);
        buffer_add_string(&fault, call->diag.message);
        diag_free(&call->diag);
        test.status = STATUS_FAIL;
        test.message = buffer_text(&fault);
    }
    num_output_add(&call->output, test, NULL, path);

    buffer_free(&fault);
    num_rules_free(&rules);
    oracle_entry_close(&entry);
    return true;
}

bool oracle_run_verify(struct oracle_call *call)
{
    struct oracle_keys keys = {0};
    bool found = find_all_versions(call, &keys);

    act_on_keys(call, &keys, verify);
    return found;
}

static bool prune(struct oracle_call *call, struct oracle_key key)
{
    if (call->force && !oracle_retire(&call->store, key, &call->diag))
        return false;

    announce(call, call->force ? "pruned" : "would prune", key);
    return true;
}

bool oracle_run_prune(struct oracle_call *call)
{
    struct oracle_keys unused = {0};
    bool found = oracle_find_unused(&call->store, call->operands.items, call->operands.count,
                                    &unused, &call->diag);

    unused.count = found ? unused.count : 0;
    act_on_keys(call, &unused, prune);
    return found;
}

static bool restore(struct oracle_call *call, struct oracle_key key)
{
    if (key.area == ORACLE_HISTORY && !oracle_restore(&call->store, key, &call->diag))
        return false;

    announce(call, "restored", key);
    return true;
}

bool oracle_run_restore(struct oracle_call *call)
{
    struct oracle_key key = {.name = call->all ? NULL : call->operands.items[0],
                             .variant = call->variant};
    struct oracle_keys pruned = {0};

    if (!oracle_lock(&call->store, &call->diag))
        return false;
    if (call->revision && !call->all)
        return find_version(call, &key) && restore(call, key);

    bool found =
        oracle_find_pruned(&call->store, key, &pruned, &call->diag) &&
        (pruned.count || call->all ||
         diag_set(&call->diag, NO_PLACE,
                  "'%s' is not pruned; name an earlier version with --revision", key.name));

    act_on_keys(call, &pruned, restore);
    return found;
}
