#include "cli/showdown/showdown.h"

#include "cli/commands.h"
#include "cli/support/common_flags.h"
#include "cli/support/dry_run.h"
#include "cli/support/memory.h"
#include "cli/support/output.h"
#include "cli/support/reading.h"
#include "cli/support/report.h"
#include "cli/support/row_flags.h"

#include <string.h>

static const flag board_flag = {"--board", "CARDS",
                                "the board; makes holdem the default game. Give it again to\n"
                                "run it twice, or for a double board"};
static const flag antes_flag = {"--antes", "N",
                                "chips that go into the main pot and are nobody's stake, such\n"
                                "as a big-blind ante"};
static const flag file_flag = {"--file", "F",
                               "read a showdown from each line of F, or of standard input\n"
                               "for -: the players, then the board, with | between them"};
static const flag showdown_format_flag = {"--format", "text|jsonl", "default: text"};

/* As in a file. The same board again is no second one, as with any other flag. */
static buffer join_boards(const arguments *args) {
    size_t count = args->repeat_count;
    size_t same = 0;
    while (same < count && strcmp(args->repeats[same], args->repeats[0]) == 0) {
        same++;
    }
    count = same == count && count > 1 ? 1 : count;
    buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_format(&text, "%s%s", i > 0 ? " / " : "", args->repeats[i]);
    }
    buffer_add_bytes(&text, "", 1);
    if (text.failed) {
        fail_io("out of memory");
    }
    return text;
}

static int settle_one(const arguments *args, const char *board, const showdown_options *options,
                      written_showdown *written) {
    start_written(written, options->rows.game);
    written->seating.antes = flag_number(args, &antes_flag, 0, UINT64_MAX, 0);
    hr_fault fault;
    hr_status status = read_board(written, board, strlen(board), &fault);
    for (size_t i = 0; status == HR_OK && i < args->operand_count; i++) {
        status = read_player(written, args->operands[i], strlen(args->operands[i]), &fault);
    }
    if (status != HR_OK || check_written(written, &fault) != HR_OK) {
        if (fault.seat == HR_THE_BOARD) {
            report_bad_argument(board_flag.name, board, &fault);
        } else if (fault.seat != 0) {
            report_bad_argument("PLAYER", args->operands[fault.seat - 1], &fault);
        } else {
            report("%s", fault.message);
        }
        return STATUS_BAD_DATA;
    }
    settle_written(written, options->kernel);
    buffer text = {0};
    if (options->as_json) {
        add_showdown_json(&text, written, 0);
    } else {
        add_showdown_report(&text, written);
    }
    write_buffer(&text);
    return STATUS_DONE;
}

static void check_usage(const arguments *args) {
    static const flag *const file_only[] = {&dry_run_flag, &na_flag,         &on_error_flag,
                                            &header_flag,  &every_line_flag, &mixed_flag,
                                            &shard_flag,   &columns_flag,    &delimiter_flag};
    if (flag_given(args, &file_flag)) {
        refuse_together(args, &file_flag, &board_flag);
        if (flag_given(args, &antes_flag)) {
            fail_usage("in a file, each line gives its antes in a field of their own: antes=N");
        }
        if (args->operand_count > 0) {
            fail_usage("--file takes the place of players, such as '%s'",
                       quoted(args->operands[0]).text);
        }
        return;
    }
    if (args->operand_count == 0) {
        fail_usage("name the players, as in 'AsAh KsKh --board 2c7d9hJs3c', or give --file");
    }
    for (size_t i = 0; i < HR_COUNT_OF(file_only); i++) {
        if (flag_given(args, file_only[i])) {
            fail_usage("%s needs --file", file_only[i]->name);
        }
    }
}

static int run(const arguments *args) {
    check_usage(args);
    showdown_options options = {
        .rows = chosen_row_format(args,
                                  flag_given(args, &board_flag) ? HR_GAME_HOLDEM : HR_GAME_HIGH, 0),
        .as_json = flag_choice(args, &showdown_format_flag) == 1,
        .kernel = chosen_kernel(args)};
    options.rows.game_may_change = !flag_given(args, &game_flag);
    const scan_options scan = chosen_scan_options(args);
    const char *path = flag_text(args, &file_flag);
    options.rows.task = TASK_SHOWDOWN;
    if (flag_given(args, &dry_run_flag)) {
        return show_plans(args, (input_paths){&path, 1}, &options.rows);
    }
    note_unused_format(args, &showdown_format_flag);
    open_output(flag_text(args, &output_flag), &path, path != NULL);
    if (path != NULL) {
        return settle_file(path, &options, &scan);
    }
    buffer boards = join_boards(args);
    written_showdown *written = allocate_or_exit(sizeof *written);
    const int status = settle_one(args, boards.bytes, &options, written);
    free(written);
    buffer_free(&boards);
    return status;
}

const command showdown_command = {
    .name = "showdown",
    .summary = "say who wins and why, and pay the pots",
    .operands = "PLAYER...",
    .about =
        "Settles a hand. A player is AsAh, or AsAh=50 with all the chips put in, or fold=20.\n"
        "Chips make a main pot and side pots, and an uncalled bet is returned. An odd chip goes\n"
        "to the high half, then to the earliest seat: list players from the left of the button.\n"
        "Leave a big-blind ante out of its payer's chips, and give it with --antes.",
    .examples = "  handrank showdown --board 2c3d4hKs9d Ah5s KdKc 5d6c\n"
                "  handrank showdown --board 2c3d4hKs9d Ah5s=200 KdKc=150 5d6c=50 fold=20\n"
                "  handrank showdown --game omaha8 --board 4s8c7hQdJc AsAd3d2s KcKd2h3h\n"
                "  echo 'AsAh=50 | KsKh=80 | 2c7d9hJs3c' | handrank showdown --file -",
    .flags = {&game_flag, &board_flag, &antes_flag, &showdown_format_flag, &output_flag, &file_flag,
              &dry_run_flag, &columns_flag, &delimiter_flag, &na_flag, &on_error_flag, &header_flag,
              &every_line_flag, &mixed_flag, &shard_flag, &threads_flag, &kernel_flag},
    .repeatable = &board_flag,
    .run = run,
};
