#include "cli/support/help.h"

#include "check/reference/reference.h"
#include "cli/support/common_flags.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 22 };

static void print_entry(const char *name, const char *value, const char *help) {
    int used = printf("  %s%s%s", name, value != NULL ? " " : "", value != NULL ? value : "");
    if (used > HELP_COLUMN - 2) {
        printf("\n");
        used = 0;
    }
    while (*help != '\0') {
        const int length = (int)strcspn(help, "\n");
        printf("%*s%.*s\n", HELP_COLUMN - used, "", length, help);
        help += length + (help[length] == '\n');
        used = 0;
    }
}

static void print_games(void) {
    printf("\nGames:\n");
    for (size_t i = 0; i < HR_GAME_COUNT; i++) {
        print_entry(hr_games[i].name, NULL, hr_games[i].summary);
    }
}

void print_program_help(const command *const *commands, size_t count) {
    printf("Usage: handrank COMMAND [FLAGS] [ARGUMENTS]\n\n"
           "Ranks, compares and checks poker hands. In the default game, high, A-2-3-4-5 is a\n"
           "straight; with --game contest (UVa 10315) it is not.\n\nCommands:\n");
    for (size_t i = 0; i < count; i++) {
        print_entry(commands[i]->name, NULL, commands[i]->summary);
    }
    print_games();
    printf(
        "\n'handrank COMMAND --help' lists a command's flags. 'handrank --version' shows the\n"
        "version, a hash of the look-up tables, and the kernels that this processor can run.\n"
        "Exit status: 0 success, 1 bad data or a mismatch, 2 bad usage, 3 input/output failure.\n");
}

void print_command_help(const command *of) {
    printf("Usage: handrank %s [FLAGS]%s%s\n\n%s\n\nFlags:\n", of->name,
           of->operands != NULL ? " " : "", of->operands != NULL ? of->operands : "", of->about);
    for (size_t i = 0; i < MAX_FLAGS && of->flags[i] != NULL; i++) {
        print_entry(of->flags[i]->name, of->flags[i]->value, of->flags[i]->help);
    }
    print_entry("--help", NULL, "show this text");
    if (has_flag(of, &game_flag)) {
        print_games();
    }
    printf("\nExamples:\n%s\n", of->examples);
}

void print_version(void) {
    printf("handrank %s\ntables: %016" PRIx64 " (XXH3 of %zu bytes)\nkernels:", hr_version(),
           hr_table_fingerprint(), hr_tables_bytes);
    for (size_t i = 0; kernel_or_reference_at(i) != NULL; i++) {
        printf(" %s", kernel_or_reference_at(i)->name);
    }
    printf("\n");
}
