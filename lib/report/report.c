#include "report/report.h"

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

/* Takes at most nine digits off `rest`. */
static unsigned take_number(struct text *rest)
{
    unsigned number = 0;

    for (int i = 0; i < 9 && rest->length && char_is_digit(rest->data[0]); i++) {
        number = 10 * number + (unsigned)(rest->data[0] - '0');
        *rest = text_after(*rest, 1);
    }
    return number;
}

bool report_parse_shard(struct text text, unsigned *shard, unsigned *count)
{
    *shard = take_number(&text);
    if (!text_starts_with(text, TEXT("/")))
        return false;

    text = text_after(text, 1);
    *count = take_number(&text);
    return !text.length && *shard >= 1 && *shard <= *count;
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

void *report_copy(struct arena *arena, const void *bytes, size_t size)
{
    char *copy = arena_alloc(arena, size + 1);

    text_copy(copy, (struct text){bytes, size});
    return copy;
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
