/* POSIX has no way to adopt orphans, so they are left running. */
#include "check/os/orphans.h"

void adopt_orphans(void) {
}

void kill_orphans(void) {
}
