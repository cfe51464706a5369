#include "lib/equity/rows/against_random.h"

#include "lib/board/sweeper.h"
#include "lib/index/index.h"

#include <stdlib.h>

/* A hand's score is the number of half pots that it wins, over all deals of the cards to come and
 * of the other hand. */
enum { SCORE_BITS = 22 };

/* About so many rows by themselves take as long as all holdings at once. */
enum { ROWS_WORTH_A_TABLE = 48 };

enum { SLOTS = 4096 };

struct hr_board_cache {
    const hr_kernel *kernel;
    hr_game game;
    atomic_uint_least32_t slots[SLOTS];
    atomic_uint_least32_t *_Atomic tables[SLOTS]; /* of scores, by hr_combo_index */
};

/* Cards to come that cannot join a flush differ only by their faces. */
static unsigned kind_of_card(hr_card card, unsigned flush_marks) {
    return flush_marks != 0 && hr_marked_suit(flush_marks) == hr_suit(card)
               ? HR_FACES + (unsigned)card
               : hr_face(card);
}

typedef struct {
    const hr_order *order;
    hr_tally hand, board;
    uint64_t stub;
    uint16_t scores[HR_FACES + HR_DECK][HR_FACES + HR_DECK]; /* from 1, by the kinds that came */
} runout_scores;

/* On the turn, the one card to come is given as both. */
HR_INLINE uint32_t score_runout(runout_scores *known, hr_card one, hr_card other) {
    const hr_tally come =
        one == other ? hr_tally_card(one) : hr_tally_join(hr_tally_card(one), hr_tally_card(other));
    const hr_tally board = hr_tally_join(known->board, come);
    const unsigned marks = hr_tally_suits_with(board, 3);
    const unsigned kinds[] = {kind_of_card(one, marks), kind_of_card(other, marks)};
    uint16_t *score = &known->scores[kinds[0]][kinds[1]];
    if (*score == 0) {
        *score = (uint16_t)(1 + hr_count_halves(known->order, known->hand, board, HR_MAX_BOARD,
                                                known->stub ^ come.bits));
        known->scores[kinds[1]][kinds[0]] = *score;
    }
    return *score - 1U;
}

static uint32_t score_alone(const hr_order *order, const hr_known_deal *deal, unsigned to_come) {
    const hr_tally hand = hr_tally_cards(deal->hands, 2);
    const hr_tally board = hr_tally_cards(deal->board, deal->board_size);
    if (to_come == 0) {
        return hr_count_halves(order, hand, board, deal->board_size, deal->stub);
    }
    runout_scores known = {order, hand, board, deal->stub, {{0}}};
    uint32_t score = 0;
    for (uint64_t rest = deal->stub; rest != 0; rest &= rest - 1) {
        const hr_card one = hr_first_tally_card(rest);
        score += to_come == 1 ? score_runout(&known, one, one) : 0;
        for (uint64_t later = rest & (rest - 1); to_come == 2 && later != 0; later &= later - 1) {
            score += score_runout(&known, one, hr_first_tally_card(later));
        }
    }
    return score;
}

static hr_card renamed(hr_card card, const hr_board_class *class) {
    return hr_make_card(hr_face(card), class->suits[hr_suit(card)]);
}

typedef struct {
    hr_units ones[HR_PADDED_COMBOS], scores[HR_PADDED_COMBOS];
} all_holdings;

/* Adds every way to deal so many more of `cards`. */
static void sweep_runouts(const hr_board_cache *cache, hr_card *board, unsigned count,
                          unsigned to_come, uint64_t cards, all_holdings *sums) {
    if (to_come == 0) {
        hr_tiles tiles;
        hr_find_tiles(cache->game, board, count, NULL, &tiles);
        hr_sweeper_of(cache->kernel)
            ->add_tiles(&tiles, sums->ones, (hr_unit_values){.wins = sums->scores});
    }
    for (; to_come > 0 && cards != 0; cards &= cards - 1) {
        board[count] = hr_bottom_card(cards);
        sweep_runouts(cache, board, count + 1, to_come - 1, cards & (cards - 1), sums);
    }
}

/* A board and a number of cards to come, as a slot and a tag among those that share the slot. */
typedef struct {
    hr_board_class class;
    unsigned to_come;
    size_t slot;
    uint32_t tag; /* from 1 */
} cache_key;

static cache_key key_of(const hr_known_deal *deal, unsigned to_come) {
    enum { FLOPS = 1755, TURNS = 16432 };
    /* Flops and turns each have two runs of numbers: as they are, and with cards to come. */
    const uint32_t first = deal->board_size == HR_MIN_BOARD  ? (to_come > 0) * FLOPS
                           : deal->board_size < HR_MAX_BOARD ? 2 * FLOPS + (to_come > 0) * TURNS
                                                             : 2 * (FLOPS + TURNS);
    const hr_board_class class =
        hr_classify_board(hr_tally_cards(deal->board, deal->board_size).bits);
    const uint32_t number = first + class.index;
    return (cache_key){class, to_come, number % SLOTS, number / SLOTS + 1};
}

