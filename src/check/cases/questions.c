#include "check/cases/questions.h"

#include "check/cases/edge_cases.h"
#include "lib/core/combinations.h"

#include <handrank/cards.h>

enum {
    MOST_CARDS_TO_ENUMERATE = 5,
    /* A new order for every hand would double the time of an evaluator that sorts. */
    HANDS_IN_ONE_ORDER = 256
};

static size_t row_width(const question_series *series) {
    return series->hands * series->scoring.hand + series->scoring.board;
}

/* With one hand a row, Black's hand and the board stand for the pair. */
static void add_pair(question_series *to, const hr_card *pair) {
    hr_card hand[HR_MAX_CARDS];
    copy_hand(to->scoring, pair, 0, hand);
    buffer_add_bytes(&to->given, to->hands == 1 ? hand : pair, row_width(to));
}

static void add_edge_cases(question_series *to) {
    const edge_cases edges = make_edge_cases(to->scoring);
    to->given.failed |= edges.cards == NULL;
    for (size_t row = 0; edges.cards != NULL && row < edges.rows; row++) {
        add_pair(to, edges.cards + row * pair_width(to->scoring));
    }
    free(edges.cards);
}

static void add_patterns(question_series *to, hr_side side) {
    pattern_list list = list_patterns(on_side(to->scoring, side), to->seed);
    to->given.failed |= list.sorted == NULL;
    to->counts.flush_sets = list.flush_sets;
    to->counts.face_multisets = list.count - list.flush_sets;
    for (size_t i = 0; i < list.count; i++) {
        if (to->hands == 1) {
            buffer_add_bytes(&to->given, list.sorted[i].cards, row_width(to));
            continue;
        }
        hr_random random = hr_random_stream(to->seed, i);
        const rivals found = find_rivals(&list, list.sorted[i].cards, true, &random);
        for (size_t pair = 0; pair < found.count; pair++) {
            add_pair(to, found.pairs[pair]);
        }
    }
    free(list.sorted);
}

static void add_every_hand(question_series *to) {
    const hr_rules *rules = rules_in(to->scoring);
    to->counts.every_hand = hr_count_combinations(hand_width(to->scoring), hr_deck_size(rules));
    hr_first_combination(to->combination, hand_width(to->scoring), hr_lowest_card(rules));
    if (to->hands == 2) {
        to->patterns = list_patterns(to->scoring, to->seed);
        to->given.failed |= to->patterns.sorted == NULL;
    }
}

static bool count_rows(question_series *series) {
    question_counts *counts = &series->counts;
    counts->given = series->given.length / row_width(series);
    counts->total = counts->given + counts->every_hand + counts->random;
    return !series->given.failed;
}

bool choose_questions(question_series *series, bool exhaustive, uint64_t deals) {
    const bool is_small = hand_width(series->scoring) <= MOST_CARDS_TO_ENUMERATE;
    const bool enumerates = exhaustive || (series->hands == 1 && is_small);
    if (series->hands == 2 || !enumerates) {
        add_edge_cases(series);
        /* With five cards each pattern is a class, and the edge cases have those. */
        if (!is_small && series->scoring.play != HR_PLAY_TWO_AND_THREE) {
            add_patterns(series, HR_SIDE_HIGH);
            /* A rival that suits the high says little of the low. */
            if (series->hands == 2 && hr_count_sides(rules_in(series->scoring)) == 2) {
                add_patterns(series, HR_SIDE_LOW);
            }
        }
    }
    if (enumerates) {
        add_every_hand(series);
    } else {
        series->counts.random = deals;
    }
    return count_rows(series);
}

/* Seeded hands, until each side has had enough with a rank. */
static void add_calibration_rows(question_series *to) {
    enum { EACH_SIDE = 8 };
    uint64_t deal = 0;
    for (unsigned side = 0; side < hr_count_sides(rules_in(to->scoring)); side++) {
        const hr_scoring scoring = on_side(to->scoring, (hr_side)side);
        for (unsigned found = 0; found < EACH_SIDE; deal++) {
            hr_card hand[HR_MAX_CARDS];
            hr_deal(scoring.game, to->seed, deal, hand_width(scoring), 1, hand, NULL);
            if (rank_on(hr_fastest_kernel(), &scoring, hand) != HR_NO_LOW) {
                buffer_add_bytes(&to->given, hand, hand_width(scoring));
                to->counts.calibration_rows++;
                found++;
            }
        }
    }
}

