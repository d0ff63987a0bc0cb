#include "baseline/survey.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/command.h"
#include "base/path.h"

struct survey survey_start(bool is_whole)
{
    return (struct survey){HEAP_TABLE, HEAP_TABLE, HEAP_TABLE, is_whole};
}

const char *survey_suite_of(const char *id)
{
    const char *end = strstr(id, "::");

    return end ? heap_string(text_between(id, end)) : "";
}

/* A failure that was expected before the baseline saw it says nothing new, like a skipped test. */
static enum report_status plain_status(enum report_status status)
{
    return status == STATUS_XPASS ? STATUS_PASS : status == STATUS_XFAIL ? STATUS_SKIP : status;
}

static void add_test(struct survey *survey, const char *tool, const struct report_test *test)
{
    struct table_entry *entry = table_enter(&survey->tests, baseline_key(tool, test->id));
    enum report_status status = plain_status(test->status);

    if (!entry->value)
        entry->value = HEAP_NEW(struct baseline_entry, heap_string(text_of(tool)),
                                heap_string(text_of(test->id)), status);

    struct baseline_entry *seen = entry->value;
    if (status < seen->status)
        seen->status = status;
    table_put(&survey->suites, baseline_key(tool, survey_suite_of(test->id)), seen);
}

void survey_add(struct survey *survey, const struct report_event *event)
{
    const struct report_run *run = event->run;
    const char *tool = run && run->tool ? run->tool : "";

    if (event->kind == REPORT_TEST) {
        add_test(survey, tool, event->test);
    } else if (run && event->kind == REPORT_RUN_END) {
        struct table_entry *entry = table_enter(&survey->tools, heap_text(text_of(tool)));

        if (!entry->value)
            entry->value = heap_alloc(sizeof(bool));
        *(bool *)entry->value |= run->filtered || run->focused || run->shard_count > 1;
    }
}

bool survey_misses(const struct survey *survey, const struct baseline_entry *entry)
{
    const bool *is_partial = table_get(&survey->tools, text_of(entry->tool));
    const char *suite = survey_suite_of(entry->id);

    if (!is_partial || *is_partial ||
        table_get(&survey->tests, baseline_key(entry->tool, entry->id)))
        return false;

    /* A suite that is still there but not in the reports was not asked for. */
    return survey->is_whole || table_get(&survey->suites, baseline_key(entry->tool, suite)) ||
           access(suite, F_OK) != 0;
}

static void list_change(struct buffer *changes, const char *verb,
                        const struct baseline_entry *entry)
{
    buffer_printf(changes, "%s: %s ", command_name(), verb);
    report_add_line(changes, text_of(entry->id));
    if (*entry->tool) {
        buffer_add_string(changes, " for ");
        report_add_line(changes, text_of(entry->tool));
    }
    buffer_add_char(changes, '\n');
}

static void revise_entry(const struct survey *survey, struct baseline_entry *entry,
                         struct buffer *changes)
{
    const struct baseline_entry *seen =
        table_get(&survey->tests, baseline_key(entry->tool, entry->id));

    if (seen ? seen->status == STATUS_PASS && !entry->is_flaky : survey_misses(survey, entry)) {
        entry->is_removed = true;
        list_change(changes, "removed", entry);
    } else if (seen && report_status_is_bad(seen->status) && seen->status != entry->status &&
               (!entry->is_flaky || seen->status == STATUS_ERROR)) {
        entry->status = seen->status;
        list_change(changes, "changed", entry);
    }
}

static void revise(const struct survey *survey, struct baseline *baseline, struct buffer *changes)
{
    TABLE_EACH (listed, baseline->entries)
        revise_entry(survey, listed->value, changes);

    TABLE_EACH (test, survey->tests) {
        struct baseline_entry *seen = test->value;

        if (report_status_is_bad(seen->status) && !table_get(&baseline->entries, test->key)) {
            table_put(&baseline->entries, test->key, seen);
            list_change(changes, "added", seen);
        }
    }
}

bool survey_update(const struct survey *survey, const char *path, struct diag *diag)
{
    struct buffer changes = HEAP_BUFFER;
    struct baseline baseline;

    /* Tools that share the file may update it at once. It is replaced, so its folder is locked. */
    int lock = open(heap_adopt(path_folder(path)), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0)
        return diag_set_errno(diag, path, "write");
    flock(lock, LOCK_EX);

    bool is_updated = baseline_read(&baseline, path, true, diag);
    if (is_updated) {
        revise(survey, &baseline, &changes);
        is_updated = baseline_write(&baseline, path, diag);
    }

    close(lock);
    if (is_updated)
        fputs(buffer_string(&changes), stderr);
    return is_updated;
}
