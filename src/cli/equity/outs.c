/* --outs as text: the equities after each next card, and the cards that favour each player. */
#include "cli/equity/equity.h"
#include "cli/support/terminal.h"
#include "lib/core/cards.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { NOBODY = HR_MAX_EQUITY_PLAYERS, CARDS_A_LINE = 24 };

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

static void print_card_line(hr_card card, const hr_equity_result *result, size_t players) {
    printf("%-4s", hr_name_card(card).text);
    for (size_t seat = 0; seat < players; seat++) {
        printf("%s%9.2f%%%s",
               colour(STDOUT_FILENO, seat == favourite(result, players) ? GREEN : PLAIN),
               100 * result->players[seat].equity, colour(STDOUT_FILENO, PLAIN));
    }
    printf("\n");
}

static void print_cards_favouring(const hr_outs *outs, size_t seat, size_t players) {
    hr_card cards[HR_DECK];
    size_t count = 0;
    size_t possible = 0;
    for (hr_card card = HR_DECK; card-- > 0;) {
        if (outs->after[card].deals > 0) {
            possible++;
            cards[count] = card;
            count += favourite(&outs->after[card], players) == seat;
        }
    }
    if (seat != NOBODY) {
        printf("Player %zu", seat + 1);
    } else if (count > 0) {
        printf("Nobody");
    } else {
        return;
    }
    printf(" is the favourite after %zu of %zu cards%s", count, possible, count > 0 ? ":" : "");
    for (size_t i = 0; i < count; i++) {
        printf("%s%s", i % CARDS_A_LINE == 0 ? "\n  " : " ", hr_name_card(cards[i]).text);
    }
    printf("\n");
}

void print_outs_text(const equity_request *request, const hr_outs *outs) {
    const size_t players = request->player_count;
    double error = 0;
    printf("\n%sNext", colour(STDOUT_FILENO, BOLD));
    print_player_titles(players);
    for (hr_card card = HR_DECK; card-- > 0;) {
        const hr_equity_result *after = &outs->after[card];
        if (after->deals > 0) {
            print_card_line(card, after, players);
        }
        for (size_t seat = 0; seat < players; seat++) {
            error = fmax(error, after->players[seat].standard_error);
        }
    }
    printf("\n");
    for (size_t seat = 0; seat < players; seat++) {
        print_cards_favouring(outs, seat, players);
    }
    print_cards_favouring(outs, NOBODY, players);
    if (error > 0) {
        printf("These equities are sampled, with standard errors of up to %.2f%%\n", 100 * error);
    }
}
