#include "report/report.h"

#include <limits.h>

#include "base/utf8.h"
#include "xml/write.h"

const char *const report_status_names[STATUS_COUNT] = {
    [STATUS_ERROR] = "error", [STATUS_FAIL] = "fail", [STATUS_XPASS] = "xpass",
    [STATUS_XFAIL] = "xfail", [STATUS_SKIP] = "skip", [STATUS_PASS] = "pass",
};

const char *const probe_kind_names[PROBE_KIND_COUNT] = {
    [PROBE_TEMPLATE] = "template",
    [PROBE_FUNCTION] = "function",
    [PROBE_INSTRUCTION] = "instruction",
    [PROBE_BRANCH] = "branch",
};

bool report_parse_shard(struct text text, unsigned *shard, unsigned *count)
{
    uint64_t part;
    uint64_t parts;

    if (!text_take_number(&text, &part) || !text_take(&text, "/") ||
        !text_take_number(&text, &parts) || text.length || !part || part > parts || parts > INT_MAX)
        return false;

    *shard = (unsigned)part;
    *count = (unsigned)parts;
    return true;
}

const struct report_group *report_suite_of(const struct report_test *test)
{
    const struct report_group *group = test->group;

    while (group && group->parent)
        group = group->parent;
    return group;
}

const char *report_local_id(const char *id, const struct report_group *group)
{
    size_t length = id && group && group->id ? strlen(group->id) : 0;

    if (length && strncmp(id, group->id, length) == 0 && strncmp(id + length, "::", 2) == 0)
        return id + length + 2;
    return id;
}

void report_add_shard_key(struct buffer *out, const struct report_run *run)
{
    const char *parts[] = {run->selection, run->runner, run->tool, run->engine, run->subject};

    buffer_printf(out, "%u", run->shard_count);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buffer_printf(out, "\n%s", parts[i] ? parts[i] : "");
}

static void add_group_titles(struct buffer *out, const struct report_group *group)
{
    if (!group || !group->parent)
        return;

    add_group_titles(out, group->parent);
    if (group->title && *group->title)
        buffer_printf(out, "%s > ", group->title);
}

void report_add_full_title(struct buffer *out, const struct report_test *test)
{
    const char *title = test->title && *test->title ? test->title : test->id;

    add_group_titles(out, test->group);
    buffer_add_string(out, title ? title : "");
}

void report_add_line(struct buffer *out, struct text text)
{
    const char *plain = text.data;

    while (text.length) {
        const char *start = text.data;
        int32_t c = utf8_next(&text);
        bool is_line_end = c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029;

        if (!is_line_end && (c < 0x7F || c > 0x9F))
            continue;

        xml_add_legible(out, text_between(plain, start));
        plain = text.data;
        if (c == '\n')
            buffer_add_char(out, ' ');
        else
            buffer_printf(out, c == '\r' ? "␍" : "\\u%04X", (unsigned)c);
    }
    xml_add_legible(out, text_between(plain, text.data));
}

struct text report_item_text(struct report_items items, const char *name)
{
    for (size_t i = 0; i < items.count; i++) {
        if (strcmp(items.items[i].name, name) == 0)
            return items.items[i].text;
    }
    return (struct text){0};
}
