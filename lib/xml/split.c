#include "xml/split.h"

#include <stdlib.h>
#include <strings.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/list.h"
#include "base/utf8.h"
#include "xml/declaration.h"

enum {
    SMALLEST_SPLIT_FILE = 512 * 1024,
    /* The second thread scans first, so it gets less. */
    FIRST_HALF_PERCENT = 54,
    SCAN_WINDOW = 256 * 1024
};

struct extent {
    off_t start;
    size_t length;
};

struct scan {
    struct xml_split *split;
    LIST(struct extent) open; /* the start tags of the open elements */
    char *window;
    off_t window_start;
};

/* 0 for anything but a file that has not been read from. */
static off_t unread_size(const struct input *input)
{
    struct stat status;

    if (fstat(input->descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    return lseek(input->descriptor, 0, SEEK_CUR) == 0 ? status.st_size : 0;
}

bool xml_split_suits(const struct xml_source *source)
{
    return source->input && !source->read && !source->places &&
           unread_size(source->input) >= SMALLEST_SPLIT_FILE;
}

void xml_split_start(struct xml_split *split, const struct input *input)
{
    off_t size = unread_size(input);

    *split = (struct xml_split){input, size, size / 100 * FIRST_HALF_PERCENT,
                                PTHREAD_MUTEX_INITIALIZER, size};
    split->halves[0].split = split->halves[1].split = split;
    pthread_mutex_lock(&split->scanning);
}

static const char *end_of(const char *start, const char *end, struct text delimiter)
{
    const char *found = text_find(text_between(start, end), delimiter);

    return found ? found + delimiter.length : NULL;
}

/* A DOCTYPE ends where its internal subset starts, which is then more markup. */
static const char *skip_declaration(const char *at, const char *end)
{
    while (at && at < end) {
        if (*at == '>' || *at == '[')
            return at + 1;
        at = *at == '"' || *at == '\'' ? end_of(at + 1, end, (struct text){at, 1}) : at + 1;
    }
    return NULL;
}

/* Where the markup at `start` ends; NULL when that is not in sight. */
static inline const char *skip_markup(const char *start, const char *end)
{
    if (end - start < 4)
        return NULL;
    if (start[1] == '?')
        return end_of(start, end, TEXT("?>"));
    if (start[1] == '!' && start[2] == '-')
        return end_of(start + 4, end, TEXT("-->"));
    if (start[1] == '!')
        return start[2] == '[' ? end_of(start, end, TEXT("]]>")) : skip_declaration(start, end);

    const char *close = memchr(start, '>', (size_t)(end - start));
    return close ? close + 1 : NULL;
}

/* Returns how far it came, and sets the split's point when it has found one. */
static size_t scan_window(struct scan *scan, size_t length)
{
    const char *end = scan->window + length;
    const char *at = scan->window;

    for (const char *tag; (tag = memchr(at, '<', (size_t)(end - at)));) {
        off_t offset = scan->window_start + (tag - scan->window);

        at = skip_markup(tag, end);
        if (!at)
            return (size_t)(tag - scan->window);

        if (tag[1] == '/') {
            scan->open.count -= scan->open.count > 0;
        } else if (tag[1] == '?' || tag[1] == '!') {
            continue;
        } else if (offset >= scan->split->earliest && scan->open.count) {
            scan->split->point = offset;
            return 0;
        } else if (at[-2] != '/') {
            LIST_ADD(scan->open, (struct extent){offset, (size_t)(at - tag)});
        }
    }
    return length;
}

/* Whether the file's encoding has ASCII for its markup, and no state that a cut would lose. */
static bool can_be_cut(struct text start)
{
    static const char *const encodings[] = {"UTF-8", "ISO-8859-", "windows-125", "US-ASCII"};

    start = utf8_skip_bom(start);
    if (start.length < 2 || !start.data[1] ||
        (start.data[0] != '<' && !char_is_space(start.data[0])))
        return false;

    struct text name = xml_declared_encoding(start);
    if (!name.data)
        return true;

    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        if (strncasecmp(name.data, encodings[i], strlen(encodings[i])) == 0)
            return true;
    }
    return false;
}

static bool add_extent(struct buffer *buffer, const struct input *input, struct extent extent)
{
    char *room = buffer_reserve(buffer, extent.length);

    buffer->length += extent.length;
    return pread(input->descriptor, room, extent.length, extent.start) == (ssize_t)extent.length;
}

static bool add_tags(struct xml_split *split, const struct scan *scan)
{
    struct buffer *closing = &split->halves[0].tags;
    struct buffer *opening = &split->halves[1].tags;

    if (!add_extent(opening, split->input, (struct extent){0, (size_t)scan->open.items[0].start}))
        return false;
    LIST_EACH (tag, scan->open) {
        if (!add_extent(opening, split->input, *tag))
            return false;
    }

    const char *tag = buffer_string(opening) + opening->length;
    for (size_t i = scan->open.count; i-- > 0;) {
        tag -= scan->open.items[i].length;
        buffer_printf(closing, "</%.*s>", (int)strcspn(tag + 1, " \t\r\n>"), tag + 1);
    }
    return true;
}

bool xml_split_scan(struct xml_split *split)
{
    struct scan scan = {split, .window = xmalloc(SCAN_WINDOW)};

    for (size_t progress = 1; progress; scan.window_start += (off_t)progress) {
        ssize_t length =
            pread(split->input->descriptor, scan.window, SCAN_WINDOW, scan.window_start);

        if (length <= 0 || (!scan.window_start && !can_be_cut((struct text){scan.window, length})))
            break;
        progress = scan_window(&scan, (size_t)length);
    }

    if (split->point < split->size && !add_tags(split, &scan))
        split->point = split->size;
    split->depth = scan.open.count;
    split->halves[1].offset = split->point;
    pthread_mutex_unlock(&split->scanning);

    free(scan.open.items);
    free(scan.window);
    return split->point < split->size;
}

static ssize_t read_tags(struct xml_half *half, void *bytes, size_t size)
{
    struct text rest = text_after(buffer_text(&half->tags), half->tags_read);

    rest.length = MIN(rest.length, size);
    text_copy(bytes, rest);
    half->tags_read += rest.length;
    return (ssize_t)rest.length;
}

static ssize_t read_file(struct xml_half *half, off_t end, void *bytes, size_t size,
                         struct diag *diag)
{
    const struct input *input = half->split->input;
    ssize_t count =
        pread(input->descriptor, bytes, MIN(size, (size_t)(end - half->offset)), half->offset);

    if (count < 0)
        diag_set_errno(diag, input->name, "read");
    else
        half->offset += count;
    return count;
}

static ssize_t read_first_half(void *reader, void *bytes, size_t size, struct diag *diag)
{
    struct xml_half *half = reader;
    struct xml_split *split = half->split;

    if (half->offset < split->earliest)
        return read_file(half, split->earliest, bytes, size, diag);

    pthread_mutex_lock(&split->scanning);
    pthread_mutex_unlock(&split->scanning);
    if (half->offset < split->point)
        return read_file(half, split->point, bytes, size, diag);
    return read_tags(half, bytes, size);
}

static ssize_t read_second_half(void *reader, void *bytes, size_t size, struct diag *diag)
{
    struct xml_half *half = reader;

    if (half->tags_read < half->tags.length)
        return read_tags(half, bytes, size);
    return read_file(half, half->split->size, bytes, size, diag);
}

struct xml_source xml_split_source(struct xml_split *split, int half,
                                   const struct xml_source *whole)
{
    struct xml_source source = *whole;

    source.read = half ? read_second_half : read_first_half;
    source.reader = &split->halves[half];
    return source;
}

void xml_split_free(struct xml_split *split)
{
    buffer_free(&split->halves[0].tags);
    buffer_free(&split->halves[1].tags);
}
