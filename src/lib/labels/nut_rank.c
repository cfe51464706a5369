/* How many different ranks beat a hand. Suits matter only in a flush, and a board allows a flush in
 * at most one suit. So the opponent's holdings come down to 91 pairs of faces, and the flushes. */
#include "lib/kernel/omaha.h"
#include "lib/labels/labels.h"

#include <string.h>

enum { NO_FLUSH = 3 };

/* What all seats of a row share. */
typedef struct {
    const hr_order *order;
    bool is_omaha;
    hr_tally cards;
    unsigned suit;          /* in which a flush is possible */
    unsigned flush_needs;   /* so many of the opponent's two cards, or NO_FLUSH */
    const hr_rank *by_pair; /* the ranks without a flush, by hr_pair_index */
    hr_rank own_by_pair[HR_FACE_PAIRS];
} opened_board;

/* Counts the different ranks that beat one. A new stamp empties the set. */
typedef struct {
    uint16_t *stamps; /* by rank */
    uint16_t stamp;
    hr_rank to_beat;
    unsigned count;
} better_ranks;

static hr_tally tally_places(const hr_card *first, size_t places, size_t stride, size_t *count) {
    hr_tally tally = {0};
    for (*count = 0; *count < places && first[*count * stride] != HR_NO_CARD; ++*count) {
        tally = hr_tally_join(tally, hr_tally_card(first[*count * stride]));
    }
    return tally;
}

/* A pair that the deck cannot deal gets a rank that means nothing. */
static void rank_pairs(opened_board *board, size_t size) {
    hr_rank *next = board->own_by_pair;
    HR_UNROLL
    for (unsigned higher = 0; higher < HR_FACES; higher++) {
        hr_rank_with_each_face(board->order, board->cards.key + hr_key_of_face(higher), size + 2,
                               higher + 1, next);
        next += higher + 1;
    }
    board->by_pair = board->own_by_pair;
}

/* False before the flop, and for cards that are no board. */
static bool open_board(const hr_label_block *block, size_t row, opened_board *board) {
    size_t size = 0;
    board->cards = tally_places(hr_board_cards(block, 0) + row, block->board, block->stride, &size);
    if (size < HR_MIN_BOARD || !hr_tally_valid(board->cards)) {
        return false;
    }
    const unsigned marks = hr_tally_suits_with(board->cards, 3);
    board->suit = marks != 0 ? hr_marked_suit(marks) : 0;
    const unsigned suited = hr_count_cards(hr_suit_faces(board->cards.bits, board->suit));
    board->flush_needs = marks == 0 ? NO_FLUSH : board->is_omaha ? 2 : 5 - suited;
    if (board->is_omaha || (size == HR_MIN_BOARD && board->order == &hr_orders[HR_ORDER_HIGH])) {
        board->by_pair = hr_omaha_row(board->cards, size);
    } else {
        rank_pairs(board, size);
    }
    return true;
}

/* Without a branch, which would often be mispredicted. Ranks that do not count go to entry 0. */
HR_INLINE void add_rank(better_ranks *set, hr_rank rank, unsigned can_be_held) {
    const unsigned counted = rank & -(can_be_held & (rank < set->to_beat));
    set->count += set->stamps[counted] != set->stamp;
    set->stamps[counted] = set->stamp;
}

/* `unseen` has the faces that the opponent may hold in each suit. */
HR_INLINE void add_plain_ranks(const opened_board *board, const unsigned unseen[HR_SUITS],
                               better_ranks *set) {
    /* The faces that are left once and twice: in any suit, and outside the flush's suit. */
    unsigned off_once = 0;
    unsigned off_twice = 0;
    for (unsigned suit = 1; suit < HR_SUITS; suit++) {
        off_twice |= off_once & unseen[suit ^ board->suit];
        off_once |= unseen[suit ^ board->suit];
    }
    const unsigned harmless = board->flush_needs > 1 ? unseen[board->suit] : 0;
    const unsigned once = off_once | harmless;
    const unsigned twice = off_twice | (off_once & harmless);
    const hr_rank *next = board->by_pair;
    HR_UNROLL
    for (unsigned higher = 0; higher < HR_FACES; higher++) {
        /* Two cards of the flush's suit must not meet. */
        const bool goes_with_any = (board->flush_needs == NO_FLUSH ? once : off_once) >> higher & 1;
        const unsigned partners = goes_with_any ? once : once >> higher & 1 ? off_once : 0;
        HR_UNROLL
        for (unsigned lower = 0; lower < higher; lower++) {
            add_rank(set, *next++, partners >> lower & 1);
        }
        add_rank(set, *next++, twice >> higher & 1);
    }
}

/* Two cards that make a flush make nothing better, so their other ranks play no part. */
HR_INLINE void add_flushes(const opened_board *board, unsigned unseen, better_ranks *set) {
    const hr_rank *flushes = board->order->by_mask;
    const unsigned on_board = hr_suit_faces(board->cards.bits, board->suit);
    for (unsigned rest = unseen; rest != 0; rest &= rest - 1) {
        const unsigned first = rest & -rest;
        add_rank(set, flushes[on_board | first], board->flush_needs <= 1);
        for (unsigned later = rest ^ first; later != 0; later &= later - 1) {
            const unsigned both = first | (later & -later);
            add_rank(set,
                     board->is_omaha ? hr_omaha_flush(both, on_board) : flushes[on_board | both],
                     true);
        }
    }
}

static unsigned count_better_ranks(const opened_board *board, hr_tally hand, better_ranks set) {
    const unsigned deck = HR_FACE_MASKS - (1U << hr_face(board->order->lowest_card));
    unsigned unseen[HR_SUITS];
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        unseen[suit] = deck & ~hr_suit_faces(board->cards.bits | hand.bits, suit);
    }
    set.stamps[0] = set.stamp;
    if (board->flush_needs > 0) {
        add_plain_ranks(board, unseen, &set);
    }
    if (board->flush_needs != NO_FLUSH) {
        add_flushes(board, unseen[board->suit], &set);
    }
    return set.count;
}

_Static_assert(HR_LABEL_ROWS *HR_DECK <= UINT16_MAX, "each hand of a block has its own stamp");

void hr_label_nut_ranks(const hr_label_block *block, hr_label_column *nut_ranks) {
    const hr_rules *rules = &hr_games[block->game];
    opened_board board = {.order = &hr_orders[rules->order],
                          .is_omaha = rules->play == HR_PLAY_TWO_AND_THREE};
    uint16_t stamps[HR_MOST_RANKS + 1];
    memset(stamps, 0, (board.order->ranks + 1U) * sizeof stamps[0]);
    uint16_t stamp = 0;
    for (size_t row = 0; row < block->count; row++) {
        const bool has_board = open_board(block, row, &board);
        for (size_t seat = 0; seat < block->seats; seat++) {
            const hr_rank rank = block->ranks[seat][row];
            nut_ranks[seat][row] = 0;
            if (has_board && rank != 0) {
                const hr_tally hand = tally_places(hr_hand_cards(block, seat, 0) + row, block->hand,
                                                   block->stride, &(size_t){0});
                const better_ranks set = {stamps, ++stamp, rank, 0};
                nut_ranks[seat][row] = (uint16_t)(1 + count_better_ranks(&board, hand, set));
            }
        }
    }
}
