/* Which of a line's cards are whose: by the game, the flags, the groups and the labels. */
#include "rows/read/row.h"

#include <string.h>

enum { UNKNOWN = HR_MAX_ROW_CARDS + 1 };

static bool try_shape(const row_format *format, size_t count, size_t hand, size_t board,
                      row_shape *shape) {
    if (hand == UNKNOWN) {
        hand = count >= board ? (count - board) / format->hands : 0;
    } else if (board == UNKNOWN) {
        board = count >= hand * format->hands ? count - hand * format->hands : 0;
    }
    *shape = (row_shape){format->hands, (unsigned)hand, (unsigned)board};
    return cards_in_row(*shape) == count && hr_rules_allow(&hr_games[format->game], hand, board);
}

static size_t given_hand(const row_format *format) {
    return format->hand_size != 0 ? format->hand_size : UNKNOWN;
}

static size_t given_board(const row_format *format) {
    return format->board_size_given ? format->board_size : UNKNOWN;
}

bool count_divides(const row_format *format, size_t count, row_shape *shape) {
    if (format->hand_size != 0 || format->board_size_given) {
        return try_shape(format, count, given_hand(format), given_board(format), shape);
    }
    const hr_sizes beside_board = hr_games[format->game].with_board;
    return try_shape(format, count, UNKNOWN, 0, shape) ||
           (beside_board.least == beside_board.most
                ? try_shape(format, count, beside_board.least, UNKNOWN, shape)
                : try_shape(format, count, UNKNOWN, HR_MAX_BOARD, shape));
}

static bool sizes_are_given(const row_format *format) {
    return format->hand_size != 0 || format->board_size_given;
}

static hr_hint hint_for_count(const row_format *format, size_t count) {
    const hr_rules *rules = &hr_games[format->game];
    row_format other = *format;
    row_shape shape;
    if (sizes_are_given(format)) {
        return HR_HINT_CHECK_SIZES;
    }
    if (rules->with_board.least != rules->with_board.most) {
        return HR_HINT_SHORT_BOARD;
    }
    other.hands = 3 - format->hands;
    if (count_divides(&other, count, &shape)) {
        return other.hands == 2 ? HR_HINT_COMPARE : HR_HINT_RANK;
    }
    const size_t fewest = rules->alone.most != 0
                              ? (size_t)format->hands * rules->alone.least
                              : (size_t)format->hands * rules->with_board.least + HR_MIN_BOARD;
    return count > fewest ? HR_HINT_EXTRA_COLUMN : HR_HINT_NONE;
}

hr_status divide_count(const row_format *format, size_t count, row_shape *shape, hr_fault *fault) {
    if (count_divides(format, count, shape)) {
        return HR_OK;
    }
    char sizes[HR_TEXT_SIZE];
    hr_describe_sizes(&hr_games[format->game], sizes, sizeof sizes);
    hr_refuse(fault, HR_ERROR_COUNT, 0, "found %zu card%s, but %s takes %s of %s", count,
              count == 1 ? "" : "s", hr_games[format->game].name,
              format->hands == 2 ? "two equal hands" : "a hand", sizes);
    return hr_advise(fault, hint_for_count(format, count));
}

/* Where each group ends. A line that is all one group, or has a card in each, has none. */
typedef struct {
    size_t count;
    size_t ends[HR_MAX_ROW_CARDS];
} group_list;

/* An empty cell ends a group too, unless the cards can divide in only one way: it may be a missing
 * card, and the next one must not slide into its place. */
static void list_groups(const row_format *format, const row *dealt, group_list *groups) {
    const hr_rules *rules = &hr_games[format->game];
    const bool gaps_matter = rules->with_board.most != 0 ||
                             (format->hands == 2 && dealt->count > (size_t)2 * rules->alone.least);
    groups->count = 0;
    for (size_t i = 1; i <= dealt->count; i++) {
        if (i == dealt->count || dealt->written[i].group != dealt->written[i - 1].group ||
            (gaps_matter && dealt->written[i].follows_empty_cell)) {
            groups->ends[groups->count++] = i;
        }
    }
    if (groups->count == 1 || groups->count == dealt->count) {
        groups->count = 0;
    }
}

/* Groups end where a hand ends, or within the board after the flop or the turn. Returns the end of
 * the first that does not, or 0. */