bool repeat_questions(question_series *series, const buffer *rows) {
    if (series->hands == 1 && rows->length > 0) {
        add_calibration_rows(series);
    }
    buffer_add_bytes(&series->given, rows->bytes, rows->length);
    return count_rows(series);
}

void free_questions(question_series *series) {
    buffer_free(&series->given);
    free(series->patterns.sorted);
}

/* Stores up to `most` hands from the one with this index on, and returns their number. They differ
 * only in their highest card, so each is a copy of one row with one card set. */
static size_t list_hands(question_series *series, uint64_t index, hr_card *rows, size_t most) {
    const size_t width = hand_width(series->scoring);
    const hr_card deck_end = hr_deck_end(rules_in(series->scoring));
    hr_card *const highest = &series->combination[width - 1];
    if (index % HANDS_IN_ONE_ORDER == 0) {
        hr_random random = hr_random_stream(series->seed, index);
        hr_first_combination(series->places, width, 0);
        shuffle_cards(series->places, width, &random);
    }
    size_t count = HANDS_IN_ONE_ORDER - index % HANDS_IN_ONE_ORDER;
    count = count < most ? count : most;
    count = count < (size_t)(deck_end - *highest) ? count : (size_t)(deck_end - *highest);

    hr_card row[HR_MAX_ANY_CARDS + 1] = {0};
    for (size_t i = 0; i < width; i++) {
        row[series->places[i]] = series->combination[i];
    }
    const size_t place = series->places[width - 1];
    const hr_card first = *highest;
    for (size_t i = 0; i < count; i++) {
        memcpy(rows + i * width, row, sizeof row);
        rows[i * width + place] = (hr_card)(first + i);
    }
    *highest = (hr_card)(first + count - 1);
    hr_next_combination(series->combination, width, deck_end);
    return count;
}

static void list_pair(question_series *series, uint64_t index, hr_card *pair) {
    hr_card hand[HR_MAX_CARDS + ROW_SLACK];
    list_hands(series, index, hand, 1);
    hr_random random = hr_random_stream(series->seed, index);
    const rivals found = find_rivals(&series->patterns, hand, false, &random);
    memcpy(pair, found.pairs[hr_random_below(&random, (uint32_t)found.count)], row_width(series));
}

void next_questions(question_series *series, hr_card *rows, size_t count) {
    const size_t width = row_width(series);
    const question_counts counts = series->counts;
    while (count > 0) {
        const uint64_t past_given = series->taken - counts.given;
        size_t made = 1;
        if (series->taken < counts.given) {
            memcpy(rows, series->given.bytes + series->taken * width, width);
        } else if (past_given >= counts.every_hand) {
            hr_deal(series->scoring.game, series->seed, past_given, width, 1, rows, NULL);
        } else if (series->hands == 2) {
            list_pair(series, past_given, rows);
        } else {
            made = list_hands(series, past_given, rows, count);
        }
        series->taken += made;
        rows += made * width;
        count -= made;
    }
}

size_t spell_next_question(question_series *series, char *text) {
    hr_card row[HR_MAX_PAIR_CARDS + ROW_SLACK];
    next_questions(series, row, 1);
    return spell_row(row, row_width(series), text);
}

#define IN_EACH_SUIT(face) face "C ", face "D ", face "H ", face "S "

size_t spell_row(const hr_card *cards, size_t count, char *text) {
    static const char names[HR_LARGEST_DECK][4] = {IN_EACH_SUIT("2"),
                                                   IN_EACH_SUIT("3"),
                                                   IN_EACH_SUIT("4"),
                                                   IN_EACH_SUIT("5"),
                                                   IN_EACH_SUIT("6"),
                                                   IN_EACH_SUIT("7"),
                                                   IN_EACH_SUIT("8"),
                                                   IN_EACH_SUIT("9"),
                                                   IN_EACH_SUIT("T"),
                                                   IN_EACH_SUIT("J"),
                                                   IN_EACH_SUIT("Q"),
                                                   IN_EACH_SUIT("K"),
                                                   IN_EACH_SUIT("A"),
                                                   "Jk ",
                                                   "Jk "};
    for (size_t i = 0; i + 1 < count; i++) {
        memcpy(text + 3 * i, names[cards[i]], sizeof names[0]);
    }
    memcpy(text + 3 * (count - 1), names[cards[count - 1]], 2);
    text[3 * count - 1] = '\0';
    return 3 * count - 1;
}
