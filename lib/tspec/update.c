#include "tspec/update.h"

#include <stdlib.h>

#include "base/outfile.h"
#include "base/path.h"
#include "tspec/checks.h"
#include "tspec/splice.h"

/* A file or an element's text. Several tests may use it, and all must print the same. */
struct target {
    const struct tspec_test *test; /* the first that expects it as the tool's own */
    const struct tspec_check *check;
    const char *path; /* NULL for text */
    size_t users;
    size_t offers;
    struct text output;
    const char *obstacle;
    bool is_rewritten;
};

struct held_result {
    const struct tspec_test *test;
    struct report_test result;
};

struct tspec_update {
    const char *tool;
    struct table targets; /* in the order of the corpus */
    LIST(struct held_result) results;
};

/* The names of the outputs in which a worker hands over whole streams. */
static const char *const offer_names[STREAM_COUNT] = {"offered output", "offered stdout",
                                                      "offered stderr"};

static bool is_own(const struct tspec_update *update, const struct tspec_check *check)
{
    return check->kind == CHECK_EXACT && check->tool && strcmp(check->tool, update->tool) == 0;
}

/* Without a path, the target is the text of the check. */
static struct target *target_at(struct tspec_update *update, const char *path,
                                const struct tspec_check *check)
{
    const char *real = path ? heap_adopt(realpath(path, NULL)) : NULL;
    const char *key = real ? real : path ? path : heap_printf("%p", (const void *)check);
    struct table_entry *entry = table_enter(&update->targets, text_of(key));

    if (!entry->value)
        entry->value = HEAP_NEW(struct target, .path = path);
    return entry->value;
}

static struct target *target_of(struct tspec_update *update, const struct tspec_test *test,
                                const struct tspec_check *check)
{
    return target_at(update, tspec_content_path(test, check->content), check);
}

static void protect(struct tspec_update *update, const char *path)
{
    if (path)
        target_at(update, path, NULL)->obstacle =
            "the file is also an input or a shared expectation";
}

static void register_test(struct tspec_update *update, const struct tspec_test *test)
{
    const struct tspec_case *description = test->description;

    protect(update, tspec_content_path(test, description->standard_input));
    LIST_EACH (input, description->inputs) {
        if (input->kind == INPUT_FILE || (input->kind == INPUT_FILTER && test->match))
            protect(update, tspec_path(description->suite, tspec_input_name(test, input)));
    }

    LIST_EACH (check, description->checks) {
        if (!is_own(update, check)) {
            protect(update, tspec_content_path(test, check->content));
            continue;
        }

        struct target *target = target_of(update, test, check);
        if (!target->users++) {
            target->test = test;
            target->check = check;
        }
    }
}

struct tspec_update *tspec_update_start(struct tspec_tests tests, const char *tool)
{
    struct tspec_update *update = HEAP_NEW(struct tspec_update, tool, HEAP_TABLE);

    LIST_EACH (test, tests)
        register_test(update, test);
    return update;
}

bool tspec_update_defers(const struct tspec_update *update, const struct tspec_check *check,
                         const struct tspec_outcome *outcome, struct report_test *result)
{
    size_t count = result->outputs.count;

    if (!is_own(update, check) || outcome->is_cut[check->stream])
        return false;

    struct report_item *outputs = HEAP_ARRAY(struct report_item, count + 1);
    for (size_t i = 0; i < count; i++)
        outputs[i] = result->outputs.items[i];
    outputs[count] =
        (struct report_item){offer_names[check->stream], outcome->streams[check->stream]};
    result->outputs = (struct report_items){outputs, count + 1};
    return true;
}

/* NULL data unless the check was deferred. */
static struct text offer_for(const struct tspec_update *update, const struct report_test *result,
                             const struct tspec_check *check)
{
    if (!is_own(update, check))
        return (struct text){0};
    return report_item_text(result->outputs, offer_names[check->stream]);
}

