#include "rows/history/hand_rows.h"

enum {
    SITE,
    HAND_ID,
    TIME,
    GAME,
    CURRENCY,
    BIG_BLIND,
    SEAT,
    PLAYER,
    STACK,
    HAND,
    BOARD,
    OTHER_BOARDS,
    FOLDED,
    PUT_IN,
    WON,
    CASHED_OUT,
    DUE,
    EXPECTED,
    AUDIT,
    COLUMN_COUNT
};

static const history_column columns[COLUMN_COUNT] = {
    [SITE] = {"site", TYPE_WORD},         [HAND_ID] = {"hand_id", TYPE_TEXT},
    [TIME] = {"time", TYPE_TEXT},         [GAME] = {"game", TYPE_WORD},
    [CURRENCY] = {"currency", TYPE_TEXT}, [BIG_BLIND] = {"big_blind", TYPE_MONEY},
    [SEAT] = {"seat", TYPE_COUNT},        [PLAYER] = {"player", TYPE_TEXT},
    [STACK] = {"stack", TYPE_MONEY},      [HAND] = {"hand", TYPE_WORD},
    [BOARD] = {"board", TYPE_WORD},       [OTHER_BOARDS] = {"other_boards", TYPE_WORD},
    [FOLDED] = {"folded", TYPE_COUNT},    [PUT_IN] = {"put_in", TYPE_MONEY},
    [WON] = {"won", TYPE_MONEY},          [CASHED_OUT] = {"cashed_out", TYPE_MONEY},
    [DUE] = {"due", TYPE_MONEY},          [EXPECTED] = {"expected", TYPE_MONEY},
    [AUDIT] = {"audit", TYPE_WORD},
};

const history_columns hand_columns = {columns, COLUMN_COUNT};

static char *write_cards(char *to, const dealt_cards *cards) {
    for (size_t i = 0; i < cards->count; i++) {
        const hr_card card = cards->at[i];
        *to++ = card == UNKNOWN_CARD ? '?' : HR_FACE_LETTERS[hr_face(card)];
        *to++ = card == UNKNOWN_CARD ? '?' : HR_SUIT_LETTERS[hr_suit(card)];
    }
    return to;
}

static span write_other_boards(char *to, const played_hand *hand) {
    char *end = to;
    for (size_t i = 1; i < hand->board_count; i++) {
        *end = '/';
        end = write_cards(end + (i > 1), &hand->boards[i]);
    }
    return (span){to, end};
}

void add_hand_rows(const played_hand *hand, uint32_t seats, table_style style, buffer *out) {
    static const char *const audits[AUDIT_KINDS] = {"ok", "wrong", "unknown"};
    char cards[2 * HR_MAX_HAND];
    char board[2 * HR_MAX_BOARD];
    char other_boards[MAX_HISTORY_BOARDS * (sizeof board + 1)];
    history_cell cells[COLUMN_COUNT];
    cells[SITE] = text_cell(span_of(hand->site));
    cells[HAND_ID] = text_cell(hand->id);
    cells[TIME] = text_cell(span_of(hand->time));
    cells[GAME] = text_cell(span_of(hr_games[hand->variant.game].name));
    cells[CURRENCY] = text_cell(span_of(hand->currency));
    cells[BIG_BLIND] = number_cell(hand->big_blind);
    cells[BOARD] = text_cell((span){board, write_cards(board, &hand->boards[0])});
    cells[OTHER_BOARDS] = text_cell(write_other_boards(other_boards, hand));
    cells[AUDIT] = text_cell(span_of(audits[hand->audit]));

    row_group group = {hand_columns, style, out, .shared = SEAT,
                       .with_cents = hand->currency[0] != '\0'};
    for (; seats != 0; seats &= seats - 1) {
        const played_seat *seat = &hand->seats[__builtin_ctz(seats)];
        const char *cards_end =
            has_known_cards(hand, seat) ? write_cards(cards, &seat->cards) : cards;
        cells[SEAT] = number_cell(seat->number);
        cells[PLAYER] = text_cell(seat->name);
        cells[STACK] = number_cell(seat->stack);
        cells[HAND] = text_cell((span){cards, cards_end});
        cells[FOLDED] = number_cell(seat->folded != 0 ? seat->folded : NO_MONEY);
        cells[PUT_IN] = number_cell(seat->put_in);
        cells[WON] = number_cell(hand->states_winnings ? seat->won : NO_MONEY);
        cells[CASHED_OUT] = number_cell(seat->cashed_out);
        cells[DUE] = number_cell(seat->due);
        cells[EXPECTED] = number_cell(seat->expected);
        add_table_row(&group, cells);
    }
}

void add_invalid_row(const played_hand *hand, table_style style, buffer *out) {
    history_cell cells[COLUMN_COUNT];
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        cells[i] = number_cell(NO_MONEY);
    }
    if (hand->site != NULL && span_length(hand->id) <= MAX_PLAYER_BYTES) {
        cells[SITE] = text_cell(span_of(hand->site));
        cells[HAND_ID] = text_cell(hand->id);
    }
    cells[AUDIT] = text_cell(span_of("invalid"));
    add_table_row(&(row_group){hand_columns, style, out, .shared = 0}, cells);
}
