#include "report/cut.h"

#include "base/utf8.h"
#include "report/outline.h"

enum {
    NOTICE_SIZE = 64
};

struct text cut_middle(struct text text, size_t limit, struct buffer *room)
{
    if (text.length <= limit)
        return text;

    size_t head = utf8_character_start(text, limit / 2 - NOTICE_SIZE);
    size_t tail = utf8_character_start(text, text.length - limit / 2);

    room->length = 0;
    buffer_add(room, (struct text){text.data, head});
    buffer_printf(room, "\n[%zu bytes left out]\n", tail - head);
    buffer_add(room, text_after(text, tail));
    return buffer_text(room);
}

/* Where to start so that the first difference has some lines before it. */
static size_t window_start(struct text left, struct text right, size_t limit)
{
    size_t same = 0;

    while (same < left.length && same < right.length && left.data[same] == right.data[same])
        same++;
    if (same < limit / 2 || text_equal(left, right))
        return 0;

    size_t start = same - limit / 8;
    const char *line_end = memchr(left.data + start, '\n', same - start);
    return line_end ? (size_t)(line_end + 1 - left.data) : utf8_character_start(left, start);
}

static void cut_value(struct report_value *value, size_t start, size_t limit)
{
    struct text rest = text_after(value->text, start);
    size_t kept = rest.length;

    if (kept > limit) {
        const char *line_end = memrchr(rest.data + limit / 2, '\n', limit - limit / 2);

        kept = line_end ? (size_t)(line_end + 1 - rest.data) : utf8_character_start(rest, limit);
    }

    value->is_xml = value->is_xml && kept == value->text.length;
    value->text = (struct text){rest.data, kept};
    value->cut_before += start;
    value->cut_after += rest.length - kept;
}

void cut_values(struct report_value *expected, struct report_value *actual, size_t limit,
                struct buffer rooms[2])
{
    if (expected->text.length <= limit && actual->text.length <= limit)
        return;

    outline_values(expected, actual, rooms);

    size_t start = window_start(expected->text, actual->text, limit);
    cut_value(expected, start, limit);
    cut_value(actual, start, limit);
}
