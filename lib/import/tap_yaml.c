#include "import/tap_yaml.h"

#include <yaml.h>

#include "import/formats.h"

enum {
    DEEPEST_NESTING = 64 /* libyaml's time grows with the square of the depth */
};

/* Takes a final `:NUMBER` off the text. */
static unsigned take_last_number(struct text *text)
{
    const char *start = text_end(*text);

    while (start > text->data && char_is_digit(start[-1]))
        start--;
    if (start == text->data || start == text_end(*text) || start[-1] != ':')
        return 0;

    unsigned number = (unsigned)import_number(text_between(start, text_end(*text)));
    *text = text_between(text->data, start - 1);
    return number;
}

/* FILE:LINE or FILE:LINE:COLUMN. */
static void set_location(struct report_test *test, struct text location, struct arena *arena)
{
    unsigned last = take_last_number(&location);
    unsigned before_last = take_last_number(&location);

    test->line = before_last ? before_last : last;
    test->file = arena_string(arena, location);
}

static bool set_field(struct report_test *test, struct text key, struct text value,
                      struct arena *arena)
{
    value.data = arena_string(arena, value);

    if (text_is(key, "message") || (text_is(key, "error") && !test->message.data))
        test->message = value;
    else if (text_is(key, "expected") || text_is(key, "wanted"))
        test->expected.text = value;
    else if (text_is(key, "actual") || text_is(key, "got") || text_is(key, "found"))
        test->actual.text = value;
    else if (text_is(key, "file"))
        test->file = value.data;
    else if (text_is(key, "line"))
        test->line = (unsigned)import_number(value);
    else if (text_is(key, "location"))
        set_location(test, value, arena);
    else if (text_is(key, "duration_ms"))
        test->seconds = import_number(value) / 1000;
    else if (text_is(key, "status") && text_is(value, "error") && test->status == STATUS_FAIL)
        test->status = STATUS_ERROR;
    else
        return text_is(key, "status");
    return true;
}

bool tap_yaml_read(struct text block, struct report_test *test, struct arena *arena)
{
    yaml_parser_t parser;
    yaml_event_t event;
    struct text key = {0};
    size_t depth = 0;
    bool is_all_read = true;
    bool is_at_end = false;

    if (!yaml_parser_initialize(&parser))
        memory_exhausted();
    yaml_parser_set_input_string(&parser, (const unsigned char *)block.data, block.length);

    while (!is_at_end && depth < DEEPEST_NESTING && yaml_parser_parse(&parser, &event)) {
        if (event.type == YAML_MAPPING_START_EVENT || event.type == YAML_SEQUENCE_START_EVENT)
            depth++;
        else if (event.type == YAML_MAPPING_END_EVENT || event.type == YAML_SEQUENCE_END_EVENT)
            depth--;

        if (event.type == YAML_SCALAR_EVENT && depth == 1) {
            struct text scalar = {(const char *)event.data.scalar.value, event.data.scalar.length};

            if (key.data && !set_field(test, key, scalar, arena))
                is_all_read = false;
            key = key.data ? (struct text){0} : text_of(arena_string(arena, scalar));
        } else if (key.data || event.type == YAML_SCALAR_EVENT ||
                   event.type == YAML_SEQUENCE_START_EVENT) {
            key = (struct text){0};
            is_all_read = false;
        }

        is_at_end = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }

    yaml_parser_delete(&parser);
    return is_at_end && is_all_read;
}
