/* What the equity tests share: questions as text, and seeded ones that are small enough to check.
 */
#ifndef HANDRANK_TESTS_EQUITY_QUESTIONS_H
#define HANDRANK_TESTS_EQUITY_QUESTIONS_H

#include "support.h"

#include "lib/core/cards.h"
#include "lib/core/random.h"
#include "lib/core/text.h"
#include "lib/equity/equity.h"

#include <math.h>
#include <string.h>

enum { SEATS = HR_MAX_EQUITY_PLAYERS };

typedef struct {
    hr_game game;
    size_t count;
    char players[SEATS][512];
    card_list board, dead;
} question;

#define assert_near(a, b, most)                                                                    \
    do {                                                                                           \
        if (!(fabs((a) - (b)) <= (most))) {                                                        \
            fail_msg("%.15g is not within %g of %.15g", (double)(a), (double)(most), (double)(b)); \
        }                                                                                          \
    } while (0)

/* Players are set apart by '|'. */
static inline question question_of(hr_game game, const char *players, const char *board,
                                   const char *dead) {
    question q = {.game = game, .board = cards_of(board), .dead = cards_of(dead)};
    while (*players != '\0') {
        const size_t length = strcspn(players, "|");
        memcpy(q.players[q.count++], players, length);
        players += length + (players[length] == '|');
    }
    return q;
}

static inline question holdem(const char *players, const char *board) {
    return question_of(HR_GAME_HOLDEM, players, board, "");
}

static inline question same_range(size_t players, const char *range) {
    question q = {.game = HR_GAME_HOLDEM, .count = players};
    for (size_t seat = 0; seat < players; seat++) {
        memcpy(q.players[seat], range, strlen(range) + 1);
    }
    return q;
}

static inline hr_equity_options options_for(const question *q, hr_equity_options options) {
    options.size = sizeof options;
    options.board = q->board.at;
    options.board_count = q->board.count;
    options.dead = q->dead.at;
    options.dead_count = q->dead.count;
    return options;
}

static inline hr_status ask_with(const hr_kernel *kernel, const question *q,
                                 hr_equity_options options, hr_equity_result *result,
                                 hr_error *error) {
    const char *players[SEATS];
    for (size_t seat = 0; seat < SEATS; seat++) {
        players[seat] = q->players[seat];
    }
    options = options_for(q, options);
    return hr_equity_with(kernel, q->game, players, q->count, &options, (hr_extras){0}, result,
                          error);
}

static inline hr_equity_result answer(const question *q, hr_equity_options options) {
    hr_equity_result result;
    hr_error error;
    if (ask_with(hr_fastest_kernel(), q, options, &result, &error) != HR_OK) {
        fail_msg("%s", error.message);
    }
    return result;
}

static inline hr_equity_result exact(question q) {
    return answer(&q, (hr_equity_options){.method = HR_METHOD_EXACT});
}

/* The status is HR_OK if the question has an answer. */
static inline hr_error error_of(question q, hr_equity_options options) {
    hr_equity_result result;
    hr_error error = {HR_OK, 0, 0, ""};
    const hr_status status = ask_with(hr_fastest_kernel(), &q, options, &result, &error);
    assert_int_equal(status, error.status);
    return error;
}

static inline void assert_identical(const hr_equity_result *a, const hr_equity_result *b) {
    assert_int_equal(a->method, b->method);
    assert_int_equal(a->deals, b->deals);
    assert_memory_equal(a->players, b->players, sizeof a->players);
}

/* The game's deck in random order. By turns it favours one suit or a few faces near its start, so
 * that short decks still bring flushes, straights and ties. */
static inline card_list shuffled_deck(hr_game game, hr_random *random) {
    card_list deck = {.count = hr_deck_size(hr_rules_of(game))};
    assert_int_equal(hr_deal(game, hr_random_next(random), 0, deck.count, 1, deck.at, NULL), HR_OK);
    const unsigned bias = hr_random_below(random, 3);
    for (size_t i = 0, front = 0; i < deck.count; i++) {
        const hr_card card = deck.at[i];
        const bool favoured =
            bias == 0 ? hr_suit(card) == hr_suit(deck.at[0]) : hr_ace_low(hr_face(card)) < 7;
        if (bias < 2 && favoured && hr_random_below(random, 4) != 0) {
            deck.at[i] = deck.at[front];
            deck.at[front] = card;
            front += 1 + (front + 1 < i && hr_random_below(random, 2) == 0);
        }
    }
    return deck;
}

