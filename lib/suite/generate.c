#include "suite/generate.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/uri.h"
#include "suite/emit.h"
#include "suite/reading.h"
#include "xdm/document.h"
#include "xdm/error.h"
#include "xml/resolve.h"

struct generation {
    struct suite suite;
    struct value document;
    struct text stylesheet;
};

static bool parse(struct generation *generation, const char *operand, const char *base,
                  struct diag *diag)
{
    struct input input;

    if (!input_open(&input, operand, diag))
        return false;

    struct xml_source source = {.input = &input, .trusted = true, .places = true};
    const char *path = input.has_path ? input.name : base;

    if (path)
        source.uri = heap_adopt(uri_from_place(path));
    if (path && !path_is_folder(path))
        generation->suite.uri = source.uri;

    generation->document = document_parse(&source, diag);
    input_close(&input);
    return !value_is_empty(generation->document);
}

static void generate(void *argument)
{
    struct generation *generation = argument;
    struct value root = node_first_element(generation->document);

    if (node_is_element(root, URI_XTC, "suite"))
        suite_read_xtc(&generation->suite, root);
    else if (node_is_element(root, URI_XSPEC, "description"))
        suite_read_xspec(&generation->suite, root);
    else
        suite_mistake(root,
                      "%s is not a suite: expected 'suite' in the namespace " NAMESPACE_XTC
                      " or 'description' in " NAMESPACE_XSPEC,
                      name_display(node_name(root)));

    generation->stylesheet = suite_emit(&generation->suite);
}

bool suite_generate(const char *operand, const char *base, struct text *stylesheet,
                    struct diag *diag)
{
    struct generation generation = {0};

    if (!parse(&generation, operand, base, diag))
        return false;

    const struct error *error = error_catch(generate, &generation);
    if (error) {
        struct place place = site_place(&error->site);

        if (!place.file && error->site.source)
            place = (struct place){"<stdin>", error->site.source->line, error->site.source->column};
        return diag_set(diag, place, "%s", error->message);
    }

    *stylesheet = generation.stylesheet;
    return true;
}
