/* Plain verify: chooses the checks, and prints each as it ends. */
#include "check/self/text_check.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"
#include "cli/verify/verify.h"

#include <handrank/cards.h>
#include <inttypes.h>
#include <stdio.h>

enum { QUICK_WIDTH = 5 };

typedef struct {
    const self_check_plan *plan;
    bool as_json;
    uint64_t mismatches;
    check_result last;
} self_check_run;

static void begin_line(const self_check_run *run, const char *check, hr_game game) {
    clear_progress_before_output();
    if (run->as_json) {
        printf("{\"type\":\"%s\",\"game\":\"%s\"", check, hr_game_name(game));
    } else {
        printf("  ");
    }
}

static void end_line(self_check_run *run, uint64_t mismatches) {
    run->mismatches += mismatches;
    if (run->as_json) {
        printf(",\"mismatches\":%" PRIu64 "}\n", mismatches);
    } else if (mismatches > 0) {
        printf(": %" PRIu64 " MISMATCHES\n", mismatches);
    } else {
        printf(": ok\n");
    }
}

static void print_wrong_rank(const self_check_run *run, const hr_scoring *scoring) {
    const wrong_rank *what = &run->last.first;
    char cards[2 * HR_MAX_CARDS + 1];
    hr_format_cards(what->cards, scoring->hand + scoring->board, cards, sizeof cards);
    begin_line(run, "mismatch", scoring->game);
    if (run->as_json) {
        printf(
            ",\"side\":\"%s\",\"hand_size\":%u,\"board_size\":%u,\"kernel\":\"%s\",\"call\":\"%s\","
            "\"cards\":\"%s\",\"rank\":%u,\"expected\":%u}\n",
            side_name(scoring->side), scoring->hand, scoring->board, what->kernel, what->call,
            cards, what->got, what->expected);
    } else if (what->miscounted) {
        printf("%s (%s) miscounts invalid hands in the batch that starts with %s\n", what->kernel,
               what->call, cards);
    } else {
        printf("%s (%s) gives %s, as %s, the %s rank %u; the reference gives %u\n", what->kernel,
               what->call, cards, word_sizes(scoring->hand, scoring->board).text,
               side_name(scoring->side), what->got, what->expected);
    }
}

static void exit_on(int cause) {
    if (cause != 0) {
        fail_io("cannot go on: %s", strerror(cause));
    }
}

static void finish_check(const self_check_run *run, const hr_scoring *scoring, int cause) {
    exit_on(cause);
    if (run->last.mismatches > 0) {
        print_wrong_rank(run, scoring);
    }
}

/* Best first. A low has none: it is there or it is not. */
static void print_categories(const self_check_run *run, const hr_scoring *scoring) {
    const hr_order *order = scoring->order;
    const uint64_t *by_rank = run->last.hands_by_rank;
    const char *separator = "";
    uint64_t hands = 0;
    for (size_t rank = 1; rank <= order->ranks; rank++) {
        const hr_category category = (hr_category)order->classes[rank].category;
        hands += by_rank[rank];
        if (rank == order->ranks || order->classes[rank + 1].category != category) {
            const char *name = scoring->side == HR_SIDE_LOW ? "low" : hr_category_name(category);
            printf(run->as_json ? "%s\"%s\":%" PRIu64 : "%s    %-16s%10" PRIu64 "\n", separator,
                   name, hands);
            separator = run->as_json ? "," : "";
            hands = 0;
        }
    }
}

static void check_all(self_check_run *run, const hr_scoring *scoring) {
    const check_result *result = &run->last;
    finish_check(run, scoring, check_every_hand(scoring, &run->plan->options, &run->last));
    size_t classes = 0;
    for (size_t rank = 1; rank <= HR_MOST_RANKS; rank++) {
        classes += result->hands_by_rank[rank] > 0;
    }
    begin_line(run, "all hands", scoring->game);
    if (run->as_json) {
        printf(",\"side\":\"%s\",\"hand_size\":%u,\"board_size\":%u,\"hands\":%" PRIu64
               ",\"classes\":%zu,\"categories\":{",
               side_name(scoring->side), scoring->hand, scoring->board, result->hands, classes);
        print_categories(run, scoring);
        printf("}");
        end_line(run, result->mismatches);
    } else {
        printf("all %" PRIu64 " hands of %s%s, %zu classes", result->hands,
               word_sizes(scoring->hand, scoring->board).text,
               scoring->side == HR_SIDE_LOW ? " for low" : "", classes);
        end_line(run, result->mismatches);
        print_categories(run, scoring);
    }
    (void)fflush(stdout);
}

