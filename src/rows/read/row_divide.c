/* Which of a line's cards are whose: by the game, the flags, the groups and the labels. */
#include "lib/core/cards.h"
#include "lib/core/error.h"
#include "rows/read/row.h"

#include <string.h>

enum { UNKNOWN = HR_MAX_PAIR_CARDS + 1 };

size_t column_of_card(const char *text, const row *cards, size_t index) {
    const size_t shown = index < cards->count ? index : cards->count - 1;
    return hr_count_characters(text, cards->cards[shown].spelled.start) + 1;
}

static bool try_shape(const row_format *format, size_t count, size_t hand, size_t board,
                      row_shape *shape) {
    if (hand == UNKNOWN) {
        hand = count >= board ? (count - board) / format->hands : 0;
    } else if (board == UNKNOWN) {
        board = count >= hand * format->hands ? count - hand * format->hands : 0;
    }
    *shape = (row_shape){(unsigned)hand, (unsigned)board};
    return cards_in_row(format, *shape) == count &&
           hr_rules_allow(&hr_games[format->game], hand, board);
}

static bool find_shape(const row_format *format, size_t count, size_t hand, size_t board,
                       row_shape *shape) {
    const hr_rules *rules = &hr_games[format->game];
    if (hand != UNKNOWN || board != UNKNOWN) {
        return try_shape(format, count, hand, board, shape);
    }
    const hr_sizes beside_board = rules->with_board;
    return try_shape(format, count, UNKNOWN, 0, shape) ||
           (beside_board.least == beside_board.most
                ? try_shape(format, count, beside_board.least, UNKNOWN, shape)
                : try_shape(format, count, UNKNOWN, HR_MAX_BOARD, shape));
}

static size_t given_hand(const row_format *format) {
    return format->hand_size != 0 ? format->hand_size : UNKNOWN;
}

static size_t given_board(const row_format *format) {
    return format->board_size_given ? format->board_size : UNKNOWN;
}

static const char *hint_for_count(const row_format *format, size_t count) {
    const hr_rules *rules = &hr_games[format->game];
    row_format other = *format;
    row_shape shape;
    if (given_hand(format) != UNKNOWN || given_board(format) != UNKNOWN) {
        return "; check --hand-size and --board-size";
    }
    if (rules->with_board.least != rules->with_board.most) {
        return "; for a board of under five, use --board-size or write groups";
    }
    other.hands = 3 - format->hands;
    if (find_shape(&other, count, UNKNOWN, UNKNOWN, &shape)) {
        return other.hands == 2 ? "; for two hands a line, use 'handrank compare'"
                                : "; for one hand a line, use 'handrank rank'";
    }
    const size_t fewest = rules->alone.most != 0
                              ? (size_t)format->hands * rules->alone.least
                              : (size_t)format->hands * rules->with_board.least + HR_MIN_BOARD;
    const bool too_many = count > fewest;
    return too_many ? "; to leave out an extra column, use --columns" : "";
}

hr_status divide_count(const row_format *format, size_t count, row_shape *shape, hr_error *error) {
    if (find_shape(format, count, given_hand(format), given_board(format), shape)) {
        return HR_OK;
    }
    char sizes[HR_TEXT_SIZE];
    hr_describe_sizes(&hr_games[format->game], sizes, sizeof sizes);
    return hr_fail(error, HR_ERROR_COUNT, "found %zu card%s, but %s takes %s of %s%s", count,
                   count == 1 ? "" : "s", hr_games[format->game].name,
                   format->hands == 2 ? "two equal hands" : "a hand", sizes,
                   hint_for_count(format, count));
}

/* Where each group ends. A line that is all one group, or has a card in each, has none. */
typedef struct {
    size_t count;
    size_t ends[HR_MAX_PAIR_CARDS];
} group_list;

/* An empty cell ends a group too, unless the cards can divide in only one way: it may be a missing
 * card, and the next one must not slide into its place. */
static void list_groups(const row_format *format, const row *cards, group_list *groups) {
    const hr_rules *rules = &hr_games[format->game];
    const bool gaps_matter = rules->with_board.most != 0 ||
                             (format->hands == 2 && cards->count > (size_t)2 * rules->alone.least);
    groups->count = 0;
    for (size_t i = 1; i <= cards->count; i++) {
        if (i == cards->count || cards->cards[i].group != cards->cards[i - 1].group ||
            (gaps_matter && cards->cards[i].follows_empty_cell)) {
            groups->ends[groups->count++] = i;
        }
    }
    if (groups->count == 1 || groups->count == cards->count) {
        groups->count = 0;
    }
}

/* Groups end where a hand ends, or within the board after the flop or the turn. Returns the end of
 * the first that does not, or 0. */
static size_t first_misplaced_end(const row_format *format, const group_list *groups,
                                  row_shape shape) {
    const size_t board_start = (size_t)format->hands * shape.hand;
    for (size_t i = 0; i < groups->count; i++) {
        const size_t end = groups->ends[i];
        if (end != shape.hand && end != board_start && end < board_start + HR_MIN_BOARD) {
            return end;
        }
    }
    return 0;
}

