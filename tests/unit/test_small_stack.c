/* Library calls on a thread with 128 KiB of stack, of which the caller has used a good part. */
#include "support.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Sanitizers pad every frame, and without optimization the inlined kernels share no slots. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(__OPTIMIZE__)
#define FRAMES_ARE_INFLATED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define FRAMES_ARE_INFLATED
#endif
#endif

enum {
    STACK_BYTES = 128 << 10,
    CALLER_BYTES = 48 << 10,
    GUARD_BYTES = 1 << 20, /* so that no frame can jump over the guard */
    ROWS = 600,
    MOST_PLAYERS = 3
};

/* All that the calls read and write, to keep it off the stack under test. */
typedef struct {
    hr_card cards[ROWS * HR_DECK], parsed[ROWS * HR_DECK];
    char text[ROWS * HR_TEXT_SIZE];
    hr_rank ranks[ROWS * MOST_PLAYERS];
    uint64_t masks[ROWS];
    uint8_t verdicts[ROWS];
    hr_texture textures[ROWS];
    hr_outcome outcomes[3 * MOST_PLAYERS];
    hr_pot pots[3 * MOST_PLAYERS];
    hr_combo combos[HR_MAX_COMBOS];
    hr_equity_result result;
    double weights[MOST_PLAYERS * HR_MAX_COMBOS], frequencies[MOST_PLAYERS * HR_MAX_COMBOS];
    double equities[HR_STARTING_HANDS * HR_STARTING_HANDS];
} memory;

/* False if a call failed. Only the main thread may use cmocka's assertions. */
typedef bool calls(const void *question, memory *m);

typedef struct {
    calls *run;
    const void *question;
    memory *memory;
    bool succeeded;
} task;

static void *run_below_caller(void *argument) {
    task *self = argument;
    char caller[CALLER_BYTES];
    __asm__ volatile("" : : "r"(caller) : "memory"); /* or the compiler drops the array */
    self->succeeded = self->run(self->question, self->memory);
    return NULL;
}

/* The calls must succeed on the small stack, and give what they give on the usual one. */
static void check(calls *run, const void *question) {
#ifdef FRAMES_ARE_INFLATED
    skip();
#endif
    static memory small;
    static memory usual;
    memset(&small, 0, sizeof small);
    memset(&usual, 0, sizeof usual);
    task work = {run, question, &small, false};
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, STACK_BYTES), 0);
    assert_int_equal(pthread_attr_setguardsize(&attributes, GUARD_BYTES), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run_below_caller, &work), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    assert_true(work.succeeded);
    assert_true(run(question, &usual));
    assert_memory_equal(small.ranks, usual.ranks, sizeof small.ranks);
    assert_memory_equal(small.masks, usual.masks, sizeof small.masks);
    assert_memory_equal(small.equities, usual.equities, sizeof small.equities);
    assert_memory_equal(small.result.players, usual.result.players, sizeof small.result.players);
    assert_string_equal(small.text, usual.text);
}

static bool rank_hands(const void *question, memory *m) {
    const hr_scoring *scoring = question;
    const hr_game game = scoring->game;
    const size_t hand = scoring->hand;
    const size_t board = scoring->board;
    const hr_card *cards = m->cards;
    hr_card best[5];
    hr_deal(game, 1, 0, hand + board, ROWS, m->cards, NULL);
    if (scoring->side == HR_SIDE_LOW) {
        hr_best_low_cards(game, cards, hand, cards + hand, board, best);
        return hr_eval_low_batch(game, cards, hand, board, ROWS, m->ranks) == 0 &&
               hr_eval_low(game, cards, hand, cards + hand, board) == m->ranks[0];
    }
    /* Holdings that the board blocks are invalid, but the first is its own hand. */
    bool ok = hr_eval_holdings(game, cards, hand, ROWS, cards + hand, board, m->ranks) < ROWS &&
              hr_eval_board_batch(game, cards, hand, board, ROWS, m->ranks) == 0 &&
              hr_eval_board(game, cards, hand, cards + hand, board) == m->ranks[0] &&
              hr_check_hand(game, cards, hand, cards + hand, board, NULL) == HR_OK &&
              hr_best_cards(game, cards, hand, cards + hand, board, best) > 0 &&
              hr_describe(game, m->ranks[0], m->text, HR_TEXT_SIZE) > 0 &&
              hr_explain(game, m->ranks[0], m->ranks[1], m->text, HR_TEXT_SIZE) > 0;
    if (board == 0) {
        ok = ok && hr_eval_batch(game, cards, hand, ROWS, m->ranks) == 0 &&
             hr_eval(game, cards, hand) == m->ranks[0];
    }
    if (hr_has_one_winner(game)) {
        hr_deal(game, 2, 0, MOST_PLAYERS * hand + board, ROWS, m->cards, NULL);
        ok = ok && hr_winners_batch(game, cards, MOST_PLAYERS, hand, board, ROWS, m->masks,
                                    m->ranks) == 0;
    }
    return ok;
}

