#include "tspec/template.h"

#include <stdlib.h>

#include "base/path.h"

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define UPPER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

static const char *const spellings[] = {
    [PLACEHOLDER_FILES] = "{files}",     [PLACEHOLDER_ARGS] = "{args}",
    [PLACEHOLDER_FILE] = "{file}",       [PLACEHOLDER_NAME] = "{name}",
    [PLACEHOLDER_STEM] = "{stem}",       [PLACEHOLDER_FOLDER] = "{folder}",
    [PLACEHOLDER_SCRATCH] = "{scratch}",
};

/* The length of the {word} or {$VARIABLE} at this place, or 0. */
static size_t placeholder_length(const char *at)
{
    if (*at != '{')
        return 0;

    bool is_variable = at[1] == '$' && strspn(at + 2, UPPER_CASE);
    size_t inner =
        is_variable ? 1 + strspn(at + 2, UPPER_CASE "0123456789_") : strspn(at + 1, LOWER_CASE);

    return inner && at[1 + inner] == '}' ? inner + 2 : 0;
}

static struct template_part resolve(struct text spelling, const char *config_folder,
                                    struct value element, struct diag *diag)
{
    for (enum placeholder i = PLACEHOLDER_FILES; i < COUNT_OF(spellings); i++) {
        if (text_is(spelling, spellings[i]))
            return (struct template_part){i};
    }
    if (text_is(spelling, "{config}"))
        return (struct template_part){.literal = config_folder};

    if (spelling.data[1] == '$') {
        const char *name = heap_string((struct text){spelling.data + 2, spelling.length - 3});
        const char *value = getenv(name);

        if (value)
            return (struct template_part){.literal = heap_string(text_of(value))};
        markup_error(diag, element, "the environment variable %s is not set", name);
    }

    markup_error(diag, element, "%.*s is no placeholder; double its braces if it is text",
                 TEXT_ARG(spelling));
    return (struct template_part){.literal = ""};
}

static void end_literal(struct tspec_template *template, struct buffer *literal)
{
    if (literal->length)
        HEAP_ADD(template->parts, (struct template_part){.literal = buffer_string(literal)});
    *literal = HEAP_BUFFER;
}

static struct tspec_template parse_word(const char *word, const char *config_folder,
                                        struct value element, struct diag *diag)
{
    struct tspec_template template = {0};
    struct buffer literal = HEAP_BUFFER;

    for (const char *at = word; *at;) {
        size_t escaped = *at == '{' ? placeholder_length(at + 1) : 0;
        size_t length = at > word && at[-1] == '$' ? 0 : placeholder_length(at);

        if (escaped && at[1 + escaped] == '}') {
            buffer_add(&literal, (struct text){at + 1, escaped});
            at += escaped + 2;
        } else if (length) {
            end_literal(&template, &literal);
            HEAP_ADD(template.parts,
                     resolve((struct text){at, length}, config_folder, element, diag));
            at += length;
        } else {
            buffer_add_char(&literal, *at++);
        }
    }

    end_literal(&template, &literal);
    return template;
}

bool template_uses(const struct tspec_template *template, enum placeholder placeholder)
{
    LIST_EACH (part, template->parts) {
        if (part->placeholder == placeholder)
            return true;
    }
    return false;
}

static bool has_list(const struct tspec_template *template)
{
    return template_uses(template, PLACEHOLDER_FILES) || template_uses(template, PLACEHOLDER_ARGS);
}

struct tspec_template template_parse(struct text text, const char *config_folder,
                                     struct value element, struct diag *diag)
{
    struct tspec_template template = parse_word(heap_string(text), config_folder, element, diag);

    if (has_list(&template))
        markup_error(diag, element, "{files} and {args} can stand only in a command");
    return template;
}

/* Takes the word that `rest` starts with, and removes its quotes. */
static const char *take_word(struct text *rest, struct value element, struct diag *diag)
{
    struct buffer word = HEAP_BUFFER;
    const char *start = rest->data;
    char quote = 0;

    for (; rest->length && (quote || !char_is_space(*rest->data)); *rest = text_after(*rest, 1)) {
        char c = *rest->data;

        if (c == quote)
            quote = 0;
        else if (!quote && (c == '"' || c == '\''))
            quote = c;
        else
            buffer_add_char(&word, c);
    }

    if (quote)
        markup_error(diag, element, "a quote in the command is not closed");
    if (strchr("|&;<>", *start) || text_starts_with(text_between(start, rest->data), TEXT("2>")))
        markup_error(diag, element,
                     "no shell runs the command, so '%s' would be an argument; quote it, or use "
                     "sh -c '... \"$@\"' sh {files}",
                     buffer_string(&word));
    return buffer_string(&word);
}

struct template_words template_parse_command(struct value element, const char *config_folder,
                                             struct diag *diag)
{
    struct template_words words = {0};

    for (struct text rest = node_string(element); !text_is_blank(rest);) {
        rest = text_trim(rest);

        struct tspec_template word =
            parse_word(take_word(&rest, element, diag), config_folder, element, diag);
        if (has_list(&word) && word.parts.count > 1)
            markup_error(diag, element, "{files} and {args} must each be a word of their own");
        HEAP_ADD(words, word);
    }

    if (!words.count)
        markup_error(diag, element, "the command is empty");
    return words;
}

const char *template_constant(const struct tspec_template *template)
{
    struct buffer text = HEAP_BUFFER;

    LIST_EACH (part, template->parts) {
        if (part->placeholder)
            return NULL;
        buffer_add_string(&text, part->literal);
    }
    return buffer_string(&text);
}

static struct text stem_of(const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');

    return dot && dot > name ? text_between(name, dot) : text_of(name);
}

static const char *value_of(const struct template_part *part, const struct template_values *values)
{
    const char *file = values->files.count ? values->files.items[0] : NULL;

    switch (part->placeholder) {
    case PLACEHOLDER_FILE:
        return file;
    case PLACEHOLDER_NAME:
        return file ? path_name(file) : NULL;
    case PLACEHOLDER_STEM:
        return file ? heap_string(stem_of(file)) : NULL;
    case PLACEHOLDER_FOLDER:
        return values->folder;
    case PLACEHOLDER_SCRATCH:
        return values->scratch;
    default:
        return part->literal;
    }
}

bool template_expand(const struct tspec_template *template, const struct template_values *values,
                     struct string_list *out)
{
    struct buffer word = HEAP_BUFFER;

    if (has_list(template)) {
        struct string_list list =
            template_uses(template, PLACEHOLDER_FILES) ? values->files : values->arguments;

        LIST_EACH (item, list)
            HEAP_ADD(*out, *item);
        return true;
    }

    LIST_EACH (part, template->parts) {
        const char *value = value_of(part, values);

        if (!value)
            return false;
        buffer_add_string(&word, value);
    }
    HEAP_ADD(*out, buffer_string(&word));
    return true;
}

struct text template_replace(struct text text, struct text part, struct text replacement)
{
    struct buffer out = HEAP_BUFFER;

    if (!text.length || !text_find(text, part))
        return text;

    for (const char *found; (found = text_find(text, part));) {
        buffer_add(&out, text_between(text.data, found));
        buffer_add(&out, replacement);
        text = text_between(found + part.length, text_end(text));
    }
    buffer_add(&out, text);
    return buffer_text(&out);
}

const char *template_fill_name(const char *name, const char *input)
{
    if (!input)
        return name;

    struct text filled = template_replace(text_of(name), TEXT("{stem}"), stem_of(input));
    return heap_string(template_replace(filled, TEXT("{name}"), text_of(path_name(input))));
}
