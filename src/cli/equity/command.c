#include "cli/equity/equity.h"

#include "cli/commands.h"
#include "cli/equity/sampling_flags.h"
#include "cli/support/common_flags.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"

#include <string.h>

static const flag exact_flag = {"--exact", NULL,
                                "enumerate every possible deal, however long it takes"};
static const flag outs_flag = {"--outs", NULL,
                               "show the equities after each possible next card; needs a\n"
                               "--board of three or four cards"};
static const flag holdings_flag = {"--holdings", NULL,
                                   "show the equity of each combination in each range"};
static const flag categories_flag = {"--categories", NULL,
                                     "show how often each player ends with a pair, a flush and\n"
                                     "so on; also works with a single player"};
static const flag matrix_flag = {"--matrix", NULL,
                                 "write the equity of every starting hand against every\n"
                                 "other, as CSV; takes no RANGE"};
static const flag heat_map_flag = {"--heat-map", NULL,
                                   "show the equity of every starting hand against one RANGE"};
static const flag equity_format_flag = {"--format", "text|csv|jsonl|svg",
                                        "default: text. svg draws the heat map; -o FILE.svg also\n"
                                        "selects it"};

/* At most one of these can be given. */
static const flag *const views[] = {&outs_flag, &holdings_flag, &categories_flag};

static void check_grid_usage(const arguments *args, const equity_request *request) {
    const bool is_matrix = flag_given(args, &matrix_flag);
    const char *what = is_matrix                          ? matrix_flag.name
                       : flag_given(args, &heat_map_flag) ? heat_map_flag.name
                                                          : "SVG output (the heat map)";
    if (!hr_rules_of(request->game)->takes_ranges) {
        fail_usage("%s works only in holdem and short deck, not in %s", what,
                   hr_game_name(request->game));
    }
    if (flag_given(args, &trials_flag) || flag_given(args, &target_flag)) {
        fail_usage("%s is always exact; leave out --trials and --target-error", what);
    }
    for (size_t i = 0; i < HR_COUNT_OF(views); i++) {
        if (flag_given(args, views[i])) {
            fail_usage("%s and %s cannot be used together", what, views[i]->name);
        }
    }
    if (is_matrix && (flag_given(args, &heat_map_flag) || request->as_svg)) {
        fail_usage("--matrix cannot be used with --heat-map or SVG output");
    }
    if (request->player_count != (is_matrix ? 0 : 1)) {
        fail_usage("%s takes %s", what, is_matrix ? "no range" : "exactly one range");
    }
}

static void check_players_usage(const arguments *args, const equity_request *request) {
    if (request->player_count < (request->categories != NULL ? 1 : 2) ||
        request->player_count > HR_MAX_EQUITY_PLAYERS) {
        fail_usage("equity takes 2 to %d players, as in 'handrank equity AK QQ+'; for an unknown "
                   "hand, write 'random'",
                   HR_MAX_EQUITY_PLAYERS);
    }
    for (size_t i = 1; i < HR_COUNT_OF(views); i++) {
        for (size_t earlier = 0; earlier < i; earlier++) {
            refuse_together(args, views[earlier], views[i]);
        }
    }
    if (flag_given(args, &holdings_flag) && !hr_has_ranges(hr_rules_of(request->game))) {
        fail_usage("--holdings works only in holdem, short deck and Omaha");
    }
    if (flag_given(args, &outs_flag) && hr_rules_of(request->game)->with_board.most == 0) {
        fail_usage("--outs needs a game with a board, and %s has none",
                   hr_game_name(request->game));
    }
    if (flag_given(args, &outs_flag) && !hr_has_outs(request->out.board_count)) {
        fail_usage("--outs needs a --board of three or four cards");
    }
}

