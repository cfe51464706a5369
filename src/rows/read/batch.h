/* The rows at the front of a chunk, in card columns. */
#pragma once

#include "lib/text/lines.h"
#include "rows/plan/format.h"

enum { BATCH_ROWS = HR_INDEX_ROWS }; /* small enough for the first-level cache */

/* How the rows may differ from the batch's shape. HR_NO_CARD fills what they lack. */
typedef enum {
    EVEN_ROWS,
    RAGGED_BOARDS,  /* the board may be shorter, and a hand may be out of the deal */
    RAGGED_HANDS,   /* and the hands may all be shorter */
    RAGGED_BY_COUNT /* the same, where the number of a row's cards must lead to those sizes */
} raggedness;

typedef struct {
    row_shape shape;
    size_t count;
    hr_card *cards; /* card p of row i is cards[p * stride + i] */
    size_t stride;
    const char *upcoming; /* as in hr_columns */
    raggedness ragged;
    bool is_checked; /* by the slow path; its hands may be of any sizes */
    bool has_unread; /* some rows are left to the slow path; `is_unread` says which */

    const line *only_line; /* of a checked row, if it came from text */
    unsigned opponents;    /* of a checked row, if a column has their number; otherwise 0 */
    const char *text;
    size_t bytes; /* of the chunk that the rows take */
    /* A table's batches have these. Row i is the text from starts[i] up to starts[i + 1], and cells
     * can be added to it at ends[i]. */
    bool has_places;
    bool may_have_inner_breaks; /* so a row may have several lines */
    bool has_short_rows;        /* which lack `missing_cells` of the header's */
    uint32_t starts[BATCH_ROWS + 1], ends[BATCH_ROWS];
    uint32_t missing_cells[BATCH_ROWS];
    uint8_t is_unread[BATCH_ROWS];
} batch;

/* Only the columns that are used are ever touched. */
typedef struct {
    _Alignas(64) hr_card at[MAX_PLACES][BATCH_ROWS];
} batch_storage;

static inline void open_batch(batch *rows, hr_card *cards, size_t stride) {
    rows->count = rows->opponents = 0;
    rows->cards = cards;
    rows->stride = stride;
    rows->upcoming = NULL;
    rows->ragged = EVEN_ROWS;
    rows->is_checked = rows->has_unread = rows->has_places = false;
    rows->may_have_inner_breaks = rows->has_short_rows = false;
}

static inline hr_card *column_at(const batch *rows, size_t place) {
    return rows->cards + place * rows->stride;
}

/* The column of a seat's card: those of its hand, and then the board's. */
static inline hr_card *column_of_seat(const batch *rows, size_t seat, size_t card) {
    const row_shape shape = rows->shape;
    return column_at(rows, card + (card < shape.hand ? seat : shape.hands - 1) * shape.hand);
}

/* So many columns from this place on, for a kernel. */
static inline void view_columns(const batch *rows, size_t place, size_t count, hr_columns *view) {
    view->upcoming = NULL;
    for (size_t i = 0; i < count; i++) {
        view->at[i] = column_at(rows, place + i);
    }
}

/* Copies the cards that a seat has in one row, its hand and then the board. False if they have no
 * rank. */
static inline bool take_seat_cards(hr_game game, hr_side side, const batch *rows, size_t seat,
                                   size_t index, hr_card *cards, hr_scoring *scoring) {
    size_t count = 0;
    size_t hand = 0;
    for (size_t i = 0; i < rows->shape.hand + rows->shape.board; i++) {
        cards[count] = column_of_seat(rows, seat, i)[index];
        count += cards[count] != HR_NO_CARD;
        hand = i < rows->shape.hand ? count : hand;
    }
    return hand > 0 && scoring_for(game, side, hand, count - hand, scoring);
}

/* A row from the slow path becomes a batch of one. */
static inline void open_single_row(batch *one, hr_card *cards, row_shape shape) {
    open_batch(one, cards, 1);
    one->count = 1;
    one->shape = shape;
    one->is_checked = true;
}

static inline void place_single_row(batch *one, const line *text, size_t end,
                                    size_t missing_cells) {
    one->has_places = true;
    one->has_short_rows = missing_cells > 0;
    one->text = text->text;
    one->starts[0] = 0;
    one->starts[1] = (uint32_t)(one->bytes = text->whole);
    one->ends[0] = (uint32_t)end;
    one->missing_cells[0] = (uint32_t)missing_cells;
}
