/* Orphans are processes that left the shell's group, as those of `timeout` and `setsid` do, and
 * whose parents then died. Only the POSIX reaper needs this. */
#pragma once

/* Makes later orphans the children of this process, where the system allows that. */
void adopt_orphans(void);

/* Kills and reaps every child that is left. */
void kill_orphans(void);
