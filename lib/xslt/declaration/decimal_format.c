/* xsl:decimal-format (XSLT 3.0, 5.4). */
#include "xpath/format/symbols.h"
#include "xslt/declaration/declarations.h"

void decimal_format_declare(struct element *element)
{
    component_declare(element, COMPONENT_DECIMAL_FORMAT, element_declared_name(element), 0,
                      sizeof(struct component));
}

void decimal_format_finish(struct component *component)
{
    struct symbols *symbols = heap_copy(&DEFAULT_SYMBOLS, sizeof(*symbols));
    bool is_unnamed = component->name == xslt_unnamed_mode();

    for (size_t i = 0; i < SYMBOL_COUNT; i++) {
        const struct element *source = component_source(component, symbol_names[i], "XTSE1290");

        if (source)
            symbols->text[i] = element_property(source, symbol_names[i])->text;
    }

    element_blame(component_element(component));
    symbols_check(symbols);
    table_put(&component->package->decimal_formats,
              is_unnamed ? TEXT("") : name_key(component->name), symbols);
}
