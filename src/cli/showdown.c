#include "cli/showdown.h"

#include "cli/commands.h"
#include "cli/common_flags.h"
#include "cli/output.h"
#include "cli/report.h"

#include <stdio.h>
#include <string.h>

static const flag board_flag = {"--board", "CARDS", "the board; makes holdem the default game"};
static const flag showdown_format_flag = {"--format", "text|jsonl", "default: text"};

void suggest_showdown_flag(const hr_table *table, hr_error *error) {
    const hr_player *hand = first_shown_hand(table);
    if (error->status != HR_ERROR_COUNT || hand == NULL || error->player == 0 ||
        hand != &table->players[error->player - 1]) {
        return;
    }
    hr_text message = {error->message, sizeof error->message, strlen(error->message)};
    if (table->board_count == 0 &&
        hr_sizes_allow(hr_games[HR_GAME_HOLDEM].with_board, hand->card_count)) {
        hr_text_add(&message, "; give the board with --board, or in a file after a last '|'");
    } else if (table->board_count > 0 &&
               hr_sizes_allow(hr_games[HR_GAME_OMAHA].with_board, hand->card_count)) {
        hr_text_add(&message, "; try --game omaha");
    }
}

static int report_bad_table(const arguments *args, const hr_error *error) {
    const char *board = flag_text(args, &board_flag);
    if (error->player > 0) {
        report_bad_argument("PLAYER", args->operands[error->player - 1], error);
    } else if (board != NULL && strncmp(error->message, "the board", strlen("the board")) == 0) {
        report_bad_argument(board_flag.name, board, error);
    } else {
        report("%s", error->message);
    }
    return STATUS_BAD_DATA;
}

static hr_status settle_arguments(const arguments *args, const hr_kernel *kernel,
                                  written_table *written, hr_error *error) {
    const char *board = flag_given(args, &board_flag) ? flag_text(args, &board_flag) : "";
    hr_status status = read_board(written, board, strlen(board), error);
    for (size_t i = 0; status == HR_OK && i < args->operand_count; i++) {
        status = read_player(written, args->operands[i], strlen(args->operands[i]), error);
    }
    size_t offset = 0;
    if (status == HR_OK && (status = settle_written(written, kernel, &offset, error)) != HR_OK) {
        const char *text = error->player > 0 ? args->operands[error->player - 1] : board;
        error->column = hr_count_characters(text, offset) + 1;
    }
    return status;
}

static int run(const arguments *args) {
    if (args->operand_count == 0) {
        fail_usage("name the players, as in 'AsAh KsKh --board 2c7d9hJs3c', or give --file");
    }
    const bool as_json = flag_choice(args, &showdown_format_flag) == 1;
    const hr_kernel *kernel = chosen_kernel(args);
    written_table written;
    start_written(&written,
                  chosen_game(args, flag_given(args, &board_flag) ? HR_GAME_HOLDEM : HR_GAME_HIGH));
    open_output(flag_text(args, &output_flag), NULL, 0);
    hr_error error;
    if (settle_arguments(args, kernel, &written, &error) != HR_OK) {
        suggest_showdown_flag(&written.table, &error);
        return report_bad_table(args, &error);
    }
    static char bytes[SHOWDOWN_TEXT_SIZE];
    hr_text text = hr_text_in(bytes, sizeof bytes);
    if (as_json) {
        add_showdown_json(&text, &written, 0);
    } else {
        add_showdown_report(&text, &written);
    }
    write_output(text.bytes, text.length);
    return STATUS_DONE;
}

const command showdown_command = {
    .name = "showdown",
    .summary = "say who wins and why, and pay the pots",
    .operands = "PLAYER...",
    .about =
        "Settles a hand. A player is AsAh, or AsAh=50 with all the chips put in, or fold=20.\n"
        "Chips make a main pot and side pots, and an uncalled bet is returned. An odd chip goes\n"
        "to the high half, then to the earliest seat: list players from the left of the button.",
    .examples = "  handrank showdown --board 2c3d4hKs9d Ah5s KdKc 5d6c\n"
                "  handrank showdown --board 2c3d4hKs9d Ah5s=200 KdKc=150 5d6c=50 fold=20\n"
                "  handrank showdown --game omaha8 --board 4s8c7hQdJc AsAd3d2s KcKd2h3h",
    .flags = {&game_flag, &board_flag, &showdown_format_flag, &output_flag, &threads_flag,
              &kernel_flag},
    .run = run,
};
