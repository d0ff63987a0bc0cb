/* A stylesheet, which is also run. */
#include "xslt/xslt.h"
#include "fuzz.h"
#include "xdm/document.h"

void fuzz_one(struct text input)
{
    struct diag diag = {0};
    struct value module =
        document_parse(&(struct xml_source){.text = input, .places = true}, &diag);

    diag_free(&diag);
    if (value_is_empty(module))
        return;

    const struct stylesheet *stylesheet =
        xslt_compile(&(struct xslt_options){.source.node = module});
    struct xslt_settings settings = {xslt_strip(stylesheet, fuzz_document(), false)};
    bool has_template = xslt_has_template(stylesheet, NULL);

    xslt_invoke(xslt_start(stylesheet, &settings),
                &(struct xslt_invocation){has_template ? XSLT_CALL_TEMPLATE : XSLT_APPLY_TEMPLATES},
                &(struct xslt_result){XSLT_SERIALIZED});
}