static void check_scoring(const hr_scoring *scoring) {
    check(rank_hands, scoring);
}

TEST(ranking_in_every_game) {
    for_every_scoring(check_scoring);
}

static bool compare_and_rank_masks(const void *question, memory *m) {
    (void)question;
    hr_deal(HR_GAME_HIGH, 1, 0, 14, ROWS, m->cards, NULL);
    for (size_t row = 0; row < ROWS; row++) {
        m->masks[row] = UINT64_C(0x7F) << row % 7; /* a straight flush */
    }
    return hr_compare_batch(HR_GAME_HIGH, m->cards, 7, ROWS, m->verdicts) == 0 &&
           hr_compare(HR_GAME_HIGH, m->cards, m->cards + 7, 7) == m->verdicts[0] &&
           hr_eval_masks(HR_GAME_HIGH, m->masks, ROWS, m->ranks) == 0 &&
           hr_eval_mask(HR_GAME_HIGH, m->masks[0]) == m->ranks[0];
}

TEST(verdicts_and_masks) {
    check(compare_and_rank_masks, NULL);
}

static bool parse_lines(const void *question, memory *m) {
    const size_t width = *(const size_t *)question;
    size_t length = 0;
    size_t rows = 0;
    size_t lines = 0;
    size_t bytes = 0;
    hr_deal(HR_GAME_HIGH, 1, 0, width, ROWS, m->cards, NULL);
    for (size_t row = 0; row < ROWS; row++) {
        length += hr_format_cards(m->cards + row * width, width, m->text + length, HR_TEXT_SIZE);
        m->text[length++] = '\n';
    }
    return hr_parse_lines(m->text, length, width, m->parsed, ROWS, &rows, &lines, &bytes, NULL) ==
               HR_OK &&
           memcmp(m->parsed, m->cards, ROWS * width) == 0 &&
           hr_parse_cards(m->text, strcspn(m->text, "\n"), m->parsed, width, &rows, NULL) == HR_OK;
}

TEST(parsing) {
    static const size_t widths[] = {2, 5, 10, 14, 23, 40};
    for (size_t i = 0; i < HR_COUNT_OF(widths); i++) {
        check(parse_lines, &widths[i]);
    }
}

static bool settle(const void *question, memory *m) {
    (void)question;
    static const uint64_t own_ranks[2 * MOST_PLAYERS] = {1, 2, 3, 3, 2, 1};
    const hr_pot_options twice = {.size = sizeof twice, .boards = 2};
    const hr_card *board = m->cards + 4 * MOST_PLAYERS;
    hr_player players[MOST_PLAYERS];
    size_t pots = 0;
    hr_deal(HR_GAME_OMAHA8, 1, 0, 4 * MOST_PLAYERS + 10, 1, m->cards, NULL);
    for (size_t seat = 0; seat < MOST_PLAYERS; seat++) {
        players[seat] =
            (hr_player){.cards = m->cards + 4 * seat, .card_count = 4, .chips = 10 + seat};
    }
    double expected[MOST_PLAYERS];
    return hr_expected_payouts(HR_GAME_OMAHA8, players, MOST_PLAYERS, NULL, 0, NULL, NULL, expected,
                               NULL) == HR_OK &&
           hr_pay_pots(players, MOST_PLAYERS, own_ranks, NULL, &twice, m->outcomes, m->pots, &pots,
                       NULL) == HR_OK &&
           hr_showdown_with(HR_GAME_OMAHA8, players, MOST_PLAYERS, board, 5, &twice, m->outcomes,
                            m->pots, &pots, NULL) == HR_OK &&
           hr_showdown(HR_GAME_OMAHA8, players, MOST_PLAYERS, board, 5, m->outcomes, m->pots, &pots,
                       NULL) == HR_OK &&
           hr_explain_pot(HR_GAME_OMAHA8, m->outcomes, MOST_PLAYERS, m->pots, m->text,
                          HR_REASON_SIZE) > 0;
}

