#include "tg/driver.h"

const char *const tg_mode_names[TG_MODE_COUNT] = {"off", "numbers", "titles", "full"};

static struct text trim_end(struct text text)
{
    while (text.length && char_is_space(text.data[text.length - 1]))
        text.length--;
    return text;
}

void tg_add_lines(struct buffer *out, struct tg_chunk chunk)
{
    struct text rest = trim_end(chunk.text);
    struct text line;

    while (text_next_line(&rest, &line)) {
        buffer_add(out, trim_end(line));
        buffer_add_char(out, '\n');
    }
}
