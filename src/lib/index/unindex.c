/* From an index back to cards. Sets of cards are by hr_tally_bit. */
#include "lib/core/tally.h"
#include "lib/index/tables.h"

#include <handrank/index.h>
#include <math.h>
#include <string.h>

typedef struct {
    uint64_t hole;
    uint64_t board; /* with its faces counted as if the hole cards' were not there */
} card_sets;

HR_INLINE const hr_suit_split *find_split(const hr_index_range *range, uint32_t index) {
    const hr_suit_split *split =
        &hr_index_table.splits[range->splits[index >> range->bucket_shift]];
    while (HR_UNLIKELY(index >= split->end_index)) {
        split++;
    }
    return split;
}

/* The greatest number whose term is at most `limit`. */
HR_INLINE uint32_t invert_term(unsigned i, unsigned place, uint32_t limit) {
    if (i >= 2) {
        return hr_index_table.late_numbers[place][limit];
    }
    /* Floats are exact here, as a pair of suits has fewer than 2^19 ways. */
    const uint32_t root = (uint32_t)(int32_t)sqrtf((float)(int32_t)(8 * limit + 1));
    return limit ^ ((limit ^ (root - 1) / 2) & -place);
}

HR_INLINE void add_suit(const hr_suit_split *split, unsigned i, uint32_t number, card_sets *sets) {
    if (i < 2) {
        const uint64_t own = hr_index_table.sets[split->in_hole[i]][number % split->hole_ways[i]];
        sets->hole |= own << split->shifts[i];
        number /= split->hole_ways[i];
    }
    sets->board |= (uint64_t)hr_index_table.sets[split->on_board[i]][number] << split->shifts[i];
}

HR_INLINE card_sets find_sets(const hr_index_range *range, uint32_t index) {
    const hr_suit_split *split = find_split(range, index);
    uint32_t rest = index - split->first_index;
    card_sets sets = {0};
    HR_UNROLL
    for (unsigned i = HR_SUITS - 1; i > 0; i--) {
        const uint32_t number = invert_term(i, split->places[i], rest / split->scales[i]);
        rest -= split->scales[i] * hr_index_table.terms[split->places[i]][number];
        add_suit(split, i, number, &sets);
    }
    add_suit(split, 0, rest, &sets);
    return sets;
}

/* Makes room for the lowest of these hole cards: the board's faces from there on move up by one. */
HR_INLINE uint64_t open_gap(uint64_t board, uint64_t hole) {
    const uint64_t suit = (uint64_t)UINT16_MAX << (__builtin_ctzll(hole) & 48);
    return board + (board & suit & -(hole & -hole));
}

HR_INLINE void list_set(uint64_t set, size_t count, hr_card *cards) {
    HR_UNROLL
    for (size_t i = 0; i < count; i++, set &= set - 1) {
        cards[i] = hr_index_table.cards[__builtin_ctzll(set)];
    }
}

size_t hr_unindex_batch(const uint32_t *indices, size_t board_count, size_t rows, hr_card *cards) {
    if (cards == NULL || board_count > HR_MAX_BOARD) {
        return rows;
    }
    const hr_index_range *range = &hr_index_table.ranges[true][board_count];
    size_t invalid = 0;
    for (size_t row = 0; row < rows; row++, cards += 2 + board_count) {
        if (HR_UNLIKELY(indices == NULL || indices[row] >= range->states)) {
            memset(cards, UINT8_MAX, 2 + board_count);
            invalid++;
            continue;
        }
        const card_sets sets = find_sets(range, indices[row]);
        const uint64_t second = sets.hole & (sets.hole - 1);
        list_set(sets.hole, 2, cards);
        list_set(open_gap(open_gap(sets.board, sets.hole), second), board_count, cards + 2);
    }
    return invalid;
}

/* Of the 24 ways to rename the suits, those that only swap equal suits give the same board. */
static uint32_t count_class(uint64_t board) {
    uint32_t boards = 24;
    for (unsigned suit = 1; suit < HR_SUITS; suit++) {
        unsigned equals = 1;
        for (unsigned earlier = 0; earlier < suit; earlier++) {
            equals += hr_suit_faces(board, earlier) == hr_suit_faces(board, suit);
        }
        boards /= equals;
    }
    return boards;
}

size_t hr_canonical_boards(size_t board_count, hr_card *boards, uint32_t *multiplicities,
                           size_t capacity) {
    if (board_count > HR_MAX_BOARD) {
        return 0;
    }
    const hr_index_range *range = &hr_index_table.ranges[false][board_count];
    for (uint32_t i = 0; i < range->states && i < capacity; i++) {
        const uint64_t board = find_sets(range, i).board;
        if (boards != NULL) {
            list_set(board, board_count, boards + i * board_count);
        }
        if (multiplicities != NULL) {
            multiplicities[i] = count_class(board);
        }
    }
    return range->states;
}
