#include "check/os/orphans.h"

#include <dirent.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* 0 if the process is gone. */
static pid_t parent_of(pid_t process) {
    char path[48];
    (void)snprintf(path, sizeof path, "/proc/%ld/stat", (long)process);
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return 0;
    }
    char fields[256];
    fields[fread(fields, 1, sizeof fields - 1, file)] = '\0';
    (void)fclose(file);
    /* "PID (NAME) STATE PARENT ...", where the name may hold anything. */
    const char *name_end = strrchr(fields, ')');
    const size_t gap = strlen(") S ");
    return name_end != NULL && strlen(name_end) > gap ? (pid_t)strtol(name_end + gap, NULL, 10) : 0;
}

/* False if there were none. */
static bool kill_own_children(void) {
    DIR *processes = opendir("/proc");
    if (processes == NULL) {
        return false;
    }
    bool killed = false;
    for (const struct dirent *entry = readdir(processes); entry; entry = readdir(processes)) {
        const pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        if (process > 0 && parent_of(process) == getpid() && kill(process, SIGKILL) == 0) {
            waitpid(process, NULL, 0);
            killed = true;
        }
    }
    closedir(processes);
    return killed;
}

void adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void kill_orphans(void) {
    pid_t reaped = 0;
    do {
        reaped = waitpid(-1, NULL, WNOHANG);
    } while (reaped > 0 || (reaped == 0 && kill_own_children()));
}
