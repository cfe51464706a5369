/* Generates the hands of each self-check, and compares the kernels with the reference on them.
 *
 * The reference is slow, and no game cares which suit is which. So of the up to 24 hands that
 * differ only by the names of their suits, the reference ranks one, and the kernels rank all. */
#include "check/self/self_check.h"

#include "check/cases/deal_search.h"
#include "check/cases/showdowns.h"
#include "check/reference/reference.h"
#include "lib/core/combinations.h"
#include "lib/eval/winners.h"
#include "lib/kernel/scalar.h"
#include "lib/os/threads.h"

#include <errno.h>
#include <handrank/cards.h>
#include <handrank/eval.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Threads take chunks of work, and compare the hands of each on every kernel. */
enum { BATCH_HANDS = 1024, DEALS_A_CHUNK = 250 };

typedef struct {
    size_t seats, width, count;
    hr_card cards[DEALS_A_CHUNK * HR_LARGEST_DECK];
    hr_rank ranks[DEALS_A_CHUNK * HR_DECK];
    uint64_t winners[DEALS_A_CHUNK];
    size_t invalid;
} judged_deals;

/* One thread's. */
typedef struct {
    const hr_scoring *scoring;
    const check_options *options;
    uint64_t chunk;
    size_t count; /* hands in the batch */
    hr_card cards[BATCH_HANDS * HR_MAX_CARDS];
    hr_rank expected[BATCH_HANDS];
    judged_deals deals;                          /* by the reference */
    hr_rank deal_ranks[DEALS_A_CHUNK * HR_DECK]; /* these two by a kernel */
    uint64_t deal_winners[DEALS_A_CHUNK];
    check_result result;
    uint64_t first_bad_chunk;
} checker;

typedef struct {
    uint64_t chunks;
    const void *context;
    void (*fill)(const void *context, checker *work); /* adds the hands of work->chunk */
} check_plan;

static size_t width_of(const checker *work) {
    return hand_width(*work->scoring);
}

static void note_mismatch(checker *work, wrong_rank what, size_t hand) {
    if (work->result.mismatches++ == 0) {
        memcpy(what.cards, work->cards + hand * width_of(work), width_of(work));
        work->result.first = what;
        work->first_bad_chunk = work->chunk;
    }
}

/* Also wipes `got`, so that the next call cannot pass by writing nothing. */
static void compare_ranks(checker *work, const char *kernel, const char *call, hr_rank *got,
                          size_t invalid) {
    const uint64_t before = work->result.mismatches;
    if (memcmp(got, work->expected, work->count * sizeof got[0]) != 0) {
        for (size_t i = 0; i < work->count; i++) {
            if (got[i] != work->expected[i]) {
                note_mismatch(
                    work, (wrong_rank){kernel, call, {0}, got[i], work->expected[i], false, false},
                    i);
            }
        }
    }
    for (size_t i = 0; i < work->count; i++) {
        invalid -= work->expected[i] == 0;
    }
    if (invalid != 0 && work->result.mismatches == before) {
        note_mismatch(work, (wrong_rank){kernel, call, {0}, got[0], got[0], true, false}, 0);
    }
    memset(got, 0x7F, work->count * sizeof got[0]);
}

/* A call of 1 to 70 hands, and then one of the rest. Short batches have paths of their own. */
static size_t next_length(const checker *work, size_t done) {
    const size_t length = done > 0 ? work->count - done : 1 + hr_mix(work->chunk) % 70;
    return length < work->count - done ? length : work->count - done;
}

static void check_rows(checker *work, const hr_kernel *kernel, hr_rank *got) {
    size_t invalid = 0;
    for (size_t done = 0; done < work->count; done += next_length(work, done)) {
        invalid += kernel->rank->rows(work->scoring, work->cards + done * width_of(work),
                                      next_length(work, done), got + done);
    }
    compare_ranks(work, kernel->name, "rows", got, invalid);
}

