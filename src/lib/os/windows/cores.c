#include "lib/os/threads.h"

#include <stdbool.h>
#include <windows.h>

unsigned hr_usable_cores(void) {
    DWORD_PTR own = 0;
    DWORD_PTR all = 0;
    const bool is_confined = GetProcessAffinityMask(GetCurrentProcess(), &own, &all) && own != all;
    /* A mask covers only one group of 64 processors. */
    return hr_clamp_cores(is_confined ? __builtin_popcountll(own)
                                      : (long)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}
