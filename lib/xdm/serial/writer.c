#include "xdm/serial/writer.h"

#include <errno.h>
#include <iconv.h>
#include <strings.h>

#include "base/utf8.h"
#include "xdm/error.h"
#include "xdm/map.h"

enum {
    KNOWN_CHARACTERS = 1024
};

struct encoder {
    const char *name;
    iconv_t *converter;
    iconv_t *probe; /* one of its own, since a converter has state */
    bool escapes_anywhere;
    struct buffer bytes;
    int32_t known[KNOWN_CHARACTERS]; /* a character that it has, or the negative of one it lacks */
};

static void close_converter(void *converter)
{
    iconv_close(converter);
}

/* It is closed some time after the result is unreachable. */
static iconv_t *open_converter(const char *name)
{
    iconv_t converter = *name && !strchr(name, '/') ? iconv_open(name, "UTF-8") : NULL;

    if (!converter || (intptr_t)converter == -1)
        error_raise("SESU0007", "the encoding '%s' is not supported", name);

    iconv_t *owner = heap_copy(&converter, sizeof(converter));
    heap_on_collect(owner, close_converter, converter);
    return owner;
}

static void start_encoding(struct writer *writer, const struct serialization *parameters)
{
    const char *name = parameters->encoding ? parameters->encoding : "UTF-8";
    bool is_unicode = strncasecmp(name, "UTF", 3) == 0;
    bool needs_mark = strcasecmp(name, "UTF-16") == 0 || strcasecmp(name, "UTF-32") == 0;
    enum choice mark = parameters->byte_order_mark;

    if (is_unicode && !writer->yields_characters && (mark ? mark == CHOICE_YES : needs_mark))
        writer_add(writer, TEXT("\xEF\xBB\xBF"));
    if (strcasecmp(name, "UTF-8") == 0)
        return;

    struct encoder *encoder = HEAP_NEW(struct encoder, .name = name, .bytes = HEAP_BUFFER);
    encoder->converter = open_converter(needs_mark ? heap_printf("%sBE", name) : name);
    encoder->probe = is_unicode ? NULL : open_converter(name);
    encoder->escapes_anywhere = parameters->escapes_anywhere;
    writer->encoder = encoder;
    writer->is_limited = !is_unicode;
}

static void start_expansion(struct writer *writer, const struct serialization *parameters)
{
    const char *form = parameters->normalization_form;

    if (form && strcmp(form, "none") != 0) {
        writer->form =
            strcmp(form, "fully-normalized") ? normal_form_named(text_of(form)) : NORMAL_FORM_FULL;
        if (!writer->form)
            error_raise("SESU0011", "the normalization form '%s' is not supported", form);
    }

    if (!value_is_empty(parameters->character_map)) {
        bool *starts_mapped = HEAP_ARRAY(bool, UINT8_MAX + 1);
        size_t position = 0;

        writer->character_map = parameters->character_map;
        writer->starts_mapped = starts_mapped;
        for (const struct map_entry *entry; (entry = map_next(writer->character_map, &position));)
            starts_mapped[(unsigned char)entry->key.bytes[0]] = true;
    }
    writer->expands = writer->form || writer->starts_mapped;
}

void writer_start(struct writer *writer, const struct serialization *parameters, FILE *stream)
{
    writer->pending.allocate = heap_bytes;
    writer->stream = stream;
    writer->yields_characters = parameters->yields_characters;

    start_encoding(writer, parameters);
    start_expansion(writer, parameters);
}

bool writer_can_encode(const struct writer *writer, int32_t character)
{
    if (!writer->is_limited || character < 0x80)
        return true;

    int32_t *known = &writer->encoder->known[character % KNOWN_CHARACTERS];
    if (*known != character && *known != -character) {
        char source[UTF8_MAX_BYTES];
        char target[32];
        size_t length = utf8_encode(character, source);
        size_t room = sizeof(target);
        size_t inexact =
            iconv(*writer->encoder->probe, &(char *){source}, &length, &(char *){target}, &room);

        /* Some characters are dropped without complaint. */
        *known = inexact == 0 && room < sizeof(target) ? character : -character;
    }
    return *known > 0;
}

/* With NULL data, ends the output instead. */
static void encode(struct encoder *encoder, struct text text)
{
    char *source = (char *)text.data;

    for (;;) {
        size_t room = text.length + 64;
        char *target = buffer_reserve(&encoder->bytes, room);
        size_t result = iconv(*encoder->converter, &source, &text.length, &target, &room);

        encoder->bytes.length = (size_t)(target - encoder->bytes.data);
        if (result != (size_t)-1)
            return;
        if (errno == E2BIG)
            continue;

        text.data = source;
        unsigned character = (unsigned)utf8_next(&text);
        if (!encoder->escapes_anywhere || character < 0x80) {
            error_raise("SERE0008", "the character U+%04X cannot be written in %s here", character,
                        encoder->name);
        }
        encode(encoder, text_of(heap_printf("&#x%x;", character)));
        source = (char *)text.data;
    }
}

static struct text encode_pending(struct writer *writer, bool is_last)
{
    struct text text = buffer_text(&writer->pending);

    writer->pending.length = 0;
    if (!writer->encoder)
        return text;

    writer->encoder->bytes.length = 0;
    encode(writer->encoder, text);
    if (is_last)
        encode(writer->encoder, (struct text){0});
    return writer->yields_characters ? text : buffer_text(&writer->encoder->bytes);
}

void writer_flush(struct writer *writer)
{
    struct text bytes = encode_pending(writer, false);

    fwrite(bytes.data, 1, bytes.length, writer->stream);
}

struct text writer_finish(struct writer *writer)
{
    struct text bytes = encode_pending(writer, true);

    if (!writer->stream)
        return bytes;

    fwrite(bytes.data, 1, bytes.length, writer->stream);
    return TEXT("");
}

void writer_new_line(struct writer *writer, size_t spaces)
{
    char *line = buffer_reserve(&writer->pending, spaces + 1);

    line[0] = '\n';
    memset(line + 1, ' ', spaces);
    writer->pending.length += spaces + 1;
}
