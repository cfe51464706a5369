#include "cli/equity/range_input.h"

#include "cli/support/memory.h"
#include "cli/support/output.h"
#include "cli/support/report.h"
#include "lib/core/cards.h"
#include "lib/equity/spot.h"
#include "lib/text/tokenizer.h"
#include "rows/read/range_file.h"

#include <stdlib.h>
#include <string.h>

const flag partial_board_flag = {"--board", "CARDS", "the board cards dealt so far, up to five"};
const flag dead_flag = {"--dead", "CARDS", "cards that cannot be dealt, such as folded ones"};

/* Reads a flag's cards, adds them to `*dealt`, and returns their number. */
static size_t take_flag_cards(const arguments *args, const flag *which, hr_game game,
                              hr_card *cards, size_t capacity, uint64_t *dealt) {
    const char *text = flag_given(args, which) ? flag_text(args, which) : "";
    hr_spelled_card places[HR_DECK];
    size_t count = 0;
    hr_fault fault;
    hr_status status =
        hr_read_spelled_cards(game, text, strlen(text), cards, places, capacity, &count, &fault);
    for (size_t i = 0; status == HR_OK && i < count; i++) {
        status = hr_take_card(hr_rules_of(game), cards[i], dealt, &fault);
        fault.offset = places[i].start;
    }
    if (status != HR_OK) {
        report_bad_argument(which->name, text, &fault);
        exit(finish_output(STATUS_BAD_DATA));
    }
    return count;
}

cards_out read_cards_out(const arguments *args, hr_game game) {
    cards_out out = {0};
    out.board_count =
        take_flag_cards(args, &partial_board_flag, game, out.board, HR_MAX_BOARD, &out.all);
    out.dead_count = take_flag_cards(args, &dead_flag, game, out.dead, HR_DECK, &out.all);
    return out;
}

void report_remark(void *context, const char *message) {
    static char last[2 * HR_TEXT_SIZE];
    (void)context;
    if (strcmp(message, last) != 0) {
        report("note: %s", message);
    }
    hr_text kept = hr_text_in(last, sizeof last);
    hr_text_add(&kept, message);
}

/* The files that have been read. */
static const char *file_paths[MAX_REPEATS];
static buffer file_texts[MAX_REPEATS];
static size_t file_count;

const char *range_text(const char *argument) {
    if (argument[0] != '@') {
        return argument;
    }
    const char *path = argument + 1;
    for (size_t i = 0; i < file_count; i++) {
        if (strcmp(file_paths[i], path) == 0) {
            return file_texts[i].bytes;
        }
    }
    if (path[0] == '\0' || file_count == MAX_REPEATS) {
        fail_usage("%s", path[0] == '\0' ? "'@' must be followed by a file name, as in @range.txt"
                                         : "too many range files");
    }
    failure why = {0};
    if (!read_range_file(path, &file_texts[file_count], &why)) {
        report_fault(path, &why.what);
        exit(finish_output(why.kind == FAILURE_SYSTEM ? STATUS_IO : STATUS_BAD_DATA));
    }
    file_paths[file_count] = path;
    return file_texts[file_count++].bytes;
}

void open_output_after_ranges(const char *path, const char *const *inputs, size_t count) {
    const char **all = allocate_or_exit((count + MAX_REPEATS) * sizeof *all);
    for (size_t i = 0; i < count + file_count; i++) {
        all[i] = i < count ? inputs[i] : file_paths[i - count];
    }
    open_output(path, all, count + file_count);
    free(all);
}

void report_bad_range(const char *name, const char *argument, const hr_error *error) {
    const char *text = range_text(argument);
    located_fault what = {.fault = hr_fault_of_error(error, text, strlen(text))};
    locate_fault(&what, text, strlen(text), 1);
    if (text == argument) {
        report_argument_fault(name, &what);
    } else {
        report_fault(argument + 1, &what);
    }
}

void read_range_operand(const char *argument, hr_game game, hr_range *range) {
    const char *text = range_text(argument);
    hr_error error;
    if (hr_read_range(hr_rules_of(game), text, strlen(text), report_remark, NULL, range, &error) !=
        HR_OK) {
        report_bad_range("range", argument, &error);
        exit(finish_output(STATUS_BAD_DATA));
    }
}

void remark_on_player(size_t player, const char *argument, hr_game game) {
    hr_error error;
    if (hr_remark_on_player(hr_rules_of(game), range_text(argument), report_remark, NULL, &error) !=
        HR_OK) {
        error.player = player;
        report_bad_range("player", argument, &error);
        exit(finish_output(STATUS_BAD_DATA));
    }
}