static void check_holdings(checker *work, const hr_kernel *kernel, const hr_card *board,
                           hr_rank *got) {
    const size_t size = work->scoring->hand;
    hr_card holdings[BATCH_HANDS * HR_MAX_HAND];
    for (size_t i = 0; i < work->count; i++) {
        memcpy(holdings + i * size, work->cards + i * width_of(work), size);
    }
    size_t invalid = 0;
    for (size_t done = 0; done < work->count; done += next_length(work, done)) {
        invalid += kernel->rank->holdings(work->scoring, holdings + done * size,
                                          next_length(work, done), board, got + done);
    }
    compare_ranks(work, kernel->name, "holdings", got, invalid);
}

/* These calls belong to no kernel. A hand that no mask can hold gets every bit. */
static void check_masks(checker *work, hr_rank *got) {
    uint64_t masks[BATCH_HANDS];
    for (size_t i = 0, width = width_of(work); i < work->count; i++) {
        const hr_tally tally = hr_tally_cards(work->cards + i * width, width);
        masks[i] = hr_count_cards(tally.bits) == width ? tally.bits : UINT64_MAX;
    }
    compare_ranks(work, "library", "masks", got,
                  hr_eval_masks(work->scoring->game, masks, work->count, got));
}

static void check_inline(checker *work, hr_rank *got) {
    for (size_t i = 0, width = width_of(work); i < work->count; i++) {
        const hr_card *cards = work->cards + i * width;
        const hr_hand hand = hr_hand_join(hr_hand_with(hr_hand_empty(), cards, 2),
                                          hr_hand_with(hr_hand_empty(), cards + 2, width - 2));
        got[i] = work->expected[i] != 0 && i % 2 == 0 ? hr_hand_rank_unchecked(hand)
                                                      : hr_hand_rank(hand);
    }
    compare_ranks(work, "library", "inline", got, hr_count_invalid(got, work->count));
}

/* Checks and empties the batch. If all its hands have one board, pass that too. */
static void check_batch(checker *work, const hr_card *common_board) {
    const hr_scoring *scoring = work->scoring;
    const size_t count = work->count;
    if (count == 0) {
        return;
    }
    hr_card by_position[HR_MAX_CARDS][BATCH_HANDS];
    hr_columns columns = {0};
    for (size_t position = 0, width = width_of(work); position < width; position++) {
        columns.at[position] = by_position[position];
        for (size_t i = 0; i < count; i++) {
            by_position[position][i] = work->cards[i * width + position];
        }
    }
    hr_rank got[BATCH_HANDS] = {0};
    for (size_t k = 0; k < work->options->kernel_count; k++) {
        const hr_kernel *kernel = work->options->kernels[k];
        check_rows(work, kernel, got);
        compare_ranks(work, kernel->name, "columns", got,
                      kernel->rank->columns(scoring, &columns, count, got));
        if (common_board != NULL) {
            check_holdings(work, kernel, common_board, got);
        }
    }
    if (scoring->play != HR_PLAY_TWO_AND_THREE && scoring->play != HR_PLAY_BADUGI &&
        scoring->side == HR_SIDE_HIGH) {
        check_masks(work, got);
        if (hr_is_high(scoring->order)) {
            check_inline(work, got);
        }
    }
    work->result.hands += count;
    work->count = 0;
}

/* Adds a hand with its board, and the reference's rank for it. Checks the batch when it is full. */
static void add_to_batch(checker *work, const hr_card *cards, hr_rank expected) {
    memcpy(work->cards + work->count * width_of(work), cards, width_of(work));
    work->expected[work->count++] = expected;
    work->result.hands_by_rank[expected <= HR_MOST_RANKS ? expected : 0]++;
    if (work->count == BATCH_HANDS) {
        check_batch(work, NULL);
    }
}

typedef struct {
    const check_plan *plan;
    const hr_scoring *scoring;
    const check_options *options;
    checker *checkers; /* one for each thread */
    _Atomic uint64_t next_chunk;
    pthread_mutex_t lock; /* over the rest */
    check_result *total;
    uint64_t first_bad_chunk;
} shared_check;

