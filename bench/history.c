/* PokerStars text in memory to CSV, with the audit and the all-in adjustments. */
#include "rows/history/history.h"
#include "job.h"
#include "lib/core/cards.h"

#include <handrank/eval.h>

enum { SEATS = 6, BOARD = 5, ALL_IN_EVERY = 100, LONGEST_OUTPUT = 1024 };

static const char *const names[SEATS] = {"Ann", "bobcat_77", "Cy the Kid", "dee", "Eve1984", "Flo"};

static void add_cards(buffer *text, const char *before, const hr_card *cards, size_t count) {
    buffer_add(text, before);
    for (size_t i = 0; i < count; i++) {
        buffer_format(text, "%c%s", i == 0 ? '[' : ' ', hr_name_card(cards[i]).text);
    }
    buffer_add(text, "]");
}

static void add_street(buffer *text, const hr_card *board, size_t size) {
    static const char *const titles[] = {"*** FLOP *** ", "*** TURN *** ", "*** RIVER *** "};
    add_cards(text, titles[size % 3], board, size > 3 ? size - 1 : size);
    if (size > 3) {
        add_cards(text, " ", board + size - 1, 1);
    }
    buffer_add(text, "\n");
}

/* The first two players are all in before the flop. */
static void add_all_in(buffer *text, const hr_card *cards) {
    buffer_format(text, "%s: raises $49.50 to $50 and is all-in\n%s: calls $49.50 and is all-in\n",
                  names[0], names[1]);
    for (size_t size = 3; size <= BOARD; size++) {
        add_street(text, cards, size);
    }
    buffer_add(text, "*** SHOW DOWN ***\n");
    hr_rank ranks[2];
    for (size_t seat = 0; seat < 2; seat++) {
        buffer_add(text, names[seat]);
        add_cards(text, ": shows ", cards + BOARD + 2 * seat, 2);
        buffer_add(text, "\n");
        ranks[seat] = hr_eval_board(HR_GAME_HOLDEM, cards + BOARD + 2 * seat, 2, cards, BOARD);
    }
    for (size_t seat = 0; seat < 2; seat++) {
        if (ranks[seat] <= ranks[1 - seat]) {
            buffer_format(text, "%s collected $%s from pot\n", names[seat],
                          ranks[0] == ranks[1] ? "49" : "98");
        }
    }
    buffer_add(text, "*** SUMMARY ***\nTotal pot $100 | Rake $2\n");
}

/* The big blind calls a raise, and folds to a bet once the board has that size. */
static void add_fold(buffer *text, const hr_card *board, size_t last_size) {
    buffer_format(text, "%s: raises $1 to $1.50\n%s: calls $1\n", names[0], names[1]);
    for (size_t size = 3; size <= last_size; size++) {
        add_street(text, board, size);
        buffer_format(text,
                      size < last_size ? "%s: checks\n%s: checks\n" : "%s: bets $2.25\n%s: folds\n",
                      names[0], names[1]);
    }
    buffer_format(text,
                  "Uncalled bet ($2.25) returned to %s\n%s collected $2.85 from pot\n"
                  "*** SUMMARY ***\nTotal pot $3 | Rake $0.15\n",
                  names[0], names[0]);
}

static void add_hand(buffer *text, unsigned number) {
    hr_card cards[BOARD + 4];
    deal_rows(HR_GAME_HOLDEM, number, sizeof cards, 1, cards);
    buffer_format(
        text,
        "PokerStars Hand #2500%08u:  Hold'em No Limit ($0.25/$0.50 USD) - 2024/03/09 "
        "20:15:%02u CET [2024/03/09 14:15:%02u ET]\nTable 'Made up' 6-max Seat #6 is the button\n",
        number, number % 60, number % 60);
    for (unsigned seat = 0; seat < SEATS; seat++) {
        buffer_format(text, "Seat %u: %s ($%u.%02u in chips)\n", seat + 1, names[seat],
                      seat < 2 ? 50 : 20 + number % 97, seat < 2 ? 0 : number * seat % 100);
    }
    buffer_format(text, "%s: posts small blind $0.25\n%s: posts big blind $0.50\n", names[0],
                  names[1]);
    add_cards(text, "*** HOLE CARDS ***\nDealt to Ann ", cards + BOARD, 2);
    for (unsigned seat = 2; seat < SEATS; seat++) {
        buffer_format(text, "\n%s: folds", names[seat]);
    }
    buffer_add(text, "\n");
    number % ALL_IN_EVERY == 0 ? add_all_in(text, cards) : add_fold(text, cards, 3 + cards[0] % 3);
    for (unsigned seat = 2; seat < SEATS; seat++) {
        buffer_format(text, "Seat %u: %s folded before Flop (didn't bet)\n", seat + 1, names[seat]);
    }
    buffer_add(text, "\n\n\n");
}

static void prepare_history(job *self) {
    buffer text = {0};
    for (unsigned number = 0; number < self->items; number++) {
        add_hand(&text, number);
    }
    require(!text.failed, "no memory");
    self->input = (block){text.bytes, text.length};
    self->results = allocate(self->items * LONGEST_OUTPUT);
}

static bool keep_rows(void *context, const char *bytes, size_t length) {
    job *self = context;
    require(self->results.size + length <= self->items * LONGEST_OUTPUT, "too much output");
    memcpy((char *)self->results.bytes + self->results.size, bytes, length);
    self->results.size += length;
    return true;
}

/* Each pass starts with no equities in its cache. */
static void read_hands(job *self) {
    history_inputs inputs = {0};
    failure why;
    require(add_history_bytes(&inputs, "text", self->input.bytes, self->input.size, &why),
            "no memory");
    history_run *run = open_history(&inputs, &(history_options){.style.format = FORMAT_CSV},
                                    &(history_listener){.context = self, .write = keep_rows});
    require(run != NULL, "no memory");
    self->results.size = 0;
    require(read_history(run, UINT64_MAX)->totals.audits[AUDIT_OK] == self->items,
            "a hand failed its audit");
    close_history(run);
    free_history_inputs(&inputs);
}

void add_history_jobs(size_t divisor) {
    add_job((job){.group = "history",
                  .subject = "pokerstars",
                  .way = "call",
                  .items = FULL_ITEMS / 64 / divisor,
                  .prepare = prepare_history,
                  .pass = read_hands});
}
