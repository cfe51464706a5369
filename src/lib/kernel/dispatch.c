/* The run-time choice of kernel. Compiled for the baseline processor. */
#include "lib/kernel/kernel.h"

#include <handrank/eval.h>

static const hr_kernel scalar_kernel = {"scalar", &hr_scalar_ranker, &hr_scalar_decoder};

const hr_kernel *hr_kernel_at(size_t index) {
#ifdef HR_HAVE_AVX2
    /* These also check that the operating system saves the wide registers. */
    __builtin_cpu_init();
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                          __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    const bool has_avx512 =
        has_avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2");
    if (has_avx512 && index-- == 0) {
        return &hr_avx512_kernel;
    }
    if (has_avx2 && index-- == 0) {
        return &hr_avx2_kernel;
    }
#endif
#ifdef HR_HAVE_NEON
    if (index-- == 0) {
        return &hr_neon_kernel;
    }
#endif
    return index == 0 ? &scalar_kernel : NULL;
}

const char *hr_kernel_name(void) {
    return hr_fastest_kernel()->name;
}
