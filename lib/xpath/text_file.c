#include "xpath/text_file.h"

#include <errno.h>
#include <iconv.h>
#include <strings.h>

#include "base/scan.h"
#include "base/utf8.h"
#include "xdm/error.h"
#include "xml/declaration.h"

static const char *marked_encoding(struct text bytes)
{
    if (text_starts_with(bytes, TEXT("\xEF\xBB\xBF")))
        return "UTF-8";
    if (text_starts_with(bytes, TEXT("\xFF\xFE\0\0")) ||
        text_starts_with(bytes, TEXT("\0\0\xFE\xFF")))
        return "UTF-32";
    if (text_starts_with(bytes, TEXT("\xFF\xFE")) || text_starts_with(bytes, TEXT("\xFE\xFF")))
        return "UTF-16";
    return NULL;
}

/* By the zero bytes in a first character that is ASCII, as JSON's is (RFC 4627, 3). */
static const char *wide_encoding(struct text bytes)
{
    const char *start = bytes.data;

    if (bytes.length < 2 || bytes.length % 2 || (start[0] && start[1]))
        return NULL;
    if (bytes.length % 4 == 0 && !start[1] && !start[2])
        return start[0] ? "UTF-32LE" : "UTF-32BE";
    return start[0] ? "UTF-16LE" : "UTF-16BE";
}

static iconv_t open_decoder(const char *encoding)
{
    iconv_t decoder = *encoding && !strchr(encoding, '/') ? iconv_open("UTF-8", encoding) : NULL;

    if (!decoder || (intptr_t)decoder == -1)
        error_raise("FOUT1190", "the encoding '%s' is not supported", encoding);
    return decoder;
}

/* Returns whether all of it could be decoded. */
static bool convert(struct text bytes, const char *encoding, struct buffer *out)
{
    iconv_t decoder = open_decoder(encoding);
    char *source = (char *)bytes.data;
    size_t result;

    do {
        size_t room = bytes.length + bytes.length / 8 + 16;
        char *target = buffer_reserve(out, room);

        result = iconv(decoder, &source, &bytes.length, &target, &room);
        out->length = (size_t)(target - out->data);
    } while (result == (size_t)-1 && errno == E2BIG);

    iconv_close(decoder);
    return result != (size_t)-1;
}

struct text text_decode(struct text bytes, const struct text_hints *hints)
{
    const char *marked = marked_encoding(bytes);
    struct text named = xml_declared_encoding(bytes);
    const char *declared = named.data ? heap_string(named) : NULL;
    const char *candidates[] = {
        hints->external,
        marked,
        text_ends_with(text_of(hints->name), TEXT(".xml")) ? declared : NULL,
        hints->requested,
        declared,
        hints->is_json ? wide_encoding(bytes) : NULL};
    const char *encoding = NULL;
    struct buffer decoded = HEAP_BUFFER;

    if (hints->requested)
        iconv_close(open_decoder(hints->requested));
    for (size_t i = 0; !encoding && i < COUNT_OF(candidates); i++)
        encoding = candidates[i];

    if ((!encoding || strcasecmp(encoding, "UTF-8") == 0) && utf8_is_valid(bytes))
        return utf8_skip_bom(bytes);
    if (encoding && !marked && strcasecmp(encoding, "UTF-16") == 0)
        encoding = "UTF-16BE";
    if (convert(bytes, encoding ? encoding : "UTF-8", &decoded) &&
        utf8_is_valid(buffer_text(&decoded)))
        return utf8_skip_bom(buffer_text(&decoded));

    size_t line = 1;
    for (size_t i = 0; i < decoded.length; i++)
        line += decoded.data[i] == '\n';
    error_raise(encoding ? "FOUT1190" : "FOUT1200", "%s is not valid %s at line %zu", hints->name,
                encoding ? encoding : "UTF-8", line);
}

/* 0xEF starts U+FFFE and U+FFFF. */
static inline byte_flags may_be_forbidden(byte_block bytes)
{
    return ((bytes < ' ') & (bytes != '\n') & (bytes != '\t') & (bytes != '\r')) | (bytes == 0xEF);
}

size_t xml_characters_length(struct text text)
{
    for (struct text rest = text;;) {
        rest = text_after(rest, text_scan(rest, may_be_forbidden));

        size_t length = text.length - rest.length;
        if (!rest.length || !char_is_xml(utf8_next(&rest)))
            return length;
    }
}