/* Takes the board from the start of the deck, and kills all but its first `live` cards. */
static inline question question_on(hr_game game, const card_list *deck, size_t board, size_t live) {
    question q = {.game = game, .board.count = board, .dead.count = deck->count - live};
    memcpy(q.board.at, deck->at, board);
    memcpy(q.dead.at, deck->at + live, q.dead.count);
    return q;
}

static inline void add_random_term(hr_text *text, const hr_card *cards, size_t count,
                                   hr_random *random) {
    static const char *const weights[] = {"", "", "", ":0.5", ":0.125", ":0.37", ":0.001"};
    static const char *const suffixes[] = {"", "s", "o"};
    const uint32_t first = hr_random_below(random, (uint32_t)count);
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): every deck here has cards
    const uint32_t second = (first + 1 + hr_random_below(random, (uint32_t)count - 1)) % count;
    const hr_card_name a = hr_name_card(cards[first]);
    const hr_card_name b = hr_name_card(cards[second]);
    if (count < 19 && count > 2 && hr_random_below(random, 3) == 0) {
        const char *suffix = a.text[0] == b.text[0] ? "" : suffixes[hr_random_below(random, 3)];
        hr_text_format(text, "%c%c%s", a.text[0], b.text[0], suffix);
    } else {
        hr_text_format(text, "%s%s", a.text, b.text);
    }
    hr_text_format(text, "%s,", weights[hr_random_below(random, HR_COUNT_OF(weights))]);
}

/* Weighted ranges that block one another, on any board. Some leave no deal. */
static inline question small_ranges(uint64_t seed) {
    static const hr_game games[] = {HR_GAME_HOLDEM, HR_GAME_HOLDEM, HR_GAME_SHORT_DECK,
                                    HR_GAME_SHORT_DECK_TRIPS};
    static const uint8_t spare_cards[] = {1, 2, 2, 4, 10, 12}; /* by the size of the board */
    hr_random random = hr_random_stream(6, seed);
    const hr_game game = games[hr_random_below(&random, HR_COUNT_OF(games))];
    const card_list deck = shuffled_deck(game, &random);
    const size_t players = 2 + (seed % 8 == 0 ? hr_random_below(&random, 9) : seed % 3);
    const size_t board = hr_random_below(&random, HR_MAX_BOARD + 1);
    const size_t wanted = 2 * players + HR_MAX_BOARD + spare_cards[board];
    const size_t live = wanted < deck.count ? wanted : deck.count;
    question q = question_on(game, &deck, board, live);
    for (q.count = 0; q.count < players; q.count++) {
        hr_text text = hr_text_in(q.players[q.count], sizeof q.players[0]);
        if (players == 2 && live < 14 && hr_random_below(&random, 4) == 0) {
            hr_text_add(&text, "random:0.75,");
        }
        if (players > 4) { /* or there would seldom be a deal */
            add_random_term(&text, deck.at + board + 2 * q.count, 2, &random);
        }
        const uint32_t most_terms = players > 4 ? 1 : 7 - (uint32_t)players;
        for (uint32_t terms = 1 + hr_random_below(&random, most_terms); terms > 0; terms--) {
            add_random_term(&text, deck.at + board, live - board, &random);
        }
    }
    return q;
}

/* Hands with a few unknown cards, in a game without ranges. */
static inline question small_hands(hr_game game, uint64_t seed) {
    hr_random random = hr_random_stream(seed, game);
    const hr_rules *rules = hr_rules_of(game);
    const hr_sizes sizes = rules->with_board.most != 0 ? rules->with_board : rules->alone;
    const card_list deck = shuffled_deck(game, &random);
    const size_t size = sizes.least + hr_random_below(&random, sizes.most - sizes.least + 1U);
    const size_t players = 2 + seed % 3;
    const size_t whole_board = rules->with_board.most != 0 ? HR_MAX_BOARD : 0;
    const size_t board = whole_board == 0 ? 0 : 3 + hr_random_below(&random, 3);
    question q = question_on(game, &deck, board, players * size + whole_board + 3);
    const hr_card *next = deck.at + board;
    size_t unknown_left = 4 - (whole_board - board);
    for (q.count = 0; q.count < players; q.count++) {
        const size_t unknown =
            hr_random_below(&random, (uint32_t)(unknown_left < size ? unknown_left : size) + 1);
        char *text = q.players[q.count];
        memset(text + hr_format_game_cards(game, next, size - unknown, text, sizeof q.players[0]),
               'x', unknown);
        next += size - unknown;
        unknown_left -= unknown;
    }
    return q;
}

#endif
