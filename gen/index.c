/* The tables of the suit-isomorphism index. */
#include "gen.h"

#include "lib/core/combinations.h"

static uint32_t choose(unsigned n, unsigned k) {
    return n >= k ? (uint32_t)hr_count_combinations(k, n) : 0;
}

static void describe_cards(hr_index_tables *index) {
    for (unsigned card = HR_DECK; card < HR_COUNT_OF(index->bits); card++) {
        index->bits[card] = HR_NON_CARD_BIT;
    }
    for (hr_card card = 0; card < (hr_card)HR_DECK; card++) {
        const uint64_t bit = hr_tally_bit(card);
        index->bits[card] = bit;
        index->above[card] = 2 * (hr_tally_bit(hr_make_card(HR_ACE, hr_suit(card))) - bit);
        index->cards[hr_bottom_card(bit)] = card;
        for (unsigned earlier = 0; earlier < 2; earlier++) {
            index->hole_keys[earlier * HR_DECK + card][hr_suit(card)] =
                choose(hr_face(card), earlier + 1) - (hr_shape(1, 0) << HR_KEY_SHAPE_SHIFT);
        }
    }
}

/* Counting up through the masks is colexicographic order. */
static void number_sets(hr_index_tables *index) {
    unsigned counts[HR_MAX_BOARD + 1] = {0};
    for (unsigned set = 0; set < HR_FACE_MASKS; set++) {
        const unsigned size = hr_count_cards(set);
        if (size <= HR_MAX_BOARD) {
            index->board_keys[set] = (HR_LAST_SHAPE - hr_shape(0, size)) << HR_KEY_SHAPE_SHIFT |
                                     counts[size] << HR_KEY_BOARD_SHIFT;
            index->sets[size][counts[size]++] = (uint16_t)set;
        }
    }
}

static void fill_terms(hr_index_tables *index) {
    for (unsigned place = 0; place < HR_SUITS; place++) {
        /* Three suits of one shape have at most one card each. */
        for (unsigned n = 0; n < (place < 2 ? HR_MOST_SETS : HR_FACES); n++) {
            index->terms[place][n] = choose(n + place, place + 1);
        }
        for (unsigned term = 0, n = 0; term < HR_LATE_TERMS; term++) {
            n += choose(n + 1 + place, place + 1) <= term;
            index->late_numbers[place][term] = (uint16_t)n;
        }
    }
}

typedef struct {
    hr_index_tables *index;
    unsigned splits;
    uint32_t states;
    unsigned shapes[HR_SUITS];
} split_list;

/* A group's suits are a multiset of the ways to fill their shape. Returns the number of those. */
static uint32_t add_group(hr_suit_split *split, unsigned shape, unsigned first, unsigned end,
                          uint32_t scale) {
    const unsigned in_hole = shape / HR_SIZES;
    const unsigned on_board = shape % HR_SIZES;
    const unsigned size = end - first;
    const unsigned ways = choose(HR_FACES, in_hole) * choose(HR_FACES - in_hole, on_board);
    const uint32_t multisets = choose(ways + size - 1, size);
    require((end == 1 || ways <= (size <= 2 ? HR_MOST_SETS : HR_FACES)) &&
                (end <= 2 || multisets <= HR_LATE_TERMS),
            "a group of suits has too many ways");
    for (unsigned i = first; i < end; i++) {
        split->scales[i] = scale;
        split->places[i] = (uint8_t)(i - first);
        split->in_hole[i] = (uint8_t)in_hole;
        split->on_board[i] = (uint8_t)on_board;
        split->hole_ways[i] = (uint8_t)choose(HR_FACES, in_hole);
        split->shifts[i] = (uint8_t)(16 * (end - 1 - (i - first)));
    }
    return multisets;
}

static void add_split(split_list *list) {
    const unsigned *shapes = list->shapes;
    const unsigned key = hr_split_key(HR_LAST_SHAPE - shapes[0], HR_LAST_SHAPE - shapes[1],
                                      HR_LAST_SHAPE - shapes[2], HR_LAST_SHAPE - shapes[3]);
    require(list->splits < HR_MOST_SPLITS && key < HR_SPLIT_KEYS &&
                list->index->split_by_key[key] == 0,
            "the splits of the index do not fit");
    list->index->split_by_key[key] = (uint8_t)list->splits;
    hr_suit_split *split = &list->index->splits[list->splits++];
    uint32_t states = 1;
    for (unsigned first = 0, end = 0; first < HR_SUITS; first = end) {
        while (end < HR_SUITS && shapes[end] == shapes[first]) {
            end++;
        }
        states *= add_group(split, shapes[first], first, end, states);
    }
    split->first_index = list->states;
    split->end_index = list->states += states;
}

/* Gives the suits from `suit` on these cards, in every way, in dictionary order of the shapes. */
static void add_splits(split_list *list, unsigned suit, unsigned in_hole, unsigned on_board) {
    if (suit == HR_SUITS) {
        if (in_hole + on_board == 0) {
            add_split(list);
        }
        return;
    }
    for (unsigned own = 0; own <= in_hole; own++) {
        for (unsigned shared = 0; shared <= on_board; shared++) {
            list->shapes[suit] = hr_shape(own, shared);
            if (suit == 0 || list->shapes[suit] <= list->shapes[suit - 1]) {
                add_splits(list, suit + 1, in_hole - own, on_board - shared);
            }
        }
    }
}

static void add_range(split_list *list, unsigned in_hole, unsigned on_board) {
    hr_index_range *range = &list->index->ranges[in_hole > 0][on_board];
    unsigned split = list->splits;
    list->states = 0;
    add_splits(list, 0, in_hole, on_board);
    range->states = list->states;
    while (range->states >> range->bucket_shift >= HR_INDEX_BUCKETS) {
        range->bucket_shift++;
    }
    for (uint32_t bucket = 0; bucket << range->bucket_shift < range->states; bucket++) {
        while (list->index->splits[split].end_index <= bucket << range->bucket_shift) {
            split++;
        }
        range->splits[bucket] = (uint8_t)split;
    }
}

void build_index(hr_index_tables *index) {
    describe_cards(index);
    number_sets(index);
    fill_terms(index);
    split_list list = {.index = index, .splits = 1}; /* 0 marks a free key */
    add_range(&list, 2, 0);
    for (unsigned on_board = HR_MIN_BOARD; on_board <= HR_MAX_BOARD; on_board++) {
        add_range(&list, 0, on_board);
        add_range(&list, 2, on_board);
    }
}