static bool groups_fit(const row_format *format, size_t count, const group_list *groups,
                       size_t hand, row_shape *shape) {
    return (given_hand(format) == UNKNOWN || given_hand(format) == hand) &&
           try_shape(format, count, hand, given_board(format), shape) &&
           first_misplaced_end(format, groups, *shape) == 0;
}

static hr_status fail_groups(const row_format *format, const char *text, const row *cards,
                             const group_list *groups, hr_error *error) {
    const hr_rules *rules = &hr_games[format->game];
    char found[HR_TEXT_SIZE];
    hr_text list = hr_text_in(found, sizeof found);
    for (size_t i = 0; i < groups->count; i++) {
        hr_text_format(&list, "%s%zu",
                       i == 0                  ? ""
                       : i + 1 < groups->count ? ", "
                                               : " and ",
                       groups->ends[i] - (i > 0 ? groups->ends[i - 1] : 0));
    }
    char sizes[HR_TEXT_SIZE];
    hr_describe_sizes(rules, sizes, sizeof sizes);
    const bool has_flags = given_hand(format) != UNKNOWN || given_board(format) != UNKNOWN;
    const bool looks_like_a_board = rules->with_board.most == 0 && groups->count > format->hands;
    return hr_fail_at(error, HR_ERROR_COUNT, column_of_card(text, cards, groups->ends[0]),
                      "found groups of %s cards, but %s takes %s of %s; %s", found, rules->name,
                      format->hands == 2 ? "two equal hands" : "one hand", sizes,
                      looks_like_a_board ? "for a hand and a board, use --game holdem or omaha"
                      : has_flags        ? "the groups must agree with --hand-size and --board-size"
                                         : "look for a missing card or a misplaced separator");
}

static void move_board_last(row *cards) {
    row_card board[HR_MAX_PAIR_CARDS];
    size_t on_board = 0;
    for (size_t i = 0; i < cards->count; i++) {
        if (cards->cards[i].label == HR_LABEL_BOARD) {
            board[on_board++] = cards->cards[i];
        } else if (on_board > 0) {
            cards->cards[i - on_board] = cards->cards[i];
        }
    }
    memcpy(cards->cards + cards->count - on_board, board, on_board * sizeof board[0]);
}

/* The index of the first card whose label does not suit its place, or the count. */
static size_t first_mislabelled(const row_format *format, const row *cards) {
    const size_t hand = cards->shape.hand;
    const size_t board_start = format->hands * hand;
    for (size_t i = 0; i < cards->count; i++) {
        const hr_label label = cards->cards[i].label;
        const hr_label before = i > 0 ? cards->cards[i - 1].label : label;
        const bool fits =
            i < board_start
                ? label != HR_LABEL_BOARD &&
                      (i == hand ? label != before || label == HR_LABEL_NONE : label == before)
                : label == before || (i == board_start && label == HR_LABEL_BOARD);
        if (!fits) {
            return i;
        }
    }
    return cards->count;
}

static hr_status honour_labels(const row_format *format, const char *text, row *cards,
                               hr_error *error) {
    const size_t wrong = first_mislabelled(format, cards);
    if (wrong < cards->count) {
        return hr_fail_at(
            error, HR_ERROR_SYNTAX, column_of_card(text, cards, wrong),
            "the labels do not match the hands: each of Black:, White: and Board: may "
            "stand once, before the first of its cards");
    }
    const size_t hand = cards->shape.hand;
    if (format->hands == 2 &&
        (cards->cards[0].label == HR_LABEL_WHITE || cards->cards[hand].label == HR_LABEL_BLACK)) {
        for (size_t i = 0; i < hand; i++) {
            const row_card white = cards->cards[i];
            cards->cards[i] = cards->cards[hand + i];
            cards->cards[hand + i] = white;
        }
    }
    return HR_OK;
}

hr_status divide_row(const row_format *format, const char *text, row *cards, hr_error *error) {
    move_board_last(cards);
    group_list groups;
    list_groups(format, cards, &groups);
    if (groups.count > 0) {
        /* The first group is one hand, or both; but two equal groups look like two hands. */
        const size_t first = groups.ends[0];
        const bool may_be_both = groups.count > 2 || cards->count != 2 * first;
        if (!groups_fit(format, cards->count, &groups, first, &cards->shape) &&
            !(may_be_both &&
              groups_fit(format, cards->count, &groups, first / format->hands, &cards->shape))) {
            return fail_groups(format, text, cards, &groups, error);
        }
    } else if (divide_count(format, cards->count, &cards->shape, error) != HR_OK) {
        if (error != NULL) {
            error->column = column_of_card(text, cards, cards->count);
        }
        return HR_ERROR_COUNT;
    }
    return honour_labels(format, text, cards, error);
}
