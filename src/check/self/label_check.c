#include "check/self/label_check.h"

#include "check/cases/draw.h"
#include "check/reference/labels.h"
#include "lib/os/threads.h"

#include <handrank/cards.h>
#include <handrank/index.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { CANONICAL_FLOPS = 1755, OMAHA_HANDS = 40 };

typedef struct {
    label_call *call;
    hr_game game;
    const check_options *options;
    hr_card flops[CANONICAL_FLOPS][3];
    uint64_t flop_count, board_count; /* the seeded boards follow the flops */
    _Atomic uint64_t next_board;
    pthread_mutex_t lock; /* over the rest */
    label_result *result;
    uint64_t first_bad_board;
} label_check;

/* The hands on one board. */
typedef struct {
    reference_board board;
    size_t hand_size, count;
    hr_card cards[HR_MAX_COMBOS * HR_MAX_CARDS];
    reference_score scores[HR_MAX_COMBOS];
    uint8_t made[HR_MAX_COMBOS], draws[HR_MAX_COMBOS], starting_hands[HR_MAX_COMBOS];
    uint16_t nut_ranks[HR_MAX_COMBOS];
    hr_texture textures[HR_MAX_COMBOS];
    label_result result;
} labelled_hands;

static hr_card *row_at(labelled_hands *hands, size_t row) {
    return hands->cards + row * (hands->hand_size + hands->board.count);
}

/* Random boards are seldom paired, connected or of one suit, so most come from a part of the deck.
 */
static void deal_board(hr_game game, size_t count, hr_random *random, hr_card *board) {
    uint64_t stub = hr_deck_cards(&hr_games[game]);
    const hr_card lowest = hr_lowest_card(&hr_games[game]);
    const unsigned start = lowest + HR_SUITS * hr_random_below(random, HR_ACE - hr_face(lowest));
    const uint64_t six_faces = UINT64_C(0xFFFFF) << start | hr_cards_of_face(HR_ACE);
    const uint64_t parts[] = {stub, UINT64_C(0xFF) << start, UINT64_C(0xFFF) << start, six_faces,
                              hr_cards_of_suit(hr_random_below(random, HR_SUITS))};
    const uint64_t part = parts[hr_random_below(random, HR_COUNT_OF(parts))];
    for (size_t i = 0; i < count; i++) {
        board[i] = draw_wished(&stub, hr_random_below(random, 5) > 0 ? part : stub, random);
    }
}

static void add_every_holding(labelled_hands *hands) {
    hands->hand_size = 2;
    hands->count = hands->board.holding_count;
    for (size_t i = 0; i < hands->count; i++) {
        const struct reference_holding *holding = &hands->board.holdings[i];
        hr_card *row = row_at(hands, i);
        row[0] = holding->cards[i % 2];
        row[1] = holding->cards[1 - i % 2];
        memcpy(row + 2, hands->board.cards, hands->board.count);
        hands->scores[i] = holding->score;
    }
}

static void add_omaha_hands(labelled_hands *hands, hr_random *random) {
    const reference_board *board = &hands->board;
    hands->hand_size = 4 + hr_random_below(random, 3);
    hands->count = OMAHA_HANDS;
    for (size_t i = 0; i < hands->count; i++) {
        uint64_t stub = cards_from(0) & ~hr_card_set(board->cards, board->count);
        hr_card *row = row_at(hands, i);
        for (size_t card = 0; card < hands->hand_size; card++) {
            row[card] = draw_wished(&stub, stub, random);
        }
        memcpy(row + hands->hand_size, board->cards, board->count);
        hands->scores[i] =
            reference_score_best(board->game, HR_SIDE_HIGH, row, hands->hand_size, board->count);
    }
}

static void compare_words(labelled_hands *hands, size_t row, const char *label, const char *got,
                          const char *expected) {
    label_result *result = &hands->result;
    got = got != NULL ? got : "none";
    if (strcmp(got, expected) != 0 && result->mismatches++ == 0) {
        hr_format_cards(row_at(hands, row), hands->hand_size + hands->board.count,
                        result->first.cards, sizeof result->first.cards);
        result->first.label = label;
        (void)snprintf(result->first.got, sizeof result->first.got, "%s", got);
        (void)snprintf(result->first.expected, sizeof result->first.expected, "%s", expected);
    }
}