static size_t first_misplaced_end(const group_list *groups, row_shape shape) {
    for (size_t i = 0; i < groups->count; i++) {
        const size_t end = groups->ends[i];
        if (end != shape.hand && end != board_start(shape) &&
            end < board_start(shape) + HR_MIN_BOARD) {
            return end;
        }
    }
    return 0;
}

static bool groups_fit(const row_format *format, size_t count, const group_list *groups,
                       size_t hand, row_shape *shape) {
    return (given_hand(format) == UNKNOWN || given_hand(format) == hand) &&
           try_shape(format, count, hand, given_board(format), shape) &&
           first_misplaced_end(groups, *shape) == 0;
}

static hr_status refuse_groups(const row_format *format, const row *dealt, const group_list *groups,
                               hr_fault *fault) {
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
    const bool looks_like_a_board = rules->with_board.most == 0 && groups->count > format->hands;
    const hr_hint hint = looks_like_a_board        ? HR_HINT_BOARD_GAME
                         : sizes_are_given(format) ? HR_HINT_CHECK_SIZES
                                                   : HR_HINT_NONE;
    hr_refuse(fault, HR_ERROR_COUNT, offset_of_card(dealt, groups->ends[0]),
              "found groups of %s cards, but %s takes %s of %s%s", found, rules->name,
              format->hands == 2 ? "two equal hands" : "one hand", sizes,
              hint == HR_HINT_NONE ? "; look for a missing card or a misplaced separator" : "");
    return hr_advise(fault, hint);
}

static void move_board_last(row *dealt) {
    written_card board[HR_MAX_ROW_CARDS];
    size_t on_board = 0;
    for (size_t i = 0; i < dealt->count; i++) {
        if (dealt->written[i].label == HR_LABEL_BOARD) {
            board[on_board++] = dealt->written[i];
        } else if (on_board > 0) {
            dealt->written[i - on_board] = dealt->written[i];
        }
    }
    memcpy(dealt->written + dealt->count - on_board, board, on_board * sizeof board[0]);
}

/* The index of the first card whose label does not suit its place, or the count. */
static size_t first_mislabelled(const row *dealt) {
    const size_t hand = dealt->shape.hand;
    for (size_t i = 0; i < dealt->count; i++) {
        const hr_label label = dealt->written[i].label;
        const hr_label before = i > 0 ? dealt->written[i - 1].label : label;
        const bool fits =
            i < board_start(dealt->shape)
                ? label != HR_LABEL_BOARD &&
                      (i == hand ? label != before || label == HR_LABEL_NONE : label == before)
                : label == before || (i == board_start(dealt->shape) && label == HR_LABEL_BOARD);
        if (!fits) {
            return i;
        }
    }
    return dealt->count;
}

static hr_status honour_labels(const row_format *format, row *dealt, hr_fault *fault) {
    const size_t wrong = first_mislabelled(dealt);
    if (wrong < dealt->count) {
        return hr_refuse(fault, HR_ERROR_SYNTAX, offset_of_card(dealt, wrong),
                         "the labels do not match the hands: each of Black:, White: and Board: may "
                         "stand once, before the first of its cards");
    }
    const size_t hand = dealt->shape.hand;
    if (format->hands == 2 && (dealt->written[0].label == HR_LABEL_WHITE ||
                               dealt->written[hand].label == HR_LABEL_BLACK)) {
        for (size_t i = 0; i < hand; i++) {
            const written_card white = dealt->written[i];
            dealt->written[i] = dealt->written[hand + i];
            dealt->written[hand + i] = white;
        }
    }
    return HR_OK;
}

hr_status divide_row(const row_format *format, row *dealt, hr_fault *fault) {
    move_board_last(dealt);
    group_list groups;
    list_groups(format, dealt, &groups);
    if (groups.count > 0) {
        /* The first group is one hand, or both; but two equal groups look like two hands. */
        const size_t first = groups.ends[0];
        const bool may_be_both = groups.count > 2 || dealt->count != 2 * first;
        if (!groups_fit(format, dealt->count, &groups, first, &dealt->shape) &&
            !(may_be_both &&
              groups_fit(format, dealt->count, &groups, first / format->hands, &dealt->shape))) {
            return refuse_groups(format, dealt, &groups, fault);
        }
    } else if (divide_count(format, dealt->count, &dealt->shape, fault) != HR_OK) {
        fault->offset = offset_of_card(dealt, dealt->count);
        return HR_ERROR_COUNT;
    }
    return honour_labels(format, dealt, fault);
}
