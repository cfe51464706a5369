/* An evaluator that says "Tie." to so many lines, and then misbehaves. cmd has few such tools.
 *
 * Usage: misfit LINES crash|hang|exit|rubbish|flood|litter */
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        return EXIT_FAILURE;
    }
    char line[1024];
    for (long left = strtol(argv[1], NULL, 10); left > 0 && fgets(line, sizeof line, stdin);
         left--) {
        puts("Tie.");
    }
    (void)fflush(stdout);
    const char *fault = argv[2];
    if (strcmp(fault, "crash") == 0) {
        RaiseException(STATUS_ACCESS_VIOLATION, 0, 0, NULL);
    } else if (strcmp(fault, "hang") == 0) {
        (void)fputs("hanging\n", stderr);
        (void)fflush(stderr);
        Sleep(INFINITE);
    } else if (strcmp(fault, "rubbish") == 0) {
        puts("Oops");
    } else if (strcmp(fault, "litter") == 0) { /* leaves a process that holds its pipes open */
        return _spawnl(_P_NOWAIT, argv[0], "misfit", "0", "hang", NULL) == -1;
    }
    while (strcmp(fault, "flood") == 0 && puts("Tie.") >= 0) {
    }
    return EXIT_SUCCESS;
}
