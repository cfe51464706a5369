/* The run-time choice of kernel. Compiled for the baseline processor. */
#include "lib/kernel/kernel.h"

#include "lib/board/sweeper.h"
#include "lib/equity/loops/loops.h"

#include <handrank/eval.h>

static const hr_kernel scalar_kernel = {"scalar", &hr_scalar_ranker, &hr_scalar_decoder};

/* A processor that runs one of these runs all that follow it. */
static const hr_kernel *const kernels[] = {
#ifdef HR_HAVE_AVX512
    &hr_avx512_kernel,
#endif
#ifdef HR_HAVE_AVX2
    &hr_avx2_kernel,
#endif
#ifdef HR_HAVE_NEON
    &hr_neon_kernel,
#endif
#ifdef HR_HAVE_SIMD128
    &hr_simd128_kernel,
#endif
    &scalar_kernel};

static size_t count_usable_kernels(void) {
#ifdef HR_HAVE_AVX2
    /* These also check that the operating system saves the wide registers. */
    __builtin_cpu_init();
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                          __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    const bool has_avx512 =
        has_avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
        __builtin_cpu_supports("avx512vbmi2");
    const size_t supported = 1U + has_avx2 + has_avx512; /* a build may leave avx512 out */
    return supported < HR_COUNT_OF(kernels) ? supported : HR_COUNT_OF(kernels);
#else
    return HR_COUNT_OF(kernels);
#endif
}

const hr_kernel *_Atomic hr_known_fastest;

const hr_kernel *hr_kernel_at(size_t index) {
    const hr_kernel *fastest = atomic_load_explicit(&hr_known_fastest, memory_order_relaxed);
    if (fastest == NULL) { /* threads that race for the first call all store the same */
        fastest = kernels[HR_COUNT_OF(kernels) - count_usable_kernels()];
        atomic_store_explicit(&hr_known_fastest, fastest, memory_order_relaxed);
    }
    for (size_t i = 0; i < HR_COUNT_OF(kernels); i++) {
        if (kernels[i] == fastest && index < HR_COUNT_OF(kernels) - i) {
            return kernels[i + index];
        }
    }
    return NULL;
}

const char *hr_kernel_name(void) {
    return hr_fastest_kernel()->name;
}

/* The sweeps and equity's loops have a form for AVX2, which AVX-512 uses too, and a portable one.
 */
#ifdef HR_HAVE_AVX2
#define CHOOSE_FOR(kernel, avx2, portable)                                                         \
    ((kernel) == &hr_avx2_kernel || (kernel) == kernels[0] ? &(avx2) : &(portable))
#else
#define CHOOSE_FOR(kernel, avx2, portable) ((void)(kernel), &(portable))
#endif

const hr_sweeper *hr_sweeper_of(const hr_kernel *kernel) {
    return CHOOSE_FOR(kernel, hr_avx2_sweeper, hr_portable_sweeper);
}

const hr_equity_loops *hr_loops_of(const hr_kernel *kernel) {
    return CHOOSE_FOR(kernel, hr_avx2_loops, hr_portable_loops);
}