static void compare_numbers(labelled_hands *hands, size_t row, const char *label, int got,
                            int expected) {
    if (got != expected) {
        char words[2][16];
        (void)snprintf(words[0], sizeof words[0], "%d", got);
        (void)snprintf(words[1], sizeof words[1], "%d", expected);
        compare_words(hands, row, label, words[0], words[1]);
    }
}

static void compare_row(labelled_hands *hands, size_t i) {
    const reference_board *board = &hands->board;
    const hr_card *hand = row_at(hands, i);
    const reference_score score = hands->scores[i];
    if (hands->hand_size == 2) {
        char name[4];
        reference_starting_hand(hand, name);
        compare_words(hands, i, "made", hr_made_name((hr_made_label)hands->made[i]),
                      reference_made(board, hand, score));
        compare_words(hands, i, "draw", hr_draw_name((hr_draw_label)hands->draws[i]),
                      reference_draw(board, hand, score));
        compare_words(hands, i, "starting_hand", hr_starting_hand_name(hands->starting_hands[i]),
                      name);
    }
    compare_numbers(hands, i, "nut_rank", hands->nut_ranks[i],
                    (int)reference_nut_rank(board, hand, hands->hand_size, score));
    compare_numbers(hands, i, "board_same_face", hands->textures[i].same_face, board->same_face);
    compare_numbers(hands, i, "board_same_suit", hands->textures[i].same_suit, board->same_suit);
    compare_numbers(hands, i, "board_in_straight", hands->textures[i].in_straight,
                    board->in_straight);
}

static void check_board(const label_check *check, uint64_t number, labelled_hands *hands) {
    const bool has_two = hr_games[check->game].takes_ranges;
    hr_random random = hr_random_stream(check->options->seed, number);
    hr_card board[HR_MAX_BOARD];
    size_t size = 3;
    if (number < check->flop_count) {
        memcpy(board, check->flops[number], size);
    } else {
        size = HR_MAX_BOARD - number % (has_two ? 2 : 3);
        deal_board(check->game, size, &random, board);
    }
    reference_open_board(check->game, board, size, &hands->board);
    has_two ? add_every_holding(hands) : add_omaha_hands(hands, &random);
    check->call(check->game, hands->cards, hands->hand_size, size, hands->count, hands->made,
                hands->draws, hands->nut_ranks, hands->textures, hands->starting_hands);
    for (size_t i = 0; i < hands->count; i++) {
        compare_row(hands, i);
    }
}

static void take_boards(void *context, unsigned worker) {
    label_check *check = context;
    for (uint64_t number; (number = check->next_board++) < check->board_count;) {
        if (worker == 0 && check->options->show_progress != NULL) {
            check->options->show_progress(number, check->board_count);
        }
        labelled_hands hands = {0};
        check_board(check, number, &hands);
        pthread_mutex_lock(&check->lock);
        check->result->hands += hands.count;
        check->result->mismatches += hands.result.mismatches;
        if (hands.result.mismatches > 0 && number < check->first_bad_board) {
            check->first_bad_board = number;
            check->result->first = hands.result.first;
        }
        pthread_mutex_unlock(&check->lock);
    }
}

/* Those that the game's deck has. */
static void list_flops(label_check *check) {
    uint32_t multiplicities[CANONICAL_FLOPS];
    hr_canonical_boards(3, (hr_card *)check->flops, multiplicities, CANONICAL_FLOPS);
    for (size_t i = 0; i < CANONICAL_FLOPS; i++) {
        if ((hr_card_set(check->flops[i], 3) & ~hr_deck_cards(&hr_games[check->game])) == 0) {
            memmove(check->flops[check->flop_count++], check->flops[i], 3);
        }
    }
}

int check_labels(label_call *call, hr_game game, uint64_t boards, const check_options *options,
                 label_result *result) {
    *result = (label_result){0};
    label_check check = {.call = call,
                         .game = game,
                         .options = options,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .result = result,
                         .first_bad_board = UINT64_MAX};
    if (hr_games[game].takes_ranges) {
        list_flops(&check);
    }
    check.board_count = check.flop_count + boards * (hr_games[game].takes_ranges ? 2 : 3);
    return hr_run_workers(options->threads, take_boards, &check);
}