static void read_request(const arguments *args, equity_request *request) {
    refuse_together(args, &exact_flag, &trials_flag);
    refuse_together(args, &exact_flag, &target_flag);
    *request = (equity_request){
        .game = chosen_game(args, HR_GAME_HOLDEM),
        .kernel = chosen_kernel(args),
        .arguments = args->operands,
        .player_count = args->operand_count,
        .format = (output_format)flag_choice(args, &equity_format_flag),
        .as_svg = wants_svg(args, &equity_format_flag),
    };
    request->out = read_cards_out(args, request->game);
    hr_equity_options *options = &request->options;
    *options = chosen_sampling(args);
    options->board = request->out.board;
    options->board_count = request->out.board_count;
    options->dead = request->out.dead;
    options->dead_count = request->out.dead_count;
    options->method = flag_given(args, &exact_flag) ? HR_METHOD_EXACT : HR_METHOD_AUTO;
    options->threads = chosen_threads(args);
    options->progress = show_equity_progress;
}

/* The library reads the ranges again, but cannot print notes on them. */
static void read_players(equity_request *request) {
    for (size_t i = 0; i < request->player_count; i++) {
        remark_on_player(i + 1, request->arguments[i], request->game);
        request->players[i] = range_text(request->arguments[i]);
    }
}

static int print_equity(const equity_request *request, bool with_outs) {
    static hr_outs outs;
    const hr_extras extras = {request->categories, with_outs ? &outs : NULL};
    hr_equity_result result;
    hr_error error;
    if (hr_equity_with(request->kernel, request->game, request->players, request->player_count,
                       &request->options, extras, &result, &error) != HR_OK) {
        return report_equity_error(request, &error);
    }
    clear_progress();
    if (request->format != FORMAT_TEXT) {
        print_equity_records(request, &result, extras.outs);
        return STATUS_DONE;
    }
    print_equity_text(request, &result);
    if (with_outs) {
        print_outs_text(request, &outs);
    }
    return STATUS_DONE;
}

static int run(const arguments *args) {
    equity_request request;
    hr_categories categories;
    read_request(args, &request);
    request.categories = flag_given(args, &categories_flag) ? &categories : NULL;
    const bool is_matrix = flag_given(args, &matrix_flag);
    const bool is_heat_map = flag_given(args, &heat_map_flag) || request.as_svg;
    if (is_matrix || is_heat_map) {
        check_grid_usage(args, &request);
    } else {
        check_players_usage(args, &request);
    }
    read_players(&request);
    open_output_after_ranges(flag_text(args, &output_flag), NULL, 0);
    note_unused_format(args, &equity_format_flag, is_matrix ? "csv" : "text");
    if (is_matrix) {
        return print_matrix(&request);
    }
    if (flag_given(args, &holdings_flag)) {
        return print_holdings(&request);
    }
    return is_heat_map ? print_heat_map(&request)
                       : print_equity(&request, flag_given(args, &outs_flag));
}

const command equity_command = {
    .name = "equity",
    .summary = "compute each player's average share of the pot",
    .operands = "RANGE...",
    .about =
        "Computes the equity of two to ten players: each one's average share of the pot over\n"
        "all the ways to deal the remaining cards. The default game is holdem.\n"
        "\n"
        "Give one argument for each player:\n"
        "\n"
        "  AhAd     a known hand\n"
        "  random   any hand\n"
        "  QQ+,AKs  a range, in hold'em, short deck and Omaha (see 'handrank range --help')\n"
        "  AsAdxx   a hand with an x for each unknown card, except in hold'em and short deck\n"
        "  @FILE    any of these, read from a file\n"
        "\n"
        "The result is exact if that takes about a second or less. Otherwise it is estimated\n"
        "from random deals, and shown with its standard error. --exact forces an exact result,\n"
        "and --trials or --target-error forces sampling.",
    .examples = "  handrank equity AhAd KsKc\n"
                "  handrank equity AK QQ+ 'JTs,99:0.5' --board 2c7d9h\n"
                "  handrank equity AhKh QsQc --board 2h7hJd --outs\n"
                "  handrank equity --game omaha8 AsAd2s3d random --trials 1000000 --seed 7\n"
                "  handrank equity --heat-map 'TT+,AQ+' -o map.svg",
    .flags = {&game_flag, &partial_board_flag, &dead_flag, &exact_flag, &trials_flag, &target_flag,
              &seed_flag, &outs_flag, &holdings_flag, &categories_flag, &matrix_flag,
              &heat_map_flag, &equity_format_flag, &output_flag, &threads_flag, &kernel_flag},
    .run = run,
};
