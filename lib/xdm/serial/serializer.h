/*
 * The inside of a serializer. Events pass through the stages that the parameters call for: joining
 * text, preparing HTML, indenting, and markup. Each stage is a set of methods on this one struct.
 */
#ifndef XTC_XDM_SERIAL_SERIALIZER_H
#define XTC_XDM_SERIAL_SERIALIZER_H

#include "xdm/serial/writer.h"
#include "xdm/tree.h"

enum element_trait {
    TRAIT_HTML = 1 << 0,
    TRAIT_INLINE = 1 << 1,
    TRAIT_FORMATTED = 1 << 2, /* its white space counts */
    TRAIT_SCRIPT = 1 << 3,    /* nothing in it is escaped */
    TRAIT_EMPTY_IN_4 = 1 << 4,
    TRAIT_VOID_IN_5 = 1 << 5,
    TRAIT_HEAD = 1 << 6,
    TRAIT_META = 1 << 7
};

struct html_element {
    const char *name;
    unsigned traits;
    const char *uri_attributes; /* lists of words, or NULL */
    const char *boolean_attributes;
};

/* An open element. The first level stands for the document. */
struct serial_level {
    const struct name *name;
    const struct scope *scope;
    unsigned traits;
    enum escaping escaping; /* of its text */
};

struct indenter {
    size_t suppressed_depth; /* the number of levels at which indenting stopped, or 0 */
    bool after_start_tag;
    bool after_end_tag;
    bool after_inline;
    struct buffer held_space;
};

struct held_event {
    enum node_kind kind;
    const struct name *target;
    struct text text;
};

struct serializer {
    struct sink sink;
    struct writer writer;
    LIST(struct serial_level) levels;
    bool tag_is_open;
    bool has_element;
    bool has_top_text;        /* other than white space */
    size_t attribute_columns; /* if not 0, attributes go on lines of their own, indented so */

    struct serialization parameters;
    bool is_html5;

    const struct sink_methods *after_joining;
    const struct sink_methods *after_html;
    struct buffer joined_text;
    bool has_meta;
    size_t dropped_depth; /* how deep we are in a meta element that is left out */
    struct indenter indenter;

    LIST(struct held_event) held; /* what has come while the method is unknown */
    struct builder *builder;      /* takes the events for the methods that write items */
};

/* markup.c */
extern const struct sink_methods markup_methods;
void markup_start(struct serializer *serializer);
void markup_end_start_tag(struct serializer *serializer);
void markup_open(struct sink *sink, const struct tag *tag);
void markup_close(struct sink *sink);
void markup_text(struct sink *sink, struct text text);
void markup_raw_text(struct sink *sink, struct text text);
void markup_comment(struct sink *sink, struct text text);
void markup_instruction(struct sink *sink, const struct name *target, struct text data);

/* Whether a name is in a parameter's list. */
bool serializer_lists(const struct serializer *serializer, struct value list,
                      const struct name *name);

/* indent.c */
extern const struct sink_methods xml_indent_methods;
extern const struct sink_methods html_indent_methods;
void xml_indent_finish(struct serializer *serializer);

/* html.c */
extern const struct sink_methods html_methods;
bool uri_is_xhtml(const char *uri);

/* Never NULL. It has no traits unless the method treats the element as HTML. */
const struct html_element *html_element_of(const struct serializer *serializer,
                                           const struct name *name);
/* The traits that matter for indenting. By them SVG and MathML stand in a line of text. */
unsigned html_layout_of(const struct serializer *serializer, const struct name *name);

bool html_lists(const char *words, const struct name *attribute);

/* json.c and adaptive.c */
void json_write(struct serializer *serializer, struct value value);
void adaptive_write(struct serializer *serializer, struct value sequence);

#endif
