/* Plain verify: chooses the checks, and prints each as it ends. */
#include "check/self/label_check.h"
#include "check/self/text_check.h"
#include "cli/support/memory.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"
#include "cli/verify/verify.h"
#include "lib/labels/labels.h"

#include <handrank/cards.h>
#include <inttypes.h>
#include <stdio.h>

enum { QUICK_WIDTH = 5, DEALS_FOR_A_BOARD = 100 };

typedef struct {
    const self_check_plan *plan;
    bool as_json;
    uint64_t mismatches;
    check_result last;
    buffer out;
} self_check_run;

static record start_check(self_check_run *run, const char *type, hr_game game) {
    record to = start_json(&run->out, type);
    put_text(&to, "game", hr_game_name(game));
    return to;
}

static void begin_line(void) {
    clear_progress_before_output();
    printf("  ");
}

static void end_line(uint64_t mismatches) {
    if (mismatches > 0) {
        printf(": %" PRIu64 " MISMATCHES\n", mismatches);
    } else {
        printf(": ok\n");
    }
}

static void print_wrong_rank(self_check_run *run, const hr_scoring *scoring) {
    const wrong_rank *what = &run->last.first;
    char cards[2 * HR_MAX_CARDS + 1];
    hr_format_game_cards(scoring->game, what->cards, scoring->hand + scoring->board, cards,
                         sizeof cards);
    if (run->as_json) {
        record to = start_check(run, "mismatch", scoring->game);
        put_text(&to, "side", side_name(scoring->side));
        put_sizes(&to, scoring);
        put_text(&to, "kernel", what->kernel);
        put_text(&to, "call", what->call);
        put_text(&to, "cards", cards);
        put_number(&to, "rank", what->got);
        put_number(&to, "expected", what->expected);
        print_record(&to);
        return;
    }
    begin_line();
    if (what->miscounted) {
        printf("%s (%s) miscounts invalid hands in the batch that starts with %s\n", what->kernel,
               what->call, cards);
    } else if (what->misjudged) {
        printf("%s (%s) is wrong about whether %s wins its deal\n", what->kernel, what->call,
               cards);
    } else {
        printf("%s (%s) ranks %s (%s, %s) as %u; the reference gives %u\n", what->kernel,
               what->call, cards, word_sizes(scoring->hand, scoring->board).text,
               side_name(scoring->side), what->got, what->expected);
    }
}

static void exit_on(int cause) {
    if (cause != 0) {
        fail_io("cannot continue: %s", strerror(cause));
    }
}

static void finish_check(self_check_run *run, const hr_scoring *scoring, int cause) {
    exit_on(cause);
    run->mismatches += run->last.mismatches;
    if (run->last.mismatches > 0) {
        print_wrong_rank(run, scoring);
    }
}

