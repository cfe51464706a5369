/* Seeded random numbers: SplitMix64 (Steele, Lea and Flood). hr_deal promises the same cards in
 * every release, so nothing here may change its output. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} hr_random;

#define HR_GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15)

static inline uint64_t hr_mix(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

/* One of a seed's many streams. Giving each chunk of work its own keeps results independent of
 * the number of threads. */
static inline hr_random hr_random_stream(uint64_t seed, uint64_t stream) {
    return (hr_random){hr_mix(hr_mix(seed + HR_GOLDEN_RATIO) + stream * HR_GOLDEN_RATIO)};
}

static inline uint64_t hr_random_next(hr_random *random) {
    return hr_mix(random->state += HR_GOLDEN_RATIO);
}

/* Exactly uniform in 0..bound-1, by Lemire's multiply and reject. */
static inline uint32_t hr_random_below(hr_random *random, uint32_t bound) {
    for (;;) {
        const uint64_t product = (hr_random_next(random) >> 32) * bound;
        const uint32_t fraction = (uint32_t)product;
        if (fraction >= bound || fraction >= (0U - bound) % bound) {
            return (uint32_t)(product >> 32);
        }
    }
}