static void add_to_total(shared_check *all, const checker *work) {
    pthread_mutex_lock(&all->lock);
    if (work->first_bad_chunk < all->first_bad_chunk) {
        all->first_bad_chunk = work->first_bad_chunk;
        all->total->first = work->result.first;
    }
    all->total->hands += work->result.hands;
    all->total->mismatches += work->result.mismatches;
    for (size_t rank = 0; rank <= HR_MOST_RANKS; rank++) {
        all->total->hands_by_rank[rank] += work->result.hands_by_rank[rank];
    }
    pthread_mutex_unlock(&all->lock);
}

static void take_chunks(void *context, unsigned worker) {
    shared_check *all = context;
    checker *work = &all->checkers[worker];
    work->scoring = all->scoring;
    work->options = all->options;
    work->first_bad_chunk = UINT64_MAX;
    while ((work->chunk = atomic_fetch_add(&all->next_chunk, 1)) < all->plan->chunks) {
        if (worker == 0 && all->options->show_progress != NULL) {
            all->options->show_progress(work->chunk, all->plan->chunks);
        }
        all->plan->fill(all->plan->context, work);
        check_batch(work, NULL);
    }
    add_to_total(all, work);
}

static int run_checkers(const check_plan *plan, const hr_scoring *scoring,
                        const check_options *options, check_result *result) {
    memset(result, 0, sizeof *result);
    const unsigned threads =
        plan->chunks < options->threads ? (unsigned)plan->chunks : options->threads;
    if (threads == 0) {
        return 0;
    }
    checker *checkers = calloc(threads, sizeof *checkers);
    if (checkers == NULL) {
        return ENOMEM;
    }
    shared_check all = {plan,   scoring,   options, checkers, 0, PTHREAD_MUTEX_INITIALIZER,
                        result, UINT64_MAX};
    const int failure = hr_run_workers(threads, take_chunks, &all);
    free(checkers);
    return failure;
}

enum { RENAMINGS = 24, SPOIL_ONE_IN = 16 };

typedef struct {
    uint8_t suit[RENAMINGS][HR_SUITS];
} renamings;

static hr_rank rank_by_reference(const hr_scoring *scoring, const hr_card *cards) {
    return reference_rank(scoring->game, scoring->side, cards, scoring->hand, scoring->board);
}

static renamings list_renamings(void) {
    renamings all;
    size_t count = 0;
    for (unsigned code = 0; code < 256; code++) {
        const uint8_t suit[] = {code & 3, code >> 2 & 3, code >> 4 & 3, code >> 6};
        if ((1U << suit[0] | 1U << suit[1] | 1U << suit[2] | 1U << suit[3]) == 0xF) {
            memcpy(all.suit[count++], suit, sizeof suit);
        }
    }
    return all;
}

/* Swapping two suits that hold the same faces gives the same hand, so those must keep their order.
 */
static bool gives_a_new_hand(const uint8_t suit[HR_SUITS], const unsigned faces[HR_SUITS]) {
    for (unsigned i = 1; i < HR_SUITS; i++) {
        if (faces[i - 1] == faces[i] && suit[i - 1] > suit[i]) {
            return false;
        }
    }
    return true;
}

/* Does nothing unless the hand's suits are in descending order of their faces, which makes it the
 * one that stands for all its renamings. */
static void add_renamings(const renamings *all, checker *work, const hr_card *hand, size_t width,
                          hr_random *random) {
    unsigned faces[HR_SUITS] = {0};
    for (size_t i = 0; i < width; i++) {
        faces[hr_suit(hand[i])] |=
            (1U << hr_face(hand[i])) % HR_FACE_MASKS; /* a joker has no suit */
    }
    if ((faces[0] < faces[1]) | (faces[1] < faces[2]) | (faces[2] < faces[3])) {
        return;
    }
    hr_card shuffled[HR_MAX_CARDS];
    memcpy(shuffled, hand, width);
    shuffle_cards(shuffled, width, random);
    const hr_rank expected = rank_by_reference(work->scoring, shuffled);
    for (size_t n = 0; n < RENAMINGS; n++) {
        if (gives_a_new_hand(all->suit[n], faces)) {
            hr_card renamed[HR_MAX_CARDS];
            for (size_t i = 0; i < width; i++) {
                renamed[i] =
                    shuffled[i] >= HR_JOKER
                        ? shuffled[i]
                        : hr_make_card(hr_face(shuffled[i]), all->suit[n][hr_suit(shuffled[i])]);
            }
            add_to_batch(work, renamed, expected);
        }
    }
}

