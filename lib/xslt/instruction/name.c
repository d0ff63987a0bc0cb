/* The computed names of elements and attributes (XSLT 3.0, 11.2 and 11.3). */
#include "base/uri.h"
#include "xslt/instruction/instructions.h"

struct name_codes {
    const char *malformed;
    const char *unbound;
    const char *bad_namespace;
};

/* The operands are the name and, if there is one, the namespace. */
struct computed_name {
    struct expr expr;
    const struct scope *scope;
    bool is_attribute;
    struct known_name *known; /* by the hash of the lexical name; NULL until one is computed */
};

/* An instruction computes few different names, and checking and interning one is costly. */
struct known_name {
    struct text lexical;
    struct text uri;
    const struct name *name;
};

enum {
    KNOWN_NAMES = 64
};

static const struct name_codes codes[] = {
    [false] = {"XTDE0820", "XTDE0830", "XTDE0835"},
    [true] = {"XTDE0850", "XTDE0860", "XTDE0865"},
};

static const struct name *name_in(const struct computed_name *computed, struct text prefix,
                                  struct text uri, struct text local)
{
    if (text_is(uri, URI_XMLNS) || !uri_is_valid(uri))
        error_raise(codes[computed->is_attribute].bad_namespace, "'%.*s' cannot be a namespace",
                    TEXT_ARG(uri));

    if (text_is(uri, URI_XML))
        prefix = TEXT("xml");
    else if (!uri.length || text_is(prefix, "xml") || text_is(prefix, "xmlns"))
        prefix = TEXT("");
    return name_intern(prefix, uri, local);
}

static const struct name *resolve(const struct computed_name *computed, struct text lexical,
                                  struct text uri)
{
    const struct expr *expr = &computed->expr;
    struct text prefix;
    struct text local;

    expr_blame(expr);
    if (!name_split(lexical, &prefix, &local))
        error_raise(codes[computed->is_attribute].malformed, "'%.*s' is not a valid name",
                    TEXT_ARG(lexical));
    if (computed->is_attribute && !uri.length && text_is(lexical, "xmlns"))
        error_raise("XTDE0855", "an attribute cannot be named xmlns; use xsl:namespace");
    if (expr->count > 1)
        return name_in(computed, prefix, uri, local);

    const char *default_uri =
        computed->is_attribute ? NO_NAME : scope_lookup(computed->scope, NO_NAME);
    const struct name *name = NULL;

    if (scope_resolve(computed->scope, lexical, default_uri, &name) != NAME_RESOLVED)
        error_raise(codes[computed->is_attribute].unbound, "the prefix of %.*s is not declared",
                    TEXT_ARG(lexical));
    return name;
}

static struct value name_value(const struct expr *expr, const struct context *context)
{
    struct computed_name *computed = (struct computed_name *)expr;
    struct text lexical = avt_text(expr->operands[0], context);
    struct text uri = avt_text(expr->count > 1 ? expr->operands[1] : NULL, context);

    if (!expr->dependencies)
        return value_qname(resolve(computed, text_trim(lexical), text_trim(uri)));
    if (!computed->known)
        computed->known = HEAP_ARRAY(struct known_name, KNOWN_NAMES);

    struct known_name *known = &computed->known[text_hash(lexical) % KNOWN_NAMES];
    if (!known->name || !text_equal(known->lexical, lexical) || !text_equal(known->uri, uri))
        *known = (struct known_name){lexical, uri,
                                     resolve(computed, text_trim(lexical), text_trim(uri))};
    return value_qname(known->name);
}

static void name_infer(struct expr *expr)
{
    expr->shape = (struct shape){KIND(TYPE_QNAME), EXACTLY_ONE};
}

struct expr *compile_node_name(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {
        "node name", {name_value}, .is_foldable = true, .infer = name_infer};
    struct expr *name = compile_avt(element, "name", compiler);
    struct expr *uri = compile_avt(element, "namespace", compiler);
    struct computed_name *computed = INSTRUCTION(struct computed_name, &class, element, name, uri);

    computed->expr.count = uri ? 2 : 1;
    computed->scope = element->statics->scope;
    computed->is_attribute = element->kind == XSL_ATTRIBUTE;
    return &computed->expr;
}