void tspec_update_add(struct tspec_update *update, const struct tspec_test *test,
                      const struct report_test *result)
{
    HEAP_ADD(update->results, (struct held_result){test, *result});

    LIST_EACH (check, test->description->checks) {
        struct text output = offer_for(update, result, check);

        if (!output.data || result->status == STATUS_ERROR)
            continue;

        struct target *target = target_of(update, test, check);
        if (target->offers++ && !text_equal(target->output, output))
            target->obstacle = "the tests that use it print different things";
        target->output = output;
    }
}

/* Says in the target what stands in the way. */
static bool needs_rewriting(struct target *target)
{
    struct report_test trial = {.status = STATUS_PASS};

    if (!target->offers)
        return false;
    if (!target->obstacle && target->offers < target->users)
        target->obstacle = "another test that uses it did not run to its end";
    if (!target->obstacle && !target->path && !tspec_fits_inline(target->output))
        target->obstacle = "XML text cannot hold this output; expect a <file> instead";

    tspec_check_exact(target->test, target->check, target->output, &trial);
    return !target->obstacle && trial.status != STATUS_PASS;
}

static void rewrite_file(struct target *target)
{
    struct diag diag = {0};

    target->is_rewritten = path_make_folders(heap_adopt(path_folder(target->path)), &diag) &&
                           outfile_write(target->path, target->output, &diag);
    if (!target->is_rewritten)
        target->obstacle = tspec_take_message(&diag);
}

/* `targets` are texts of one suite, in their order there. */
static void rewrite_texts(struct target *const *targets, size_t count)
{
    struct tspec_edit *edits = HEAP_ARRAY(struct tspec_edit, count);
    struct diag diag = {0};

    for (size_t i = 0; i < count; i++)
        edits[i] = (struct tspec_edit){targets[i]->check->ordinal, targets[i]->output};

    bool is_rewritten = tspec_splice(targets[0]->test->description->suite, edits, count, &diag);
    const char *obstacle = is_rewritten ? NULL : tspec_take_message(&diag);

    for (size_t i = 0; i < count; i++) {
        targets[i]->is_rewritten = is_rewritten;
        targets[i]->obstacle = obstacle;
    }
}

static void rewrite_all(struct tspec_update *update)
{
    LIST(struct target *) texts = {0};

    TABLE_EACH (entry, update->targets) {
        struct target *target = entry->value;

        if (!needs_rewriting(target))
            continue;
        if (target->path) {
            rewrite_file(target);
            continue;
        }

        if (texts.count &&
            texts.items[0]->test->description->suite != target->test->description->suite) {
            rewrite_texts(texts.items, texts.count);
            texts.count = 0;
        }
        HEAP_ADD(texts, target);
    }

    if (texts.count)
        rewrite_texts(texts.items, texts.count);
}

static void list_changes(const struct tspec_update *update, struct runner *runner)
{
    TABLE_EACH (entry, update->targets) {
        const struct target *target = entry->value;
        struct buffer line = HEAP_BUFFER;

        if (!target->is_rewritten)
            continue;

        const struct report_test *test = &target->test->identity;
        const char *file = target->path ? heap_adopt(path_for_display(target->path)) : test->file;

        report_add_line(&line, text_of(heap_printf("updated %s for %s", file, test->id)));
        fprintf(stderr, "%s: %s\n", command_name(), buffer_string(&line));
        runner_note(runner, "%s", buffer_string(&line));
    }
}

static void judge_deferred(struct tspec_update *update, struct held_result *held)
{
    struct report_test *result = &held->result;
    size_t offers = 0;

    LIST_EACH (check, held->test->description->checks) {
        struct text output = offer_for(update, result, check);
        const struct target *target = output.data ? target_of(update, held->test, check) : NULL;
        size_t length_before = result->message.length;

        offers += target != NULL;
        if (target && !target->is_rewritten)
            tspec_check_exact(held->test, check, output, result);
        if (result->message.length > length_before && target->obstacle)
            tspec_add_failure(result, STATUS_FAIL,
                              heap_printf("not updated: %s", target->obstacle));
    }
    result->outputs.count -= offers;
}

void tspec_update_finish(struct tspec_update *update, struct runner *runner)
{
    rewrite_all(update);
    LIST_EACH (held, update->results) {
        judge_deferred(update, held);
        runner_add(runner, &held->result);
    }
    list_changes(update, runner);
}
