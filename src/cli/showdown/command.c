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
                                "the board; makes holdem the default game. Repeat it to\n"
                                "run it twice, or for a double board"};
static const flag antes_flag = {"--antes", "AMOUNT",
                                "dead money for the main pot, which nobody has to call,\n"
                                "such as a big-blind ante"};
static const flag rake_flag = {"--rake", "AMOUNT",
                               "the house's fee, taken from the pots in proportion to\n"
                               "their sizes"};
static const flag odd_chips_flag = {"--odd-chips", "spread|first",
                                    "who gets leftover chips in hi-lo or with several boards.\n"
                                    "spread (default): no tied winner gets a second one from a\n"
                                    "pot until each has one. first: the earliest seats, in each\n"
                                    "half and on each board, as on online sites"};
static const flag ev_flag = {"--ev", NULL,
                             "add each seat's expected payout over the cards to come"};
static const flag file_flag = {"--file", "FILE",
                               "read one showdown from each line of FILE ('-' for standard\n"
                               "input): the players, then the board, separated by |"};
static const flag showdown_format_flag = {"--format", "text|csv|jsonl",
                                          "default: text; csv has a row for each seat"};

/* Joins the boards with "/", as in a file. Identical values count once, as for any other flag. */
static buffer join_boards(const arguments *args) {
    const flag_values *boards = flag_texts(args, &board_flag);
    size_t count = boards->count;
    size_t same = 0;
    while (same < count && strcmp(boards->at[same], boards->at[0]) == 0) {
        same++;
    }
    count = same == count && count > 1 ? 1 : count;
    buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_format(&text, "%s%s", i > 0 ? " / " : "", boards->at[i]);
    }
    buffer_add_bytes(&text, "", 1);
    if (text.failed) {
        fail_out_of_memory();
    }
    return text;
}

static void read_amount_flag(const arguments *args, const flag *which, written_showdown *written,
                             table_amount kind) {
    const char *text = flag_text(args, which);
    hr_fault fault;
    if (text != NULL && read_amount(written, text, (cell){0, strlen(text)},
                                    &written->table_amounts[kind], &fault) != HR_OK) {
        fail_usage("%s: %s", which->name, fault.message);
    }
}

static hr_status read_arguments(const arguments *args, const char *board, const row_format *format,
                                written_showdown *written, hr_fault *fault) {
    start_written(written, format->game);
    written->seating.may_be_preflop = format->may_be_preflop;
    read_amount_flag(args, &antes_flag, written, THE_ANTES);
    read_amount_flag(args, &rake_flag, written, THE_RAKE);
    hr_status status = read_board(written, board, strlen(board), fault);
    for (size_t i = 0; status == HR_OK && i < args->operand_count; i++) {
        status = read_player(written, args->operands[i], strlen(args->operands[i]), fault);
    }
    if (format->game_may_change) {
        guess_preflop_game(written);
    }
    return status == HR_OK ? check_written(written, fault) : status;
}

static int settle_one(const arguments *args, const char *board, const showdown_options *options,
                      written_showdown *written) {
    hr_fault fault;
    if (read_arguments(args, board, &options->rows, written, &fault) != HR_OK ||
        settle_as_asked(written, options, NULL, &fault) != HR_OK) {
        if (fault.seat == HR_THE_BOARD) {
            report_bad_argument(board_flag.name, board, &fault);
        } else if (fault.seat != 0) {
            report_bad_argument("player", args->operands[fault.seat - 1], &fault);
        } else {
            report("%s", fault.message);
        }
        return STATUS_BAD_DATA;
    }
    if (is_paid_too_early(written)) {
        report("note: the board is incomplete, so the pots go to the hands that are best so far; "
               "for expected payouts over the cards to come, add --ev");
    }
    buffer text = {0};
    if (options->format == FORMAT_JSONL) {
        add_showdown_json(&text, written, 0);
    } else if (options->format == FORMAT_CSV) {
        add_showdown_csv_header(&text, options, false);
        add_showdown_csv(&text, options, written, 0);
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
        if (flag_given(args, &antes_flag) || flag_given(args, &rake_flag)) {
            fail_usage("--antes and --rake cannot be used with --file; put them on each line "
                       "instead, as in 'AsAh=50 | KsKh=50 | antes=5 | rake=2 | 2c7d9hJs3c'");
        }
        if (args->operand_count > 0) {
            fail_usage("--file cannot be used with players on the command line, such as '%s'",
                       quoted(args->operands[0]).text);
        }
        return;
    }
    if (args->operand_count == 0) {
        fail_usage("name the players, as in 'AsAh KsKh --board 2c7d9hJs3c', or give --file");
    }
    refuse_flags(args, file_only, HR_COUNT_OF(file_only), "needs --file");
}

static int run(const arguments *args) {
    check_usage(args);
    showdown_options options = {
        .rows = chosen_row_format(args,
                                  flag_given(args, &board_flag) ? HR_GAME_HOLDEM : HR_GAME_HIGH, 0),
        .format = (output_format)flag_choice(args, &showdown_format_flag),
        .odd_chips = (hr_odd_chips)flag_choice(args, &odd_chips_flag),
        .adds_expected = flag_given(args, &ev_flag),
        .kernel = chosen_kernel(args)};
    options.rows.game_may_change = !flag_given(args, &game_flag);
    options.rows.may_be_preflop = options.adds_expected;
    const scan_options scan = chosen_scan_options(args);
    const char *path = flag_text(args, &file_flag);
    options.rows.task = TASK_SHOWDOWN;
    if (flag_given(args, &dry_run_flag)) {
        return show_plans(args, (input_paths){&path, 1}, &options.rows);
    }
    note_unused_format(args, &showdown_format_flag, "text");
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
        "Finds the winners of a hand, and pays the main pot and any side pots. A PLAYER is:\n"
        "\n"
        "  AsAh     the cards shown\n"
        "  AsAh=50  the cards, and the total put in during the hand (decimals are allowed)\n"
        "  fold=20  a player who put in 20 and folded\n"
        "  muck=50  a player who stayed to the end but showed no cards\n"
        "\n"
        "An uncalled bet is returned. A chip that cannot be split goes to the high half of a\n"
        "hi-lo pot, and among tied winners to the earliest seat, so list the players starting\n"
        "from the left of the button. Give a big-blind ante with --antes, and leave it out of\n"
        "its payer's total.",
    .examples = "  handrank showdown --board 2c3d4hKs9d Ah5s KdKc 5d6c\n"
                "  handrank showdown --board 2c3d4hKs9d Ah5s=200 KdKc=150 5d6c=50 fold=20\n"
                "  handrank showdown --game omaha8 --board 4s8c7hQdJc AsAd3d2s KcKd2h3h\n"
                "  handrank showdown --board 2c7d9hJs3c --rake 0.84 AsAd=10.42 KsKd=10.42\n"
                "  handrank showdown --ev --board 2c3d4h Ah5s=150 KdKc=200 5d6c=50\n"
                "  echo 'AsAh=50 | KsKh=80 | 2c7d9hJs3c' | handrank showdown --file -",
    .flags = {&game_flag,      &board_flag,    &antes_flag,           &rake_flag,
              &odd_chips_flag, &ev_flag,       &showdown_format_flag, &output_flag,
              &file_flag,      &dry_run_flag,  &columns_flag,         &delimiter_flag,
              &na_flag,        &on_error_flag, &header_flag,          &every_line_flag,
              &mixed_flag,     &shard_flag,    &threads_flag,         &kernel_flag},
    .repeatable = {&board_flag, &na_flag},
    .run = run,
};
