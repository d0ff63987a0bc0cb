#include "baseline/baseline.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/outfile.h"
#include "xdm/document.h"
#include "xdm/markup.h"
#include "xml/write.h"

struct text baseline_key(const char *tool, const char *id)
{
    return text_of(heap_printf("%s\001%s", tool, id));
}

static void read_entry(struct baseline *baseline, struct value element, struct diag *diag)
{
    const char *tool = markup_attribute(element, "tool");

    markup_check(element, "tool id status flaky reason", "", diag);
    struct baseline_entry entry = {
        .tool = tool ? tool : "",
        .id = markup_required(element, "id", diag),
        .status =
            markup_choice(element, "status", "fail error", 0, diag) ? STATUS_ERROR : STATUS_FAIL,
        .is_flaky = markup_flag(element, "flaky", diag),
        .reason = markup_attribute(element, "reason"),
        .comments = baseline->last_comments,
    };
    struct table_entry *place = table_enter(&baseline->entries, baseline_key(entry.tool, entry.id));

    if (place->value)
        markup_error(diag, element, "%s is listed twice for the same tool", entry.id);
    place->value = heap_copy(&entry, sizeof(entry));
    baseline->last_comments = (struct string_list){0};
}

static void read_root(struct baseline *baseline, struct value root, struct diag *diag)
{
    markup_check_root(root, "regression", diag);
    markup_check(root, "version", "test", diag);

    CHILD_EACH (child, root) {
        if (node_kind(child) == NODE_COMMENT)
            HEAP_ADD(baseline->last_comments, heap_string(node_string(child)));
        else if (markup_is(child, "test"))
            read_entry(baseline, child, diag);
    }
}

bool baseline_read(struct baseline *baseline, const char *path, bool may_be_absent,
                   struct diag *diag)
{
    *baseline = (struct baseline){HEAP_TABLE};
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return may_be_absent ||
               diag_set(diag, FILE_PLACE(path), "there is no such baseline; --update creates one");

    struct value document = document_read_code(path, diag);
    if (value_is_empty(document))
        return false;

    CHILD_EACH (child, document) {
        if (node_kind(child) == NODE_COMMENT)
            HEAP_ADD(baseline->first_comments, heap_string(node_string(child)));
        else if (node_kind(child) == NODE_ELEMENT)
            read_root(baseline, child, diag);
    }
    return !diag->message;
}

static void write_comments(struct xml_writer *xml, struct string_list comments, struct text before,
                           struct text after)
{
    LIST_EACH (comment, comments) {
        xml_write_raw(xml, before);
        xml_write_comment(xml, text_of(*comment));
        xml_write_raw(xml, after);
    }
}

static void write_entry(struct xml_writer *xml, const struct baseline_entry *entry)
{
    write_comments(xml, entry->comments, TEXT("\n  "), TEXT(""));
    xml_write_raw(xml, TEXT("\n  "));
    xml_write_start(xml, "test");
    xml_write_attribute(xml, "tool", *entry->tool ? entry->tool : NULL);
    xml_write_attribute(xml, "id", entry->id);
    xml_write_attribute(xml, "status", report_status_names[entry->status]);
    xml_write_attribute(xml, "flaky", entry->is_flaky ? "true" : NULL);
    xml_write_attribute(xml, "reason", entry->reason);
    xml_write_end(xml);
}

static int compare_keys(const void *left, const void *right)
{
    const struct table_entry *first = left;
    const struct table_entry *second = right;

    return text_compare(first->key, second->key);
}

static struct text serialize(const struct baseline *baseline)
{
    size_t count = baseline->entries.count;
    struct table_entry *sorted = heap_copy(baseline->entries.items, count * sizeof(*sorted));
    struct buffer out = {0};
    struct xml_writer *xml = xml_writer_to_buffer(&out, XML_WRITE_DECLARATION);

    if (count)
        qsort(sorted, count, sizeof(*sorted), compare_keys);

    write_comments(xml, baseline->first_comments, TEXT(""), TEXT("\n"));
    xml_write_start(xml, "regression");
    xml_write_attribute(xml, "version", "1");
    for (size_t i = 0; i < count; i++) {
        const struct baseline_entry *entry = sorted[i].value;

        if (!entry->is_removed)
            write_entry(xml, entry);
    }
    write_comments(xml, baseline->last_comments, TEXT("\n  "), TEXT(""));
    xml_write_raw(xml, TEXT("\n"));
    xml_writer_finish(xml);

    struct text content = heap_text(buffer_text(&out));
    buffer_free(&out);
    return content;
}

bool baseline_write(const struct baseline *baseline, const char *path, struct diag *diag)
{
    struct text content = serialize(baseline);
    struct buffer old = HEAP_BUFFER;
    struct diag ignored = {0};
    bool is_same = input_read_file(path, &old, &ignored) && text_equal(buffer_text(&old), content);

    diag_free(&ignored);
    return is_same || outfile_write(path, content, diag);
}