/* NULL if there is no memory. */
static atomic_uint_least32_t *table_of_slot(hr_board_cache *cache, size_t slot) {
    atomic_uint_least32_t *none = NULL;
    atomic_uint_least32_t *made =
        cache->tables[slot] == NULL ? calloc(HR_MAX_COMBOS, sizeof *made) : NULL;
    if (made != NULL && !atomic_compare_exchange_strong(&cache->tables[slot], &none, made)) {
        free(made);
    }
    return cache->tables[slot];
}

/* Each entry has its tag beside its score, so that a reader never takes another board's. Without
 * memory, rows only go on being worked out by themselves. */
static void fill_table(hr_board_cache *cache, const hr_known_deal *deal, const cache_key *key) {
    atomic_uint_least32_t *table = table_of_slot(cache, key->slot);
    all_holdings *sums = table != NULL ? calloc(1, sizeof *sums) : NULL;
    if (sums == NULL) {
        return;
    }
    hr_card board[HR_MAX_BOARD];
    uint64_t cards = hr_deck_cards(&hr_games[cache->game]);
    for (unsigned i = 0; i < deal->board_size; i++) {
        board[i] = renamed(deal->board[i], &key->class);
        cards ^= hr_card_bit(board[i]);
    }
    for (size_t i = 0; i < HR_PADDED_COMBOS; i++) {
        sums->ones[i] = 1;
    }
    sweep_runouts(cache, board, deal->board_size, key->to_come, cards, sums);
    for (size_t i = 0; i < HR_MAX_COMBOS; i++) {
        atomic_store_explicit(&table[i], key->tag << SCORE_BITS | (uint32_t)sums->scores[i],
                              memory_order_relaxed);
    }
    free(sums);
}

/* What a slot holds. Threads may overwrite one another's votes, which only delays a table. */
typedef union {
    struct {
        uint8_t owner,
            candidate; /* tags: of the table's board, and of the one that may replace it */
        uint8_t votes; /* rows that had the candidate, less rows that had another board */
    } is;
    uint32_t bits;
} slot_state;

static void vote(hr_board_cache *cache, const hr_known_deal *deal, const cache_key *key,
                 slot_state state, unsigned votes) {
    if (state.is.candidate != key->tag && state.is.votes > votes) {
        state.is.votes -= votes;
    } else {
        state.is.votes = (uint8_t)(state.is.candidate == key->tag ? state.is.votes + votes : votes);
        state.is.candidate = (uint8_t)key->tag;
    }
    const bool has_won = state.is.votes >= ROWS_WORTH_A_TABLE;
    if (has_won) {
        state = (slot_state){.is = {.owner = (uint8_t)key->tag}};
    }
    atomic_store_explicit(&cache->slots[key->slot], state.bits, memory_order_relaxed);
    if (has_won) {
        fill_table(cache, deal, key);
    }
}

static uint32_t score_with_cache(const hr_order *order, const hr_known_deal *deal,
                                 unsigned to_come) {
    hr_board_cache *cache = deal->cache;
    const cache_key key = key_of(deal, to_come);
    const slot_state state = {
        .bits = atomic_load_explicit(&cache->slots[key.slot], memory_order_relaxed)};
    const atomic_uint_least32_t *table = state.is.owner == key.tag ? cache->tables[key.slot] : NULL;
    if (table != NULL) {
        const size_t combo = hr_two_card_index(hr_card_bit(renamed(deal->hands[0], &key.class)) |
                                               hr_card_bit(renamed(deal->hands[1], &key.class)));
        const uint32_t entry = atomic_load_explicit(&table[combo], memory_order_relaxed);
        if (entry >> SCORE_BITS == key.tag) {
            return entry % (1U << SCORE_BITS);
        }
    }
    /* Of the quick rows, one in eight votes for all, so that threads seldom write to one place. */
    if (to_come > 0 || (deal->hands[0] + deal->hands[1]) % 8 == 0) {
        vote(cache, deal, &key, state, to_come > 0 ? 1 : 8);
    }
    return score_alone(order, deal, to_come);
}

static double share_of_pots(const hr_order *order, const hr_known_deal *deal, unsigned to_come) {
    const unsigned left = hr_count_cards(deal->stub);
    const unsigned runouts = to_come == 0 ? 1 : to_come == 1 ? left : left * (left - 1) / 2;
    const unsigned halves = runouts * (left - to_come) * (left - to_come - 1);
    return (double)(deal->cache != NULL ? score_with_cache : score_alone)(order, deal, to_come) /
           halves;
}

hr_board_cache *hr_new_board_cache(const hr_kernel *kernel, hr_game game) {
    hr_board_cache *cache = calloc(1, sizeof *cache);
    if (cache != NULL) {
        cache->kernel = kernel;
        cache->game = game;
    }
    return cache;
}

void hr_free_board_cache(hr_board_cache *cache) {
    for (size_t slot = 0; cache != NULL && slot < SLOTS; slot++) {
        free(cache->tables[slot]);
    }
    free(cache);
}

double hr_strength(const hr_order *order, const hr_known_deal *deal) {
    return share_of_pots(order, deal, 0);
}

bool hr_can_meet_random_hand(const hr_spot *shape) {
    return hr_has_two_cards(shape) && shape->players == 1 && shape->board.count >= HR_MIN_BOARD;
}

void hr_equity_against_random(const hr_order *order, const hr_known_deal *deal, double *equities) {
    *equities = share_of_pots(order, deal, HR_MAX_BOARD - deal->board_size);
}
