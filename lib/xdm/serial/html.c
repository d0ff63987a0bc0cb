/* What HTML says of its elements, and the stage that adds the meta element and drops prefixes. */
#include "xdm/serial/serializer.h"

#include <stdlib.h>
#include <strings.h>

enum {
    BLOCK = TRAIT_HTML,
    INLINE = TRAIT_HTML | TRAIT_INLINE,
    FORMATTED = TRAIT_HTML | TRAIT_FORMATTED,
    SCRIPT = TRAIT_HTML | TRAIT_SCRIPT,
    EMPTY_IN_4 = TRAIT_HTML | TRAIT_EMPTY_IN_4,
    VOID_IN_5 = TRAIT_HTML | TRAIT_VOID_IN_5,
    EMPTY = EMPTY_IN_4 | VOID_IN_5,
    HEAD = TRAIT_HTML | TRAIT_HEAD,
    META = TRAIT_HTML | TRAIT_META
};

enum {
    CACHED_ELEMENTS = 256
};

/* In alphabetical order. Any other element is a block with no special attributes. */
static const struct html_element elements[] = {
    {"a", INLINE, "href name"},
    {"abbr", INLINE},
    {"acronym", INLINE},
    {"applet", INLINE, "codebase"},
    {"area", INLINE | EMPTY, "href", "nohref"},
    {"audio", INLINE, "src", "autoplay controls loop muted"},
    {"b", INLINE},
    {"base", EMPTY, "href"},
    {"basefont", INLINE | EMPTY_IN_4},
    {"bdi", INLINE},
    {"bdo", INLINE},
    {"big", INLINE},
    {"blockquote", BLOCK, "cite"},
    {"body", BLOCK, "background"},
    {"br", INLINE | EMPTY},
    {"button", INLINE, "datasrc formaction", "autofocus disabled formnovalidate"},
    {"canvas", INLINE},
    {"cite", INLINE},
    {"code", INLINE},
    {"col", EMPTY},
    {"command", BLOCK, "icon"},
    {"data", INLINE},
    {"datalist", INLINE},
    {"del", INLINE, "cite"},
    {"details", BLOCK, NULL, "open"},
    {"dfn", INLINE},
    {"dialog", BLOCK, NULL, "open"},
    {"dir", BLOCK, NULL, "compact"},
    {"div", BLOCK, "datasrc"},
    {"dl", BLOCK, NULL, "compact"},
    {"em", INLINE},
    {"embed", INLINE | EMPTY, "src"},
    {"fieldset", BLOCK, NULL, "disabled"},
    {"font", INLINE},
    {"form", BLOCK, "action", "novalidate"},
    {"frame", EMPTY_IN_4, "longdesc src", "noresize"},
    {"head", HEAD, "profile"},
    {"hr", EMPTY, NULL, "noshade"},
    {"html", BLOCK, "manifest"},
    {"i", INLINE},
    {"iframe", INLINE, "longdesc src", "seamless"},
    {"img", INLINE | EMPTY, "longdesc src usemap", "ismap"},
    {"input", INLINE | EMPTY, "datasrc formaction src usemap",
     "autofocus checked disabled formnovalidate ismap multiple readonly required"},
    {"ins", INLINE, "cite"},
    {"isindex", EMPTY_IN_4},
    {"kbd", INLINE},
    {"keygen", VOID_IN_5, NULL, "autofocus disabled"},
    {"label", INLINE},
    {"link", EMPTY, "href"},
    {"map", INLINE},
    {"mark", INLINE},
    {"math", INLINE},
    {"menu", BLOCK, NULL, "compact"},
    {"meta", EMPTY | META},
    {"meter", INLINE},
    {"noscript", INLINE},
    {"object", INLINE, "archive classid codebase data datasrc usemap", "declare typemustmatch"},
    {"ol", BLOCK, NULL, "compact reversed"},
    {"optgroup", BLOCK, NULL, "disabled"},
    {"option", BLOCK, NULL, "disabled selected"},
    {"output", INLINE},
    {"param", EMPTY},
    {"picture", INLINE},
    {"pre", FORMATTED},
    {"progress", INLINE},
    {"q", INLINE, "cite"},
    {"ruby", INLINE},
    {"s", INLINE},
    {"samp", INLINE},
    {"script", INLINE | FORMATTED | SCRIPT, "for src", "async defer"},
    {"select", INLINE, "datasrc", "autofocus disabled multiple required"},
    {"small", INLINE},
    {"source", VOID_IN_5, "src"},
    {"span", INLINE, "datasrc"},
    {"strike", INLINE},
    {"strong", INLINE},
    {"style", FORMATTED | SCRIPT, NULL, "scoped"},
    {"sub", INLINE},
    {"sup", INLINE},
    {"svg", INLINE},
    {"table", BLOCK, "datasrc"},
    {"td", BLOCK, NULL, "nowrap"},
    {"template", INLINE},
    {"textarea", INLINE | FORMATTED, "datasrc", "autofocus disabled readonly required"},
    {"th", BLOCK, NULL, "nowrap"},
    {"time", INLINE},
    {"title", FORMATTED},
    {"track", VOID_IN_5, "src", "default"},
    {"tt", INLINE},
    {"u", INLINE},
    {"ul", BLOCK, NULL, "compact"},
    {"var", INLINE},
    {"video", INLINE, "poster src", "autoplay controls loop muted"},
    {"wbr", INLINE | VOID_IN_5},
    {"xmp", FORMATTED},
};

