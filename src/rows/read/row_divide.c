/* Which of a line's cards are whose: by the game, the flags, the groups, the cells and the labels.
 */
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
    if (try_shape(format, count, UNKNOWN, HR_MIN_BOARD, &shape) ||
        try_shape(format, count, UNKNOWN, HR_MIN_BOARD + 1, &shape)) {
        return HR_HINT_SHORT_BOARD;
    }
    other.hands = 3 - format->hands;
    if (!rules->hi_lo && count_divides(&other, count, &shape)) {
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

/* Where each group or cell ends, counted in cards. */
typedef struct {
    size_t count;
    size_t ends[HR_MAX_ROW_CARDS];
} end_list;

static size_t size_of(const end_list *list, size_t index) {
    return list->ends[index] - (index > 0 ? list->ends[index - 1] : 0);
}

/* What a line says about its parts. A list is empty if it is all one, or has a card in each. */
typedef struct {
    end_list groups, cells;
} row_ends;

/* An empty cell ends a group too, unless the cards can divide in only one way: it may be a missing
 * card, and the next one must not slide into its place. */
static void find_ends(const row_format *format, const row *dealt, row_ends *found) {
    const hr_rules *rules = &hr_games[format->game];
    const bool gaps_matter = rules->with_board.most != 0 ||
                             (format->hands == 2 && dealt->count > (size_t)2 * rules->alone.least);
    found->groups.count = found->cells.count = 0;
    for (size_t i = 1; i <= dealt->count; i++) {
        const written_card *card = &dealt->written[i];
        const bool ends_cell = i == dealt->count || card->cell != card[-1].cell;
        const bool ends_group =
            i == dealt->count || card->group != card[-1].group ||
            (ends_cell ? gaps_matter && card->follows_empty_cell : card->run != card[-1].run);
        if (ends_group) {
            found->groups.ends[found->groups.count++] = i;
        }
        if (ends_cell || ends_group) {
            found->cells.ends[found->cells.count++] = i;
        }
    }
    const bool cells_say_more = found->cells.count > found->groups.count;
    if (!cells_say_more || found->cells.count == dealt->count) {
        found->cells.count = 0;
    }
    if (found->groups.count == 1 || found->groups.count == dealt->count) {
        found->groups.count = 0;
    }
}

/* Where a hand starts or ends, or within the board after the flop or the turn. */
static bool is_a_seam(row_shape shape, size_t at) {
    return at <= board_start(shape)
               ? at % shape.hand == 0
               : at >= board_start(shape) + HR_MIN_BOARD || at == cards_in_row(shape);
}

static size_t part_of(row_shape shape, size_t at) {
    return at < board_start(shape) ? at / shape.hand : shape.hands;
}

/* Whether no cell has two cards of the part that this card is in. */
static bool is_listed_card_by_card(const end_list *cells, row_shape shape, size_t card) {
    const size_t part = part_of(shape, card);
    for (size_t i = 0, at = 0; i < cells->count; at = cells->ends[i++]) {
        for (; at + 1 < cells->ends[i]; at++) {
            if (part_of(shape, at) == part && !is_a_seam(shape, at + 1)) {
                return false;
            }
        }
    }
    return shape.hand > 2 || cells->ends[0] <= 2;
}

/* A cell holds whole hands, or a part of one hand or of the board. With `loosely`, it may also
 * reach into a hand whose cards have commas between them, as in "2H,3D,5S,9C,KD 2C,3H,4S,8C,AH". */
static bool fits(const row_ends *found, row_shape shape, bool loosely) {
    for (size_t i = 0; i < found->groups.count; i++) {
        if (!is_a_seam(shape, found->groups.ends[i])) {
            return false;
        }
    }
    const end_list *cells = &found->cells;
    for (size_t i = 0, start = 0; i < cells->count; start = cells->ends[i++]) {
        const size_t end = cells->ends[i];
        if (part_of(shape, start) != part_of(shape, end - 1) &&
            !((is_a_seam(shape, start) ||
               (loosely && is_listed_card_by_card(cells, shape, start))) &&
              (is_a_seam(shape, end) ||
               (loosely && is_listed_card_by_card(cells, shape, end - 1))))) {
            return false;
        }
    }
    return true;
}

static bool hand_fits(const row_format *format, const row_ends *found, size_t hand, bool loosely,
                      row *dealt) {
    return (given_hand(format) == UNKNOWN || given_hand(format) == hand) &&
           try_shape(format, dealt->count, hand, given_board(format), &dealt->shape) &&
           fits(found, dealt->shape, loosely);
}

/* The first group is one hand, or both; but two equal groups look like two hands. */
static bool divide_by_groups(const row_format *format, const row_ends *found, row *dealt) {
    const size_t first = found->groups.ends[0];
    const bool may_be_both = found->groups.count > 2 || dealt->count != 2 * first;
    const bool loosely = !dealt->is_from_cells;
    return (found->cells.count > 0 &&
            hand_fits(format, found, found->cells.ends[0], false, dealt)) ||
           hand_fits(format, found, first, loosely, dealt) ||
           (may_be_both && hand_fits(format, found, first / format->hands, loosely, dealt));
}

/* The first cell is one hand; or the count decides; or the cells leave only one way. */
static bool divide_by_cells(const row_format *format, const row_ends *found, row *dealt) {
    row_shape usual;
    const bool has_usual = count_divides(format, dealt->count, &usual);
    if (hand_fits(format, found, found->cells.ends[0], false, dealt) ||
        (has_usual && hand_fits(format, found, usual.hand, false, dealt))) {
        return true;
    }
    size_t ways = 0;
    size_t only_hand = 0;
    for (size_t hand = 1; hand <= HR_MAX_HAND; hand++) {
        if (hand_fits(format, found, hand, false, dealt)) {
            ways++;
            only_hand = hand;
        }
    }
    /* Where commas separate single cards, a space may separate the hands. */
    const bool is_card_by_card = has_usual && found->cells.ends[0] == 1 && !dealt->is_from_cells;
    return ways == 1 && !is_card_by_card
               ? hand_fits(format, found, only_hand, false, dealt)
               : has_usual && hand_fits(format, found, usual.hand, !dealt->is_from_cells, dealt);
}

static bool suits_a_board_game(const row_format *format, const row_ends *found, size_t hand,
                               size_t count) {
    row_format other = *format;
    other.game = hand == hr_games[HR_GAME_HOLDEM].with_board.least ? HR_GAME_HOLDEM : HR_GAME_OMAHA;
    row_shape shape;
    return hr_games[format->game].with_board.most == 0 &&
           try_shape(&other, count, hand, UNKNOWN, &shape) && fits(found, shape, false);
}

static hr_hint hint_for_groups(const row_format *format, const row_ends *found,
                               const end_list *shown, size_t count) {
    if (sizes_are_given(format)) {
        return HR_HINT_CHECK_SIZES;
    }
    const hr_hint by_count = count_divides(format, count, &(row_shape){0})
                                 ? HR_HINT_NONE
                                 : hint_for_count(format, count);
    const bool is_a_pair = by_count == HR_HINT_COMPARE && 2 * shown->ends[0] == count;
    if (!is_a_pair && suits_a_board_game(format, found, shown->ends[0], count)) {
        return HR_HINT_BOARD_GAME;
    }
    return is_a_pair || by_count == HR_HINT_EXTRA_COLUMN ? by_count : HR_HINT_NONE;
}

static hr_status refuse_groups(const row_format *format, const row *dealt, const row_ends *found,
                               hr_fault *fault) {
    const end_list *groups = found->cells.count > 0 ? &found->cells : &found->groups;
    char sizes_found[HR_TEXT_SIZE];
    hr_text list = hr_text_in(sizes_found, sizeof sizes_found);
    for (size_t i = 0; i < groups->count; i++) {
        const char *before = i + 1 < groups->count ? ", " : " and ";
        hr_text_format(&list, "%s%zu", i > 0 ? before : "", size_of(groups, i));
    }
    const hr_rules *rules = &hr_games[format->game];
    char sizes[HR_TEXT_SIZE];
    hr_describe_sizes(rules, sizes, sizeof sizes);
    const hr_hint hint = hint_for_groups(format, found, groups, dealt->count);
    hr_refuse(fault, HR_ERROR_COUNT, offset_of_card(dealt, groups->ends[0]),
              "found groups of %s cards, but %s takes %s of %s%s", sizes_found, rules->name,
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
        const bool suits_it =
            i < board_start(dealt->shape)
                ? label != HR_LABEL_BOARD &&
                      (i == hand
                           ? label != before || label == HR_LABEL_NONE || label == HR_LABEL_HAND
                           : label == before)
                : label == before || (i == board_start(dealt->shape) && label == HR_LABEL_BOARD);
        if (!suits_it) {
            return i;
        }
    }
    return dealt->count;
}

hr_status apply_labels(row *dealt, hr_fault *fault) {
    const size_t wrong = first_mislabelled(dealt);
    if (wrong < dealt->count) {
        return hr_refuse(fault, HR_ERROR_SYNTAX, offset_of_card(dealt, wrong),
                         "the labels do not match the hands: each of Black:, White: and Board: may "
                         "appear once, right before its cards");
    }
    const size_t hand = dealt->shape.hand;
    if (dealt->shape.hands == 2 && (dealt->written[0].label == HR_LABEL_WHITE ||
                                    dealt->written[hand].label == HR_LABEL_BLACK)) {
        for (size_t i = 0; i < hand; i++) {
            const written_card white = dealt->written[i];
            dealt->written[i] = dealt->written[hand + i];
            dealt->written[hand + i] = white;
        }
    }
    return HR_OK;
}

static hr_status divide_by_count(const row_format *format, row *dealt, hr_fault *fault) {
    const hr_status status = divide_count(format, dealt->count, &dealt->shape, fault);
    if (status != HR_OK) {
        fault->offset = offset_of_card(dealt, dealt->count);
    }
    return status;
}

bool may_be_uneven(const row_format *format) {
    return hr_takes_uneven_hands(&hr_games[format->game]) && format->hand_size == 0;
}

hr_status pad_hands(unsigned *sizes, size_t hands, row *dealt, hr_fault *fault) {
    unsigned largest = 0;
    for (size_t seat = 0; seat < hands; seat++) {
        largest = sizes[seat] > largest ? sizes[seat] : largest;
    }
    for (size_t seat = 0, end = 0; seat < hands; seat++) {
        for (end += sizes[seat]; sizes[seat] != 0 && sizes[seat] < largest; sizes[seat]++, end++) {
            if (dealt->count == HR_MAX_ROW_CARDS) {
                return refuse_too_many_cards(offset_of_card(dealt, end), fault);
            }
            written_card *last = dealt->written + end - 1;
            memmove(last + 1, last, (++dealt->count - end) * sizeof *last);
            last[1].spelled.card = HR_NO_CARD;
            dealt->is_plain = false;
        }
    }
    return HR_OK;
}

/* False unless the line is two hands of different sizes, in a game that takes them. */
static bool divide_unevenly(const row_format *format, const row_ends *found, row *dealt) {
    const end_list *hands = found->groups.count > 0 ? &found->groups : &found->cells;
    if (!may_be_uneven(format) || format->hands != 2 || hands->count != 2) {
        return false;
    }
    unsigned sizes[] = {(unsigned)size_of(hands, 0), (unsigned)size_of(hands, 1)};
    const size_t hand = sizes[sizes[1] > sizes[0]];
    return try_shape(format, 2 * hand, hand, given_board(format), &dealt->shape) &&
           pad_hands(sizes, 2, dealt, &(hr_fault){0}) == HR_OK;
}

hr_status divide_row(const row_format *format, row *dealt, hr_fault *fault) {
    move_board_last(dealt);
    row_ends found;
    find_ends(format, dealt, &found);
    if (found.groups.count == 0 && found.cells.count == 0) {
        if (divide_by_count(format, dealt, fault) != HR_OK) {
            return fault->status;
        }
    } else if (!(found.groups.count > 0 ? divide_by_groups : divide_by_cells)(format, &found,
                                                                              dealt) &&
               !divide_unevenly(format, &found, dealt)) {
        return refuse_groups(format, dealt, &found, fault);
    }
    return apply_labels(dealt, fault);
}

hr_status divide_hands(const row_format *format, size_t board, row *dealt, hr_fault *fault) {
    const size_t in_hands = dealt->count - board;
    dealt->shape =
        (row_shape){format->hands, (unsigned)(in_hands / format->hands), (unsigned)board};
    row_ends found;
    find_ends(format, dealt, &found);
    if (in_hands % format->hands == 0 && fits(&found, dealt->shape, false)) {
        return apply_labels(dealt, fault);
    }
    return found.groups.count + found.cells.count > 0
               ? refuse_groups(format, dealt, &found, fault)
               : hr_refuse(fault, HR_ERROR_COUNT, offset_of_card(dealt, 0),
                           "found %zu cards, which cannot be split into two equal hands", in_hands);
}
