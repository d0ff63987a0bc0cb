/* Reproducible pseudo-random numbers (SplitMix64), the same on every machine. */
#ifndef XTC_INSTANCE_RANDOM_H
#define XTC_INSTANCE_RANDOM_H

#include <stdint.h>

struct random {
    uint64_t state;
};

static inline uint64_t random_next(struct random *random)
{
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;

    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* The numbered one of the independent streams that a seed has. */
static inline struct random random_stream(uint64_t seed, uint64_t number)
{
    struct random random = {seed};

    random.state = random_next(&random) ^ number;
    random.state = random_next(&random);
    return random;
}

/* From 0 to `limit` - 1. */
static inline uint32_t random_below(struct random *random, uint32_t limit)
{
    return (uint32_t)((random_next(random) >> 32) * limit >> 32);
}

/* From 0 up to, but not including, 1. */
static inline double random_fraction(struct random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

#endif