bool uri_is_xhtml(const char *uri)
{
    return uri == NAME(NO_NAME, "http://www.w3.org/1999/xhtml", "html")->uri;
}

/* Whether HTML5 wants the namespace to be the default one where it is used. */
static bool uri_is_native(const char *uri)
{
    return uri_is_xhtml(uri) || uri == NAME(NO_NAME, "http://www.w3.org/2000/svg", "svg")->uri ||
           uri == NAME(NO_NAME, "http://www.w3.org/1998/Math/MathML", "math")->uri;
}

static int compare_with_element(const void *name, const void *element)
{
    return strcasecmp(name, ((const struct html_element *)element)->name);
}

static const struct html_element *look_up(const struct name *name)
{
    static const struct html_element block = {NULL, BLOCK};
    static struct cached_element {
        const char *local;
        const struct html_element *element;
    } cache[CACHED_ELEMENTS];

    struct cached_element *cached = &cache[name->id % CACHED_ELEMENTS];
    if (cached->local != name->local) {
        cached->local = name->local;
        cached->element = bsearch(name->local, elements, COUNT_OF(elements), sizeof(*elements),
                                  compare_with_element);
    }
    return cached->element ? cached->element : &block;
}

const struct html_element *html_element_of(const struct serializer *serializer,
                                           const struct name *name)
{
    static const struct html_element foreign = {0};
    bool is_html = serializer->parameters.method == METHOD_HTML;

    if (name->uri == NO_NAME)
        return is_html || serializer->is_html5 ? look_up(name) : &foreign;
    return uri_is_xhtml(name->uri) && (!is_html || serializer->is_html5) ? look_up(name) : &foreign;
}

unsigned html_layout_of(const struct serializer *serializer, const struct name *name)
{
    unsigned traits = html_element_of(serializer, name)->traits;

    if (!traits && (name->uri == NO_NAME || uri_is_native(name->uri)))
        return look_up(name)->traits & (TRAIT_INLINE | TRAIT_FORMATTED);
    return traits;
}

bool html_lists(const char *words, const struct name *attribute)
{
    struct text name = attribute->lexical;
    struct text word;

    for (struct text rest = text_of(words ? words : ""); text_next_word(&rest, &word);) {
        if (word.length == name.length && strncasecmp(word.data, name.data, name.length) == 0)
            return true;
    }
    return false;
}

static bool is_attribute_prefix(const struct tag *tag, const char *prefix)
{
    for (size_t i = 0; i < tag->attribute_count; i++) {
        if (tag->attributes[i].name->prefix == prefix)
            return true;
    }
    return false;
}