static bool label_rivers(const void *question, memory *m) {
    (void)question;
    hr_deal(HR_GAME_HOLDEM, 0, 0, 7, ROWS, m->cards, NULL);
    return hr_label_batch(HR_GAME_HOLDEM, m->cards, 2, 5, ROWS, m->verdicts, m->parsed, m->ranks,
                          m->textures, NULL) == 0;
}

TEST(labels) {
    check(label_rivers, NULL);
}

TEST(showdowns_and_pots) {
    check(settle, NULL);
}

/* One thread, so that all the work is done on the small stack. */
static hr_equity_options options_for(size_t board_count, uint64_t trials) {
    static const hr_card board[] = {18, 29, 33, 4, 23}; /* 6h 9d Td 3c 7s */
    return (hr_equity_options){.size = sizeof(hr_equity_options),
                               .board = board,
                               .board_count = board_count,
                               .threads = 1,
                               .trials = trials};
}

typedef struct {
    hr_game game;
    size_t board_count;
    uint64_t trials;
    const char *players[HR_MAX_EQUITY_PLAYERS];
    hr_status status;
} equity_question;

static bool find_equity(const void *question, memory *m) {
    const equity_question *asked = question;
    const hr_equity_options options = options_for(asked->board_count, asked->trials);
    size_t count = 0;
    while (count < HR_MAX_EQUITY_PLAYERS && asked->players[count] != NULL) {
        count++;
    }
    return hr_equity(asked->game, asked->players, count, &options, &m->result, NULL) ==
               asked->status &&
           (m->result.method == HR_METHOD_SAMPLED) == (asked->trials > 0);
}

TEST(equity_by_every_method) {
#define ACE "Ax,Kx"
    static const equity_question questions[] = {
        {HR_GAME_HOLDEM, 0, 0, {"QQ+,AK", "JTs", "5%"}, HR_OK},  /* matchups */
        {HR_GAME_OMAHA8, 0, 0, {"AsAd2s3d", "KsKdQsJd"}, HR_OK}, /* triples */
        {HR_GAME_OMAHA8, 0, 0, {"AsAd2s3d", "KsKdQsJd", "8c7c6c5c"}, HR_OK},
        {HR_GAME_OMAHA8, 4, 0, {"AsAd2s3d,AhAc2h3h", "random"}, HR_OK}, /* pairs */
        {HR_GAME_OMAHA8, 3, 0, {"AAKKds", "QQJJds"}, HR_OK},            /* every deal */
        {HR_GAME_HOLDEM, 3, 0, {"random", "50%,AA:0.5"}, HR_OK},        /* sweeps */
        {HR_GAME_OMAHA, 4, 0, {"AAxx", "KKxx"}, HR_OK},
        {HR_GAME_JOKER, 0, 0, {"AsAdKsKdJk2cx", "QsQdJsJd3c4cx"}, HR_OK},
        {HR_GAME_HOLDEM, 0, 2000, {"QQ+,AK", "random", "20%"}, HR_OK}, /* sampling */
        {HR_GAME_HOLDEM, 0, 600, {ACE, ACE, ACE, ACE, ACE, ACE, ACE, ACE}, HR_OK},
        {HR_GAME_OMAHA8, 0, 2000, {"AAxx", "KKxxds", "random"}, HR_OK},
        {HR_GAME_STUD8, 0, 2000, {"random", "random"}, HR_OK},
        /* The searches for a possible deal. */
        {HR_GAME_HOLDEM, 0, 0, {ACE, ACE, ACE, ACE, ACE, ACE, ACE, ACE, ACE}, HR_ERROR_NO_DEAL},
        {HR_GAME_OMAHA, 0, 0, {"AAxx", "AAxx", "AAxx"}, HR_ERROR_NO_DEAL},
    };
    for (size_t i = 0; i < HR_COUNT_OF(questions); i++) {
        check(find_equity, &questions[i]);
    }
}

