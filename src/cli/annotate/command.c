#include "cli/annotate/opponents.h"
#include "cli/commands.h"
#include "cli/equity/range_input.h"
#include "cli/equity/sampling_flags.h"
#include "cli/support/common_flags.h"
#include "cli/support/dry_run.h"
#include "cli/support/output.h"
#include "cli/support/reading.h"
#include "cli/support/report.h"
#include "cli/support/row_flags.h"
#include "rows/run/engine.h"
#include "rows/write/annotated.h"

#include <string.h>

static const flag hand_flag = {"--hand", "COLUMNS",
                               "the columns of one hand, by name or number; repeat it for\n"
                               "each hand. NAME=COLUMNS names the hand, as in hero=c1,c2"};
static const flag board_flag = {"--board", "COLUMNS",
                                "the board's columns, or the cards of one board for all rows;\n"
                                "makes holdem the default game"};
static const flag add_flag = {"--add", "LIST",
                              "the columns to add, from rank, category, low_rank, best,\n"
                              "description, strength, equity, made, draw, nut_rank,\n"
                              "texture, starting_hand, index and winners; default:\n"
                              "rank,category, and winners for several hands"};

static void add_columns(const flag *which, const char *text, uint8_t part, column_list *columns) {
    hr_fault fault;
    if (parse_columns(text, part, columns, &fault) != HR_OK) {
        fail_usage("%s: %s", which->name, fault.message);
    }
}

static void choose_hands(const arguments *args, column_list *columns, annotator *writer) {
    const flag_values *hands = flag_texts(args, &hand_flag);
    if (hands->count > MAX_HANDS) {
        fail_usage("--hand can be given at most %d times, since all hands come from one deck",
                   MAX_HANDS);
    }
    for (size_t seat = 0; seat < hands->count; seat++) {
        const char *text = hands->at[seat];
        /* A column's own name may start with "=". */
        const char *equals = text[0] != '\0' ? strchr(text + 1, '=') : NULL;
        hr_text name = hr_text_in(writer->request.hand_names[seat], MAX_NAME_BYTES);
        hr_text_add_bytes(&name, text, equals != NULL ? (size_t)(equals - text) : 0);
        add_columns(&hand_flag, equals != NULL ? equals + 1 : text, (uint8_t)seat, columns);
    }
    if (flag_given(args, &board_flag)) {
        add_columns(&board_flag, flag_text(args, &board_flag), THE_BOARD, columns);
    }
}

static int annotate_files(const char *const *paths, size_t count, engine_options *options,
                          annotator *self) {
    const row_writer writer = annotating_writer(self);
    row_totals totals = {0};
    int status = STATUS_DONE;
    for (size_t i = 0; status == STATUS_DONE && i < count; i++) {
        user_input input;
        if (open_input(&input, paths[i])) {
            run_engine(&input.source, options, &writer, &input.listener, &totals, &input.why);
        }
        status = close_input(&input);
        /* A later file whose rows suggest no game keeps that of the first. */
        options->rows.game = self->added.count > 0 ? self->added.context.game : options->rows.game;
    }
    close_annotator(self);
    return status != STATUS_DONE ? status : report_totals(&totals, options->scan.on_error);
}

static int run(const arguments *args) {
    static column_list columns;
    static annotator writer;
    choose_hands(args, &columns, &writer);
    const bool has_board = flag_given(args, &board_flag) || flag_given(args, &board_size_flag) ||
                           flag_number(args, &hand_size_flag, 1, HR_MAX_HAND, 0) == 2;
    engine_options options = {.rows =
                                  chosen_row_format(args, has_board ? HR_GAME_HOLDEM : HR_GAME_HIGH,
                                                    (unsigned)flag_texts(args, &hand_flag)->count),
                              .scan = chosen_scan_options(args),
                              .kernel = chosen_kernel(args)};
    options.rows = for_annotating(options.rows);
    if (flag_given(args, &board_flag)) {
        options.rows.board = parse_fixed_board(options.rows.game, flag_text(args, &board_flag));
    }
    options.rows.game_may_change = !flag_given(args, &game_flag);
    options.rows.columns = columns.count > 0 ? &columns : NULL;

    hr_fault fault;
    if (flag_given(args, &add_flag) &&
        parse_kinds(flag_text(args, &add_flag), &writer.request.kinds, &fault) != HR_OK) {
        fail_usage("--add: %s", fault.message);
    }
    choose_opponents(args, &writer.request, &options.rows);
    writer.kernel = options.kernel;
    writer.request.marks = options.scan.on_error == ON_ERROR_MARK;
    writer.write_header = options.scan.shard <= 1 ? write_buffer : NULL; /* so that shards join */

    const input_paths inputs = chosen_paths(args);
    if (flag_given(args, &dry_run_flag)) {
        return show_plans(args, inputs, &options.rows);
    }
    open_output_after_ranges(flag_text(args, &output_flag), inputs.at, inputs.count);
    return annotate_files(inputs.at, inputs.count, &options, &writer);
}

const command annotate_command = {
    .name = "annotate",
    .summary = "add columns such as rank, winners or equity to a table",
    .operands = "[FILE...]",
    .about = "Reads CSV, TSV or JSON, and writes each row back with columns added.\n"
             "\n"
             "Without --hand, the header chooses the columns: 'black' and 'white' are two hands,\n"
             "and 'hand', 'cards' or 'hole' is one. The board is 'board', or 'flop', 'turn' and\n"
             "'river'. A hand whose cell is empty, 'NA' or 'fold' is not scored and cannot win.\n"
             "\n"
             "The default game is holdem if there is a board or the hands have two cards, and\n"
             "otherwise high. If equity is the only added column, a hand may be written without\n"
             "suits, as in AKs.",
    .examples =
        "  handrank annotate --hand hero --hand villain --board flop,turn,river hands.csv\n"
        "  handrank annotate --add equity --against 'QQ+,AK' --opponents 2 hands.csv\n"
        "  handrank annotate --hand hero=c1,c2 --board 3-7 --add rank,best -o out.csv in.csv.gz",
    .flags = {&hand_flag,     &board_flag,      &add_flag,    &against_flag,   &opponents_flag,
              &seed_flag,     &trials_flag,     &target_flag, &game_flag,      &output_flag,
              &on_error_flag, &dry_run_flag,    &input_flag,  &delimiter_flag, &na_flag,
              &header_flag,   &every_line_flag, &mixed_flag,  &hand_size_flag, &board_size_flag,
              &shard_flag,    &threads_flag,    &kernel_flag},
    .repeatable = {&hand_flag, &against_flag, &na_flag},
    .run = run,
};
