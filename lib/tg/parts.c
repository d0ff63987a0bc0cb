#include "tg/parts.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "base/utf8.h"

const char *const tg_keyword_names[TG_UNKNOWN] = {
    "fail_handling", "error_handling", "context", "exceptions", "code",    "*****",
    "define",        "prepare",        "test",    "pass",       "cleanup",
};

struct cutter {
    struct tg_parts *parts;
    struct text source;
    struct text rest;
    struct place place;
    struct diag *diag;
};

struct text tg_take_word(struct text *rest)
{
    struct text word = {rest->data, 0};

    for (; word.length < rest->length; word.length++) {
        unsigned char c = (unsigned char)rest->data[word.length];

        if (!isalnum(c) && c != '_' && c < 0x80)
            break;
    }

    *rest = text_after(*rest, word.length);
    return word;
}

bool tg_word_is(struct text word, const char *expected)
{
    return word.length == strlen(expected) && strncasecmp(word.data, expected, word.length) == 0;
}

static struct text take_all_of(struct text *rest, const char *characters)
{
    struct text taken = {rest->data, 0};

    while (taken.length < rest->length && strchr(characters, rest->data[taken.length]))
        taken.length++;
    *rest = text_after(*rest, taken.length);
    return taken;
}

/* Of a line that starts in column 1. */
static enum tg_keyword keyword_of(struct text line, struct text *word)
{
    struct text rest = line;

    *word = take_all_of(&rest, "*");
    if (word->length)
        return word->length >= strlen(tg_keyword_names[TG_TITLE]) ? TG_TITLE : TG_UNKNOWN;

    *word = tg_take_word(&rest);
    for (enum tg_keyword keyword = 0; keyword < TG_UNKNOWN; keyword++) {
        if (tg_word_is(*word, tg_keyword_names[keyword]))
            return keyword;
    }

    if (!word->length)
        text_next_word(&line, word);
    return TG_UNKNOWN;
}

static char *in_copy(const struct cutter *cutter, const char *position)
{
    return cutter->parts->copy.data + (position - cutter->source.data);
}

static void blank_out(const struct cutter *cutter, struct text text)
{
    memset(in_copy(cutter, text.data), ' ', text.length);
}

static bool next_line(struct cutter *cutter, struct text *line)
{
    cutter->place.line++;
    return text_next_line(&cutter->rest, line);
}

/* A comment that is not the language's own ends at a keyword, so that it hides no test. */
static bool skip_block_comment(struct cutter *cutter, struct text line, struct text closer,
                               bool is_foreign)
{
    struct place start = cutter->place;
    const char *end = text_find(text_after(line, 2), closer);
    struct text word;

    while (!end) {
        blank_out(cutter, line);
        if (!next_line(cutter, &line) || (is_foreign && keyword_of(line, &word) != TG_UNKNOWN))
            return diag_set(cutter->diag, start, "this comment lacks its '%.*s'", TEXT_ARG(closer));
        end = text_find(line, closer);
    }

    if (!text_is_blank(text_between(end + closer.length, text_end(line))))
        return diag_set(cutter->diag, cutter->place, "text follows the comment: give it a line");
    if (is_foreign)
        diag_warn(start, "'(* ... *)' is taken as a comment; write '--' instead");
    blank_out(cutter, line);
    return true;
}

static void end_part(const struct cutter *cutter, const char *end)
{
    struct text *text = &LIST_LAST(cutter->parts->list).chunk.text;

    *text = text_between(text->data, in_copy(cutter, end));
}

static void start_part(struct cutter *cutter, struct text line)
{
    struct tg_part part = {.chunk = {{in_copy(cutter, line.data), 0}, cutter->place.line}};

    end_part(cutter, line.data);
    part.keyword = keyword_of(line, &part.word);
    if (part.keyword == TG_TITLE)
        part.word = line;
    blank_out(cutter, part.word);
    LIST_ADD(cutter->parts->list, part);
}

static bool read_line(struct cutter *cutter, struct text line)
{
    if (memchr(line.data, '\0', line.length))
        return diag_set(cutter->diag, cutter->place,
                        "a NUL byte: if the script is in UTF-16, save it as UTF-8");
    if (text_find(text_trim(line), TEXT("\r")))
        return diag_set(cutter->diag, cutter->place, "a lone CR: end lines with LF or CRLF");

    if (!line.length || char_is_space(line.data[0]))
        return true;
    if (text_starts_with(line, TEXT("/*")))
        return skip_block_comment(cutter, line, TEXT("*/"), false);
    if (text_starts_with(line, TEXT("(*")))
        return skip_block_comment(cutter, line, TEXT("*)"), true);

    if (text_starts_with(line, TEXT("--")) || text_starts_with(line, TEXT("//")) ||
        text_is(line, "\f"))
        blank_out(cutter, line);
    else
        start_part(cutter, line);
    return true;
}

bool tg_parts_read(struct tg_parts *parts, struct text source, const char *file, struct diag *diag)
{
    struct cutter cutter = {parts, source, utf8_skip_bom(source), FILE_PLACE(file), diag};
    struct text line;

    buffer_add(&parts->copy, source);
    LIST_ADD(parts->list, (struct tg_part){TG_NO_KEYWORD,
                                           .chunk = {{in_copy(&cutter, cutter.rest.data), 0}, 1}});

    while (next_line(&cutter, &line)) {
        if (!read_line(&cutter, line))
            return false;
    }

    end_part(&cutter, text_end(source));
    return true;
}

void tg_parts_free(struct tg_parts *parts)
{
    free(parts->list.items);
    buffer_free(&parts->copy);
}

struct tg_title tg_title_of(const struct tg_part *part)
{
    struct text rest = part->word;

    take_all_of(&rest, "*");
    take_all_of(&rest, " \t");

    struct tg_title plain = {{rest.data, 0}, {rest.data, 0}, text_trim(rest)};
    if (take_all_of(&rest, "(").length != 1)
        return plain;

    take_all_of(&rest, " \t");
    struct text digits = text_take_digits(&rest);
    take_all_of(&rest, " \t");
    if (!digits.length || take_all_of(&rest, ")").length != 1)
        return plain;

    return (struct tg_title){text_between(plain.label.data, rest.data), digits, text_trim(rest)};
}
