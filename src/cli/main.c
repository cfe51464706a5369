#include "check/against/library.h"
#include "check/os/child.h"
#include "cli/commands.h"
#include "cli/os/process.h"
#include "cli/support/help.h"
#include "cli/support/output.h"
#include "cli/support/report.h"
#include "cli/support/signals.h"

#include <string.h>

static const command *const commands[] = {
    &annotate_command, &compare_command, &rank_command,  &deal_command,   &showdown_command,
    &history_command,  &equity_command,  &range_command, &verify_command, &judge_command,
};
static const size_t command_count = sizeof commands / sizeof commands[0];

static const command *find_command(const char *name) {
    for (size_t i = 0; i < command_count; i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return commands[i];
        }
    }
    fail_usage("unknown command '%s'", quoted(name).text);
}

int main(int argc, char **argv) {
    os_run_if_child(answer_library_calls);
    argv = os_start_program(&argc, argv);
    install_signal_handlers();
    if (argc < 2) {
        fail_usage("a command is needed, as in 'handrank compare FILE'");
    }
    const char *first = argv[1];
    if (strcmp(first, "help") == 0 && argc > 2) {
        print_command_help(find_command(argv[2]));
    } else if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 ||
               strcmp(first, "help") == 0) {
        print_program_help(commands, command_count);
    } else if (strcmp(first, "--version") == 0) {
        print_version();
    } else {
        const command *chosen = find_command(first);
        report_as_command(chosen->name);
        const arguments args = parse_arguments(chosen, argc - 2, (const char **)argv + 2);
        if (!args.asks_for_help) {
            return finish_output(chosen->run(&args));
        }
        print_command_help(chosen);
    }
    return finish_output(STATUS_DONE);
}
