/* A schema, of which a few valid and invalid instances are made. */
#include "fuzz.h"
#include "instance/batch.h"
#include "instance/supply.h"

void fuzz_one(struct text input)
{
    struct diag diag = {0};
    struct grammar_options options = {.supply = supply_new()};
    struct generator_options wanted = {STRATEGY_EACH, 8, .wants_valid = true,
                                       .wants_invalid = true};

    fuzz_feed_stdin(input);
    const struct xsd_schema *schema = xsd_schema_read(NULL, &diag);
    struct grammar *grammar = schema ? grammar_build(schema, &options, &diag) : NULL;
    struct generator *generator = grammar ? generator_new(grammar, wanted, &diag) : NULL;

    if (generator)
        batch_write(generator, (struct batch_options){BATCH_READABLE, .grammar = &options}, &diag);
    diag_free(&diag);
}