/* A chunk is the hands that have the same two lowest cards, or a card alone. */
static void add_hands_that_start_alike(const void *context, checker *work) {
    const size_t width = width_of(work);
    const size_t alike = width < 2 ? width : 2;
    const hr_card deck_end = hr_deck_end(rules_in(*work->scoring));
    hr_card hand[HR_LARGEST_DECK] = {work->chunk / HR_LARGEST_DECK, work->chunk % HR_LARGEST_DECK};
    if (hand[0] < work->scoring->order->lowest_card ||
        (width > 1 ? hand[0] >= hand[1] : hand[0] != hand[1]) ||
        hand[1] + 1 + width - alike > deck_end) {
        return;
    }
    hr_random random = hr_random_stream(work->options->seed, work->chunk);
    hr_first_combination(hand + alike, width - alike, hand[1] + 1);
    do {
        add_renamings(context, work, hand, width, &random);
    } while (hr_next_combination(hand + alike, width - alike, deck_end));
}

int check_every_hand(const hr_scoring *scoring, const check_options *options,
                     check_result *result) {
    const renamings all = list_renamings();
    const check_plan plan = {HR_LARGEST_DECK * HR_LARGEST_DECK, &all, add_hands_that_start_alike};
    return run_checkers(&plan, scoring, options, result);
}

/* Repeats a card, or puts any byte in its place. */
static void spoil(hr_card *cards, uint32_t width, hr_random *random) {
    const hr_card repeat = cards[hr_random_below(random, width)];
    const hr_card any = (hr_card)hr_random_next(random);
    cards[hr_random_below(random, width)] = any % 3 == 0 ? any : repeat;
}

/* Every other chunk deals all its hands onto the board of its first. */
static void add_dealt_hands(const void *context, checker *work) {
    const hr_scoring *scoring = work->scoring;
    const uint32_t width = scoring->hand + scoring->board;
    const uint64_t first = work->chunk * DEALS_A_CHUNK;
    const uint64_t left = *(const uint64_t *)context - first;
    const bool one_board = scoring->board > 0 && work->chunk % 2 == 1;
    hr_random random = hr_random_stream(~work->options->seed, work->chunk);
    hr_card board[HR_MAX_BOARD];
    for (uint64_t i = 0; i < left && i < DEALS_A_CHUNK; i++) {
        hr_card cards[HR_MAX_CARDS];
        hr_deal(scoring->game, work->options->seed, first + i, width, 1, cards, NULL);
        if (i == 0) {
            memcpy(board, cards + scoring->hand, scoring->board);
        }
        if (hr_random_below(&random, SPOIL_ONE_IN) == 0) {
            spoil(cards, width, &random);
        }
        if (one_board) {
            memcpy(cards + scoring->hand, board, scoring->board);
        }
        add_to_batch(work, cards, rank_by_reference(scoring, cards));
    }
    check_batch(work, one_board ? board : NULL);
}

int check_dealt_hands(const hr_scoring *scoring, uint64_t deals, const check_options *options,
                      check_result *result) {
    const check_plan plan = {(deals + DEALS_A_CHUNK - 1) / DEALS_A_CHUNK, &deals, add_dealt_hands};
    return run_checkers(&plan, scoring, options, result);
}

static void take_seat(const hr_scoring *scoring, const judged_deals *deals, size_t deal,
                      size_t seat, hr_card *cards) {
    const hr_card *row = deals->cards + deal * deals->width;
    memcpy(cards, row + seat * scoring->hand, scoring->hand);
    memcpy(cards + scoring->hand, row + deals->seats * scoring->hand, scoring->board);
}

