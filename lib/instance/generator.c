#include "instance/generator.h"

#include <math.h>

enum {
    WEIGHTED_ATTEMPTS = 20,
    COUNTED_BY_MAKING = 200000
};

const char *const strategy_names[STRATEGY_COUNT] = {"each", "pairwise", "all", "weighted"};

static bool apply_percent(struct generator *generator, struct diag *diag)
{
    const struct combinations *all = combinations_new(generator->grammar, false, diag);
    double count = ceil((double)combinations_count(all) * generator->options.percent / 100);

    if (combinations_count(all) == COUNTLESS || count >= 0x1p63)
        return diag_set(diag, NO_PLACE,
                        "there are too many combinations to take a percentage; give a count");

    generator->options.count = (uint64_t)count;
    return true;
}

struct generator *generator_new(struct grammar *grammar, struct generator_options options,
                                struct diag *diag)
{
    struct generator *generator =
        HEAP_NEW(struct generator, grammar, options, coverage_new(grammar));

    if (options.percent > 0 && !apply_percent(generator, diag))
        return NULL;

    if (options.wants_valid &&
        (options.strategy == STRATEGY_ALL || options.strategy == STRATEGY_PAIRWISE)) {
        generator->combinations =
            combinations_new(grammar, options.strategy == STRATEGY_PAIRWISE, diag);
        if (!generator->combinations)
            return NULL;
    }
    return generator;
}

static bool is_in_shard(const struct generator *generator, uint64_t number)
{
    return !generator->options.shard ||
           (number - 1) % generator->options.shard_count == generator->options.shard - 1;
}

static bool pass_on(void *context, const struct instance *instance)
{
    struct generator *generator = context;

    generator->has_any = true;
    if (is_in_shard(generator, instance->number)) {
        generator->is_refused = generator->take && !generator->take(generator->context, instance);
        generator->valid_count += !instance->fault;
        generator->invalid_count += !!instance->fault;
    }
    return !generator->is_refused && instance->number != generator->options.count;
}

/* How many numbers the strategy has, in all shards. */
static uint64_t numbered_count(const struct generator *generator)
{
    uint64_t wanted = generator->options.count;

    if (!generator->combinations)
        return wanted;

    uint64_t count = combinations_count(generator->combinations);

    return wanted && wanted < count ? wanted : count;
}

static bool make_numbered(const struct generator *generator, uint64_t index, struct draft *draft,
                          struct xsd_fault *complaint)
{
    struct random random = random_stream(generator->grammar->domains.seed, index);
    uint64_t count = generator->options.count;

    if (generator->combinations) {
        combinations_pick(generator->combinations, index, draft);
        return draft_repair(draft, false, complaint);
    }

    /* In the end, a sub-schema without documents gives its share to others. */
    for (unsigned attempt = 0; attempt < 2 * WEIGHTED_ATTEMPTS; attempt++) {
        *draft = (struct draft){draft->grammar};
        if (attempt < WEIGHTED_ATTEMPTS)
            weighted_pick(draft, index, count, &random);
        else
            weighted_pick(draft, random_below(&random, INT32_MAX), INT32_MAX, &random);
        if (draft_repair(draft, false, complaint))
            return true;
    }
    return false;
}

static void run_numbered(struct generator *generator)
{
    const struct generator_options *options = &generator->options;
    uint64_t count = numbered_count(generator);
    struct buffer about = HEAP_BUFFER;
    bool has_failed = false;

    for (uint64_t index = options->shard ? options->shard - 1 : 0;
         index < count && !generator->is_refused;
         index += options->shard ? options->shard_count : 1) {
        struct draft draft = {generator->grammar};
        struct xsd_fault complaint = {0};

        if (make_numbered(generator, index, &draft, &complaint)) {
            about.length = 0;
            coverage_add(generator->coverage, &draft, false, &about);
            pass_on(generator,
                    &(struct instance){index + 1, NULL, buffer_text(&about), draft.document});
        } else {
            grammar_note(generator->grammar, complaint.rule, "a document was left out: %s",
                         complaint.message);
            has_failed = true;
        }
    }
    generator->has_any |= !has_failed;
}

static bool fail_empty(const struct grammar *grammar, struct diag *diag)
{
    if (!grammar->shortfalls.count)
        return diag_set(diag, grammar->root->place, "no valid document can be made");

    struct shortfall last = LIST_LAST(grammar->shortfalls);

    return diag_set(diag, last.place, "no valid document can be made: %s", last.message);
}

bool generator_run(struct generator *generator, instance_taker *take, void *context,
                   struct diag *diag)
{
    struct grammar *grammar = generator->grammar;

    generator->take = take;
    generator->context = context;

    if (generator->options.wants_valid) {
        if (generator->options.strategy == STRATEGY_EACH)
            each_generate(grammar, generator->coverage, pass_on, generator);
        else
            run_numbered(generator);
        if (!generator->has_any)
            return fail_empty(grammar, diag);
    }

    if (generator->options.wants_invalid && !generator->is_refused)
        invalid_generate(grammar, pass_on, generator);
    if (!generator->has_any)
        return diag_set(diag, grammar->root->place, "no document with just one fault can be made");
    return !generator->is_refused;
}

bool generator_count(struct generator *generator, uint64_t *count, struct diag *diag)
{
    struct generator_options *options = &generator->options;
    uint64_t numbered = numbered_count(generator);

    /* Identity constraints may rule out some combinations, which only making them shows. */
    if (!options->wants_valid || options->strategy == STRATEGY_EACH ||
        (generator->grammar->has_identities && numbered <= COUNTED_BY_MAKING)) {
        numbered = 0;
    } else {
        options->wants_valid = false;
        generator->has_any = true;
    }

    if (numbered != COUNTLESS && options->shard)
        numbered =
            numbered / options->shard_count + (numbered % options->shard_count >= options->shard);
    if (!generator_run(generator, NULL, NULL, diag))
        return false;

    *count = numbered == COUNTLESS ? numbered
                                   : numbered + generator->valid_count + generator->invalid_count;
    return true;
}