/* Best first. All lows count as one category. `json` is NULL for text. */
static void print_categories(const self_check_run *run, const hr_scoring *scoring, record *json) {
    const hr_order *order = scoring->order;
    const uint64_t *by_rank = run->last.hands_by_rank;
    uint64_t hands = 0;
    for (size_t rank = 1; rank <= order->ranks; rank++) {
        const hr_category category = (hr_category)order->classes[rank].category;
        hands += by_rank[rank];
        if (rank == order->ranks || order->classes[rank + 1].category != category) {
            const char *name = scoring->side == HR_SIDE_LOW ? "low" : hr_category_name(category);
            if (json != NULL) {
                put_number(json, name, hands);
            } else {
                printf("    %-16s%10" PRIu64 "\n", name, hands);
            }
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
    if (run->as_json) {
        record to = start_check(run, "all hands", scoring->game);
        put_text(&to, "side", side_name(scoring->side));
        put_sizes(&to, scoring);
        put_number(&to, "hands", result->hands);
        put_number(&to, "classes", classes);
        open_object(&to, "categories");
        print_categories(run, scoring, &to);
        close_object(&to);
        put_number(&to, "mismatches", result->mismatches);
        print_record(&to);
    } else {
        begin_line();
        printf("all %" PRIu64 " hands of %s%s, %zu classes", result->hands,
               word_sizes(scoring->hand, scoring->board).text,
               scoring->side == HR_SIDE_LOW ? " for low" : "", classes);
        end_line(result->mismatches);
        print_categories(run, scoring, NULL);
    }
    (void)fflush(stdout);
}

static bool can_check_all(const self_check_run *run, const hr_scoring *scoring) {
    const size_t widest = run->plan->exhaustive ? HR_MAX_ANY_CARDS : QUICK_WIDTH;
    return can_list_every_hand(*scoring) && hand_width(*scoring) <= widest;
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

static void print_wrong_line(self_check_run *run, hr_game game, const text_result *what) {
    if (run->as_json) {
        record to = start_check(run, "text mismatch", game);
        put_text(&to, "kernel", what->kernel);
        put_text(&to, "line", what->line);
        print_record(&to);
    } else {
        begin_line();
        printf("%s answers this line wrongly: %s\n", what->kernel, what->line);
    }
}

/* `unit` is "hands", "deals" or "lines". */
static void print_count(self_check_run *run, const char *type, hr_game game, uint64_t count,
                        const char *unit, const char *words, uint64_t mismatches) {
    if (run->as_json) {
        record to = start_check(run, type, game);
        put_number(&to, unit, count);
        put_number(&to, "mismatches", mismatches);
        print_record(&to);
    } else {
        begin_line();
        printf("%" PRIu64 " %s", count, words);
        end_line(mismatches);
    }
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
    run->mismatches += mismatches;
    print_count(run, "text", scorings->game, lines, "lines",
                "random lines of text, parsed and scored", mismatches);
}

static void check_winners(self_check_run *run, const hr_scoring *scorings, size_t count) {
    uint64_t deals = 0;
    uint64_t mismatches = 0;
    for (const hr_scoring *scoring = scorings; scoring < scorings + count; scoring++) {
        finish_check(run, scoring,
                     check_whole_deals(scoring, run->plan->deals, &run->plan->options, &run->last));
        deals += run->last.hands;
        mismatches += run->last.mismatches;
    }
    print_count(run, "winners", scorings->game, deals, "deals", "random deals and their winners",
                mismatches);
}

static void print_wrong_label(self_check_run *run, hr_game game, const label_result *what) {
    if (run->as_json) {
        record to = start_check(run, "label mismatch", game);
        put_text(&to, "cards", what->first.cards);
        put_text(&to, "label", what->first.label);
        put_text(&to, "value", what->first.got);
        put_text(&to, "expected", what->first.expected);
        print_record(&to);
    } else {
        begin_line();
        printf("the %s of %s is given as %s; the reference gives %s\n", what->first.label,
               what->first.cards, what->first.got, what->first.expected);
    }
}

static void check_game_labels(self_check_run *run, hr_game game) {
    const uint64_t boards = (run->plan->deals + DEALS_FOR_A_BOARD - 1) / DEALS_FOR_A_BOARD;
    label_result result;
    exit_on(check_labels(hr_label_batch, game, boards, &run->plan->options, &result));
    if (result.mismatches > 0) {
        print_wrong_label(run, game, &result);
    }
    run->mismatches += result.mismatches;
    print_count(run, "labels", game, result.hands, "hands",
                hr_games[game].takes_ranges
                    ? "hands and their labels, on all flops and on random turns and rivers"
                    : "random hands and their labels",
                result.mismatches);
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
    print_count(run, "seeded hands", game, hands, "hands", "random hands of every size",
                mismatches);
    check_text(run, scorings, count);
    if (hr_has_one_winner(game)) {
        check_winners(run, scorings, count);
    }
    if (hr_has_board(&hr_games[game])) {
        check_game_labels(run, game);
    }
}

static void print_result(const self_check_run *run) {
    const check_options *options = &run->plan->options;
    const char *result = run->mismatches == 0 ? "ok" : "mismatch";
    char fingerprint[17];
    (void)snprintf(fingerprint, sizeof fingerprint, "%016" PRIx64, hr_table_fingerprint());
    if (run->as_json) {
        record to = start_json(&(buffer){0}, "result");
        open_list(&to, "kernels");
        for (size_t i = 0; i < options->kernel_count; i++) {
            put_text(&to, NULL, options->kernels[i]->name);
        }
        close_list(&to);
        put_text(&to, "fingerprint", fingerprint);
        put_number(&to, "mismatches", run->mismatches);
        put_text(&to, "result", result);
        print_record(&to);
    } else {
        printf("\nkernels:");
        for (size_t i = 0; i < options->kernel_count; i++) {
            printf(" %s", options->kernels[i]->name);
        }
        printf("\ntable fingerprint: %s\nresult: %s\n", fingerprint, result);
    }
}

int verify_self(const self_check_plan *plan, bool as_json) {
    self_check_run *run = allocate_or_exit(sizeof *run);
    run->plan = plan;
    run->as_json = as_json;
    if (!as_json) {
        printf("Checking handrank against its reference evaluator.\n");
    }
    for (unsigned game = 0; game < HR_GAME_COUNT; game++) {
        if (plan->games[game]) {
            check_game(run, (hr_game)game);
        }
    }
    print_result(run);
    const bool passed = run->mismatches == 0;
    free(run);
    return passed ? STATUS_DONE : STATUS_BAD_DATA;
}