static void judge_by_reference(const hr_scoring *scoring, judged_deals *deals, size_t deal) {
    const hr_card *row = deals->cards + deal * deals->width;
    hr_rank *ranks = deals->ranks + deal * deals->seats;
    bool valid = true;
    for (size_t i = 1; i < deals->width; i++) {
        valid &= memchr(row, row[i], i) == NULL;
    }
    hr_rank best = UINT16_MAX;
    for (size_t seat = 0; seat < deals->seats; seat++) {
        hr_card cards[HR_MAX_CARDS];
        take_seat(scoring, deals, deal, seat, cards);
        ranks[seat] = rank_by_reference(scoring, cards);
        best = ranks[seat] < best ? ranks[seat] : best;
    }
    valid &= best != 0;
    deals->invalid += !valid;
    deals->winners[deal] = 0;
    for (size_t seat = 0; seat < deals->seats; seat++) {
        deals->winners[deal] |= (uint64_t)(valid && ranks[seat] == best) << seat;
        ranks[seat] = valid ? ranks[seat] : 0;
    }
}

/* A wrong mask counts against the seats whose bits are wrong. */
static void compare_deals(checker *work, const hr_kernel *kernel, const judged_deals *expected) {
    hr_rank *ranks = memset(work->deal_ranks, 0x7F, sizeof work->deal_ranks);
    uint64_t *winners = memset(work->deal_winners, 0x7F, sizeof work->deal_winners);
    const size_t seats = expected->seats;
    const uint64_t before = work->result.mismatches;
    const size_t invalid = hr_judge_deals(kernel, work->scoring, expected->cards, seats,
                                          expected->count, winners, ranks);
    for (size_t i = 0; i < expected->count * seats; i++) {
        const uint64_t wrong_bits =
            (winners[i / seats] ^ expected->winners[i / seats]) >> i % seats;
        const bool misjudged = i % seats + 1 < seats ? wrong_bits & 1 : wrong_bits != 0;
        const bool miscounted = i + 1 == expected->count * seats && invalid != expected->invalid &&
                                work->result.mismatches == before;
        if (ranks[i] != expected->ranks[i] || misjudged || miscounted) {
            const bool same_rank = ranks[i] == expected->ranks[i];
            take_seat(work->scoring, expected, i / seats, i % seats, work->cards);
            note_mismatch(work,
                          (wrong_rank){kernel->name,
                                       "winners",
                                       {0},
                                       ranks[i],
                                       expected->ranks[i],
                                       same_rank && !misjudged,
                                       same_rank && misjudged},
                          0);
        }
    }
}

/* The chunks take turns at each number of seats that the deck allows. Each has about as many hands
 * as another check's chunk, but no fewer deals than fill a vector block and start the next. */
static void add_whole_deals(const void *context, checker *work) {
    enum { FEWEST_DEALS = 37 };
    (void)context;
    const hr_scoring *scoring = work->scoring;
    judged_deals *deals = memset(&work->deals, 0, sizeof *deals);
    deals->seats = 1 + (work->chunk + 1) % hands_in_deck(*scoring);
    deals->width = deals->seats * scoring->hand + scoring->board;
    deals->count =
        DEALS_A_CHUNK / deals->seats > FEWEST_DEALS ? DEALS_A_CHUNK / deals->seats : FEWEST_DEALS;
    hr_deal(scoring->game, work->options->seed, work->chunk * DEALS_A_CHUNK, deals->width,
            deals->count, deals->cards, NULL);
    hr_random random = hr_random_stream(~work->options->seed, work->chunk);
    for (size_t deal = 0; deal < deals->count; deal++) {
        if (hr_random_below(&random, SPOIL_ONE_IN) == 0) {
            spoil(deals->cards + deal * deals->width, (uint32_t)deals->width, &random);
        }
        judge_by_reference(scoring, deals, deal);
    }
    for (size_t k = 0; k < work->options->kernel_count; k++) {
        compare_deals(work, work->options->kernels[k], deals);
    }
    work->result.hands += deals->count;
}

int check_whole_deals(const hr_scoring *scoring, uint64_t hands, const check_options *options,
                      check_result *result) {
    const check_plan plan = {(hands + DEALS_A_CHUNK - 1) / DEALS_A_CHUNK, NULL, add_whole_deals};
    return run_checkers(&plan, scoring, options, result);
}