static void normalize_prefixes(struct tag *tag)
{
    const struct scope *scope = tag->scope;

    for (uint32_t i = 0; i < scope->count; i++) {
        const char *prefix = scope->bindings[i].prefix;
        bool is_used =
            prefix == NO_NAME ? tag->name->prefix == NO_NAME : is_attribute_prefix(tag, prefix);

        if (!is_used && uri_is_native(scope->bindings[i].uri))
            tag->scope = scope_bind(tag->scope, prefix, NO_NAME);
    }

    if (tag->name->prefix != NO_NAME && uri_is_native(tag->name->uri)) {
        tag->name = tag->name->expanded;
        tag->scope = scope_bind(tag->scope, NO_NAME, tag->name->uri);
    }
}

static bool declares_encoding(const struct tag *meta)
{
    for (size_t i = 0; i < meta->attribute_count; i++) {
        const struct attribute *attribute = &meta->attributes[i];

        if (html_lists("charset", attribute->name) ||
            (html_lists("http-equiv", attribute->name) &&
             strcasecmp(heap_string(text_trim(attribute->value)), "content-type") == 0))
            return true;
    }
    return false;
}

static void add_meta(struct serializer *serializer, const struct tag *head)
{
    const struct serialization *parameters = &serializer->parameters;
    const char *type =
        heap_printf("%s; charset=%s", parameters->media_type ? parameters->media_type : "text/html",
                    parameters->encoding);
    struct attribute attributes[] = {{LOCAL_NAME("http-equiv"), TEXT("Content-Type")},
                                     {LOCAL_NAME("content"), text_of(type)}};
    struct tag meta = {name_of(head->name->prefix, head->name->uri, "meta"), head->scope,
                       attributes, COUNT_OF(attributes)};

    serializer->has_meta = true;
    serializer->after_html->open(&serializer->sink, &meta);
    serializer->after_html->close(&serializer->sink);
}

static void open_element(struct sink *sink, const struct tag *original)
{
    struct serializer *serializer = (struct serializer *)sink;
    struct tag tag = *original;
    unsigned traits = serializer->parameters.include_content_type == CHOICE_NO
                          ? 0
                          : html_element_of(serializer, tag.name)->traits;

    if (serializer->dropped_depth ||
        (traits & TRAIT_META && LIST_LAST(serializer->levels).traits & TRAIT_HEAD &&
         declares_encoding(&tag))) {
        serializer->dropped_depth++;
        return;
    }

    if (serializer->is_html5)
        normalize_prefixes(&tag);
    serializer->after_html->open(sink, &tag);
    if (traits & TRAIT_HEAD && !serializer->has_meta)
        add_meta(serializer, &tag);
}

static void close_element(struct sink *sink)
{
    struct serializer *serializer = (struct serializer *)sink;

    if (serializer->dropped_depth)
        serializer->dropped_depth--;
    else
        serializer->after_html->close(sink);
}

/* The next stage, or NULL inside an element that is left out. */
static const struct sink_methods *next_stage(const struct sink *sink)
{
    const struct serializer *serializer = (const struct serializer *)sink;

    return serializer->dropped_depth ? NULL : serializer->after_html;
}

static void add_text(struct sink *sink, struct text text)
{
    if (next_stage(sink))
        next_stage(sink)->text(sink, text);
}

static void add_raw_text(struct sink *sink, struct text text)
{
    if (next_stage(sink))
        next_stage(sink)->raw_text(sink, text);
}

static void add_comment(struct sink *sink, struct text text)
{
    if (next_stage(sink))
        next_stage(sink)->comment(sink, text);
}

static void add_instruction(struct sink *sink, const struct name *target, struct text data)
{
    if (next_stage(sink))
        next_stage(sink)->instruction(sink, target, data);
}

const struct sink_methods html_methods = {open_element, close_element, add_text,
                                          add_raw_text, add_comment,   add_instruction};