static bool answer_for_holdings(const void *question, memory *m) {
    const hr_equity_options *options = question;
    const char *range = "TT+,AQs+,76s:0.5";
    const hr_combo *const ranges[] = {m->combos, m->combos};
    size_t counts[2] = {0};
    bool ok = hr_parse_range(HR_GAME_HOLDEM, range, strlen(range), m->combos, HR_MAX_COMBOS, counts,
                             NULL) == HR_OK;
    counts[1] = counts[0];
    for (size_t i = 0; i < MOST_PLAYERS * counts[0]; i++) {
        const hr_card *cards = m->combos[i % counts[0]].cards;
        m->weights[i / counts[0] * HR_MAX_COMBOS + hr_combo_index(cards[0], cards[1])] = 1;
    }
    for (size_t players = 2; players <= MOST_PLAYERS; players++) {
        ok = ok && hr_holding_equities(HR_GAME_HOLDEM, m->weights, players, options, m->equities,
                                       m->frequencies, NULL, NULL) == HR_OK;
    }
    return ok &&
           hr_equity_of_combos(HR_GAME_HOLDEM, ranges, counts, 2, options, &m->result, NULL) ==
               HR_OK &&
           hr_holding_strengths(HR_GAME_HOLDEM, options->board, options->board_count, m->weights,
                                m->equities, NULL) == HR_OK;
}

TEST(combinations_and_holdings) {
    const hr_equity_options exact = options_for(3, 0);
    const hr_equity_options sampled = options_for(3, 2000);
    check(answer_for_holdings, &exact);
    check(answer_for_holdings, &sampled);
}

static bool find_board_values(const void *question, memory *m) {
    const size_t hand = *(const size_t *)question;
    const hr_game game = hand == 2 ? HR_GAME_HOLDEM : HR_GAME_OMAHA;
    static float weights[8 * 26];
    hr_board *board = NULL;
    hr_deal(game, 1, 0, HR_DECK, 1, m->cards, NULL);
    bool ok = hr_board_create(game, m->cards, 5, hand, m->cards, HR_DECK / hand, m->cards,
                              HR_DECK / hand, &board, NULL) == HR_OK;
    for (size_t vectors = 1; vectors <= 8; vectors++) {
        ok = ok && hr_board_values(board, weights, vectors, NULL, NULL, NULL) == HR_OK;
    }
    hr_board_free(board);
    return ok;
}

TEST(prepared_boards) {
    check(find_board_values, &(size_t){2});
    check(find_board_values, &(size_t){4});
}

static bool fill_matrix(const void *question, memory *m) {
    return hr_equity_matrix(HR_GAME_SHORT_DECK, question, m->equities, NULL) == HR_OK;
}

TEST(matrix) {
    const hr_equity_options options = options_for(0, 0);
    check(fill_matrix, &options);
}

typedef struct {
    hr_game game;
    size_t players, hand, board, rows;
    uint64_t trials;
} rows_question;

static bool solve_rows(const void *question, memory *m) {
    const rows_question *asked = question;
    const hr_equity_options options = options_for(0, asked->trials);
    const size_t width = asked->players * asked->hand + asked->board;
    for (size_t row = 0; row < asked->rows; row++) {
        hr_deal(asked->game, 1, asked->rows < ROWS ? row : 0, width, 1, m->cards + row * width,
                NULL);
    }
    return hr_equity_batch(asked->game, m->cards, asked->players, asked->hand, asked->board,
                           asked->rows, &options, m->equities, NULL) == HR_OK &&
           m->equities[0] >= 0;
}

TEST(equity_for_each_row) {
    static const rows_question questions[] = {
        {HR_GAME_HOLDEM, 2, 2, 0, 40, 0},   /* enough to fill the preflop cache */
        {HR_GAME_HOLDEM, 1, 2, 3, ROWS, 0}, /* all on one board, which gets a table */
        {HR_GAME_HOLDEM, 3, 2, 3, 40, 0},   {HR_GAME_HOLDEM, 1, 2, 4, 2, 0},
        {HR_GAME_HOLDEM, 1, 2, 5, 40, 0},   {HR_GAME_OMAHA8, 2, 4, 0, 1, 0},
        {HR_GAME_OMAHA8, 1, 4, 4, 2, 0},    {HR_GAME_STUD8, 1, 7, 0, 2, 2000},
    };
    for (size_t i = 0; i < HR_COUNT_OF(questions); i++) {
        check(solve_rows, &questions[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranking_in_every_game),
        cmocka_unit_test(verdicts_and_masks),
        cmocka_unit_test(parsing),
        cmocka_unit_test(labels),
        cmocka_unit_test(showdowns_and_pots),
        cmocka_unit_test(equity_by_every_method),
        cmocka_unit_test(combinations_and_holdings),
        cmocka_unit_test(prepared_boards),
        cmocka_unit_test(matrix),
        cmocka_unit_test(equity_for_each_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
