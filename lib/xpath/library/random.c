/* fn:random-number-generator, on the SplitMix64 sequence. */
#include "xdm/map.h"
#include "xpath/library/dates.h"
#include "xpath/library/tables.h"

struct random_function {
    struct function function;
    uint64_t state;
};

static uint64_t random_next(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;

    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static struct value generator_new(uint64_t state);

static struct value call_next(const struct function *function, const struct value *arguments UNUSED,
                              const struct context *context UNUSED)
{
    return generator_new(((const struct random_function *)function)->state);
}

static struct value call_permute(const struct function *function, const struct value *arguments,
                                 const struct context *context UNUSED)
{
    uint64_t state = ((const struct random_function *)function)->state;
    struct value *items = sequence_copy(arguments[0]);
    size_t count = value_count(arguments[0]);

    for (size_t left = count; left > 1; left--) {
        size_t chosen = random_next(&state) % left;
        struct value item = items[chosen];

        items[chosen] = items[left - 1];
        items[left - 1] = item;
    }
    return sequence_of(items, count);
}

static struct value with_function(struct value map, struct text key, struct function function,
                                  uint64_t state)
{
    return map_put(map, value_string(key),
                   value_function(&HEAP_NEW(struct random_function, function, state)->function));
}

static struct value generator_new(uint64_t state)
{
    struct function next = {
        .signature = SEQUENCE_TYPE("function() as map(xs:string, item())")->item.signature,
        .call = call_next,
    };
    struct function permute = {
        .signature = SEQUENCE_TYPE("function(item()*) as item()*")->item.signature,
        .call = call_permute,
    };
    uint64_t bits = random_next(&state);
    struct value number = value_double((double)(bits >> 11) * 0x1p-53);
    struct value map = map_put(map_empty(), value_string(TEXT("number")), number);

    map = with_function(map, TEXT("next"), next, state);
    return with_function(map, TEXT("permute"), permute, bits);
}

static struct value fn_random_number_generator(const struct value *arguments,
                                               struct builtin_call *call,
                                               const struct context *context)
{
    bool has_seed = call->expr.count && !value_is_empty(arguments[0]);

    return generator_new(text_hash(atomic_text(has_seed ? arguments[0] : run_now(context->run))));
}

const struct builtin random_functions[] = {
    {"fn:random-number-generator([xs:anyAtomicType?]) as map(xs:string, item())",
     fn_random_number_generator, USES_RUN},
    {NULL},
};
