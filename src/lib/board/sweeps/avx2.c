/* The sweeps, compiled for AVX2. */
#include "lib/board/sweeps/values.h"

const hr_sweeper hr_avx2_sweeper = SWEEPER;
