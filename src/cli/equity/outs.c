/* --outs: the equities after each card that can come next. */
#include "cli/equity/equity.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"
#include "lib/core/cards.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { NOBODY = HR_MAX_EQUITY_PLAYERS, CARDS_A_LINE = 24 };

typedef struct {
    size_t count;
    hr_card cards[HR_DECK]; /* highest first */
    hr_equity_result results[HR_DECK];
} next_cards;

/* A card that the first sample had, if there was one, needs no question of its own. */
static hr_status try_cards(const equity_request *request, const hr_equity_result *by_next_card,
                           next_cards *next, hr_error *error) {
    hr_card board[HR_MAX_BOARD];
    memcpy(board, request->out.board, sizeof board);
    equity_step step = {0, HR_DECK - hr_lowest_card(hr_rules_of(request->game))};
    hr_equity_options options = request->options;
    options.board = board;
    options.board_count++;
    const hr_extras extras = {.time_share = (1 - TIME_BEFORE_OUTS) /
                                            (double)(step.total - options.board_count)};
    options.context = &step;
    for (next->count = 0; step.done < step.total; step.done++) {
        const hr_card card = (hr_card)(HR_DECK - 1 - step.done);
        board[options.board_count - 1] = next->cards[next->count] = card;
        if (by_next_card[card].deals > 0) {
            next->results[next->count++] = by_next_card[card];
            continue;
        }
        const hr_status status = hr_equity_in_detail(
            request->kernel, request->game, request->players, request->player_count, &options,
            extras, &next->results[next->count], error);
        /* These two mean that the card is out, or that some player must hold it. */
        if (status != HR_OK && status != HR_ERROR_REPEAT && status != HR_ERROR_NO_DEAL) {
            return status;
        }
        next->count += status == HR_OK;
    }
    return HR_OK;
}

/* The seat with the most equity, or NOBODY if two share that. */
static size_t favourite(const hr_equity_result *result, size_t players) {
    const double rounding = 1e-12;
    size_t best = NOBODY;
    double most = -1;
    for (size_t seat = 0; seat < players; seat++) {
        const double equity = result->players[seat].equity;
        if (equity > most - rounding) {
            best = equity > most + rounding ? seat : NOBODY;
            most = equity;
        }
    }
    return best;
}

static void print_card_line(const next_cards *next, size_t index, size_t players) {
    const hr_equity_result *result = &next->results[index];
    printf("%-4s", hr_name_card(next->cards[index]).text);
    for (size_t seat = 0; seat < players; seat++) {
        printf("%s%9.2f%%%s",
               colour(STDOUT_FILENO, seat == favourite(result, players) ? GREEN : PLAIN),
               100 * result->players[seat].equity, colour(STDOUT_FILENO, PLAIN));
    }
    printf("\n");
}

static void print_cards_favouring(const next_cards *next, size_t seat, size_t players) {
    hr_card cards[HR_DECK];
    size_t count = 0;
    for (size_t i = 0; i < next->count; i++) {
        cards[count] = next->cards[i];
        count += favourite(&next->results[i], players) == seat;
    }
    if (seat != NOBODY) {
        printf("Player %zu", seat + 1);
    } else if (count > 0) {
        printf("Nobody");
    } else {
        return;
    }
    printf(" is the favourite after %zu of %zu cards%s", count, next->count, count > 0 ? ":" : "");
    for (size_t i = 0; i < count; i++) {
        printf("%s%s", i % CARDS_A_LINE == 0 ? "\n  " : " ", hr_name_card(cards[i]).text);
    }
    printf("\n");
}

static void print_text(const equity_request *request, const hr_equity_result *now,
                       const next_cards *next) {
    const size_t players = request->player_count;
    print_equity_text(request, now);
    printf("\n%sNext", colour(STDOUT_FILENO, BOLD));
    print_player_titles(players);
    for (size_t i = 0; i < next->count; i++) {
        print_card_line(next, i, players);
    }
    printf("\n");
    for (size_t seat = 0; seat < players; seat++) {
        print_cards_favouring(next, seat, players);
    }
    print_cards_favouring(next, NOBODY, players);
    double error = 0;
    for (size_t i = 0; i < next->count * players; i++) {
        error = fmax(error, next->results[i / players].players[i % players].standard_error);
    }
    if (error > 0) {
        printf("Next cards are sampled, with errors of up to %.2f%%\n", 100 * error);
    }
}

int print_outs(const equity_request *request, const hr_equity_result *now,
               const hr_equity_result *by_next_card) {
    next_cards next;
    hr_error error;
    if (try_cards(request, by_next_card, &next, &error) != HR_OK) {
        return report_equity_error(request, &error);
    }
    clear_progress();
    if (request->format == FORMAT_TEXT) {
        print_text(request, now, &next);
    } else {
        print_equity_records(request, next.cards, next.results, next.count);
    }
    return STATUS_DONE;
}
