/* The sweeps for any processor, in whatever vectors its baseline has. */
#include "lib/board/sweeps/values.h"

const hr_sweeper hr_portable_sweeper = SWEEPER;