/* In Omaha it matters which cards are the board, so one order of each set would not be all hands.
 */
static bool can_check_all(const self_check_run *run, const hr_scoring *scoring) {
    const size_t widest = run->plan->exhaustive ? HR_MAX_ANY_CARDS : QUICK_WIDTH;
    return scoring->play != HR_PLAY_TWO_AND_THREE && scoring->hand + scoring->board <= widest;
}

static size_t list_scorings(hr_game game, hr_scoring *scorings) {
    size_t count = 0;
    for (size_t board = 0; board <= HR_MAX_BOARD; board++) {
        for (size_t hand = 1; hand <= HR_MAX_HAND; hand++) {
            count += hr_make_scoring(game, HR_SIDE_HIGH, hand, board, &scorings[count]);
            count += hr_make_scoring(game, HR_SIDE_LOW, hand, board, &scorings[count]);
        }
    }
    return count;
}

static void print_wrong_line(const self_check_run *run, hr_game game, const text_result *what) {
    begin_line(run, "text mismatch", game);
    printf(run->as_json ? ",\"kernel\":\"%s\",\"line\":\"%s\"}\n"
                        : "%s answers this line wrongly: %s\n",
           what->kernel, what->line);
}

static void check_text(self_check_run *run, const hr_scoring *scorings, size_t count) {
    /* Fewer than the hands, since each line is read in five spellings. */
    const uint64_t lines_each = (run->plan->deals + 3) / 4;
    uint64_t lines = 0;
    uint64_t mismatches = 0;
    for (const hr_scoring *scoring = scorings; scoring < scorings + count; scoring++) {
        if (scoring->side == HR_SIDE_LOW) {
            continue; /* a line gives both sides */
        }
        text_result result;
        exit_on(check_text_path(*scoring, lines_each, &run->plan->options, &result));
        if (result.mismatches > 0) {
            print_wrong_line(run, scoring->game, &result);
        }
        lines += result.lines;
        mismatches += result.mismatches;
    }
    begin_line(run, "text", scorings->game);
    printf(run->as_json ? ",\"lines\":%" PRIu64 : "%" PRIu64 " seeded lines through the text path",
           lines);
    end_line(run, mismatches);
}

static void check_game(self_check_run *run, hr_game game) {
    hr_scoring scorings[2 * HR_MAX_HAND * (HR_MAX_BOARD + 1)];
    const size_t count = list_scorings(game, scorings);
    if (!run->as_json) {
        clear_progress_before_output();
        printf("\n%s\n", hr_game_name(game));
    }
    uint64_t hands = 0;
    uint64_t mismatches = 0;
    for (const hr_scoring *scoring = scorings; scoring < scorings + count; scoring++) {
        if (can_check_all(run, scoring)) {
            check_all(run, scoring);
        }
        finish_check(run, scoring,
                     check_dealt_hands(scoring, run->plan->deals, &run->plan->options, &run->last));
        hands += run->last.hands;
        mismatches += run->last.mismatches;
    }
    begin_line(run, "seeded hands", game);
    printf(run->as_json ? ",\"hands\":%" PRIu64 : "%" PRIu64 " seeded hands of every size", hands);
    end_line(run, mismatches);
    check_text(run, scorings, count);
}

static void print_result(const self_check_run *run) {
    const check_options *options = &run->plan->options;
    const char *result = run->mismatches == 0 ? "ok" : "mismatch";
    printf(run->as_json ? "{\"type\":\"result\",\"kernels\":[" : "\nkernels:");
    for (size_t i = 0; i < options->kernel_count; i++) {
        printf(!run->as_json ? " %s" : i == 0 ? "\"%s\"" : ",\"%s\"", options->kernels[i]->name);
    }
    if (run->as_json) {
        printf("],\"fingerprint\":\"%016" PRIx64 "\",\"mismatches\":%" PRIu64
               ",\"result\":\"%s\"}\n",
               hr_table_fingerprint(), run->mismatches, result);
    } else {
        printf("\ntable fingerprint: %016" PRIx64 "\nresult: %s\n", hr_table_fingerprint(), result);
    }
}

int verify_self(const self_check_plan *plan, bool as_json) {
    self_check_run run = {.plan = plan, .as_json = as_json};
    if (!as_json) {
        printf("Checking against the reference.\n");
    }
    for (unsigned game = 0; game < HR_GAME_COUNT; game++) {
        if (plan->games[game]) {
            check_game(&run, (hr_game)game);
        }
    }
    print_result(&run);
    return run.mismatches == 0 ? STATUS_DONE : STATUS_BAD_DATA;
}
