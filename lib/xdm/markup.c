#include "xdm/markup.h"

struct value markup_next_element(struct value node)
{
    do
        node = node_next_sibling(node);
    while (!value_is_empty(node) && node_kind(node) != NODE_ELEMENT);
    return node;
}

void markup_error(struct diag *diag, struct value node, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (!diag->message)
        diag_vset(diag, node_place(node), NULL, format, arguments);
    va_end(arguments);
}

void markup_adopt(struct diag *diag, struct value node, struct diag *cause)
{
    if (cause->message)
        markup_error(diag, node, "%s", cause->message);
    diag_free(cause);
}

static int index_in(const char *list, struct text wanted)
{
    struct text rest = text_of(list ? list : "");
    struct text word;

    for (int index = 0; text_next_word(&rest, &word); index++) {
        if (text_equal(word, wanted))
            return index;
    }
    return -1;
}

bool markup_lists(const char *list, struct text word)
{
    return index_in(list, word) >= 0;
}

static const char *name_in_message(struct value node)
{
    return name_display(node_name(node));
}

/* "; expected a, b or c", or nothing. */
static const char *expectation(const char *list)
{
    struct buffer out = HEAP_BUFFER;
    struct text rest = text_of(list);
    struct text word;

    while (text_next_word(&rest, &word)) {
        const char *joint = !out.length ? "; expected " : text_is_blank(rest) ? " or " : ", ";

        buffer_printf(&out, "%s%.*s", joint, TEXT_ARG(text_after(word, *word.data == '#')));
    }
    return buffer_string(&out);
}

static bool is_listed(const char *list, struct value node)
{
    return node_name(node)->uri == NO_NAME && markup_lists(list, text_of(node_name(node)->local));
}

void markup_check_root(struct value root, const char *names, struct diag *diag)
{
    const char *version = markup_attribute(root, "version");

    if (!is_listed(names, root))
        markup_error(diag, root, "the root is <%s>%s", name_in_message(root), expectation(names));
    else if (version && strcmp(version, "1") != 0)
        markup_error(diag, root, "the file is of version %s, and only 1 is known", version);
}

void markup_check(struct value element, const char *attributes, const char *children,
                  struct diag *diag)
{
    ATTRIBUTE_EACH (attribute, element) {
        if (attributes && node_name(attribute)->uri == NO_NAME && !is_listed(attributes, attribute))
            markup_error(diag, element, "<%s> has no attribute '%s'%s", name_in_message(element),
                         name_in_message(attribute), expectation(attributes));
    }

    CHILD_EACH (child, element) {
        if (node_kind(child) == NODE_ELEMENT && children && !is_listed(children, child))
            markup_error(diag, child, "<%s> cannot hold <%s>%s", name_in_message(element),
                         name_in_message(child), expectation(children));
        if (node_kind(child) == NODE_TEXT && !text_is_blank(node_string(child)) &&
            !markup_lists(children, TEXT("#text")))
            markup_error(diag, element, "<%s> cannot hold text", name_in_message(element));
    }
}

const char *markup_attribute(struct value element, const char *name)
{
    struct text value = node_attribute_text(element, name);

    return value.data ? heap_string(value) : NULL;
}

const char *markup_required(struct value element, const char *name, struct diag *diag)
{
    const char *value = markup_attribute(element, name);

    if (value && !text_is_blank(text_of(value)))
        return value;

    markup_error(diag, element, "<%s> needs a value for '%s'", name_in_message(element), name);
    return "";
}

int markup_choice(struct value element, const char *name, const char *choices, int otherwise,
                  struct diag *diag)
{
    struct text value = node_attribute_text(element, name);
    int index = value.data ? index_in(choices, text_trim(value)) : otherwise;

    if (!value.data || index >= 0)
        return index;

    markup_error(diag, element, "'%s' is '%.*s'%s", name, TEXT_ARG(value), expectation(choices));
    return otherwise;
}

bool markup_flag(struct value element, const char *name, struct diag *diag)
{
    return markup_choice(element, name, "false true 0 1", 0, diag) % 2;
}

unsigned long markup_number(struct value element, struct text digits, unsigned long least,
                            unsigned long most, struct diag *diag)
{
    struct text rest = text_trim(digits);
    uint64_t number;

    if (text_take_number(&rest, &number) && !rest.length && number >= least && number <= most)
        return number;

    markup_error(diag, element, "'%.*s' is no whole number from %lu to %lu", TEXT_ARG(digits),
                 least, most);
    return least;
}

/* How many blanks both start with. */
static size_t common_indent(struct text left, struct text right)
{
    size_t length = 0;

    while (length < left.length && length < right.length && char_is_space(left.data[length]) &&
           left.data[length] == right.data[length])
        length++;
    return length;
}

struct text markup_block(struct text content)
{
    struct buffer out = HEAP_BUFFER;
    struct text indent = {0};
    struct text body = content;
    struct text line;

    if (!text_next_line(&body, &line) || !text_is_blank(line) || line.length == content.length)
        return heap_text(content);

    for (struct text rest = body; text_next_line(&rest, &line);) {
        if (!text_is_blank(line))
            indent = (struct text){line.data, common_indent(indent.data ? indent : line, line)};
    }

    while (text_next_line(&body, &line)) {
        if (text_end(line) == text_end(content) && text_is_blank(line))
            break;
        buffer_add(&out, text_after(line, common_indent(indent, line)));
        buffer_add_char(&out, '\n');
    }
    return buffer_text(&out);
}
