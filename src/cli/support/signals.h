/* How the program ends on a signal: with one line, and no unfinished file. */
#pragma once

void install_signal_handlers(void);

/* Names the mapped file, for the message if it is truncated while mapped. NULL when there is none.
 */
void watch_mapped_file(const char *path);

/* One more thing to do before dying, such as ending a child. It runs in the handler. */
void on_fatal_signal(void (*clean_up)(void));
