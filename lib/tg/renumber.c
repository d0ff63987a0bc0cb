#include "tg/renumber.h"

#include "tg/parts.h"

static void add_renumbered(const struct tg_parts *parts, struct text source, struct buffer *out)
{
    const char *copied = source.data;
    size_t number = 0;

    LIST_EACH (part, parts->list) {
        if (part->keyword != TG_TITLE)
            continue;

        struct tg_title title = tg_title_of(part);

        buffer_add(out, text_between(copied, title.label.data));
        buffer_printf(out, "%s(%zu)%s", title.label.data[-1] == '*' ? " " : "", ++number,
                      !title.label.length && title.text.length ? " " : "");
        copied = text_end(title.label);
    }
    buffer_add(out, text_between(copied, text_end(source)));
}

bool tg_renumber(struct text source, const char *file, struct buffer *out, struct diag *diag)
{
    struct tg_parts parts = {0};
    bool is_read = tg_parts_read(&parts, source, file, diag);

    if (is_read)
        add_renumbered(&parts, source, out);
    tg_parts_free(&parts);
    return is_read;
}
