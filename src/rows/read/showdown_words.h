/* Reads the words of a showdown's players and boards, one by one. */
#pragma once

#include "rows/read/showdown.h"

/* Reads words into the board, or into the last player. */
typedef struct {
    written_showdown *written;
    const char *text;
    hr_fault *fault;
    enum { IN_BOARD, IN_CARDS, AFTER_EQUALS, AFTER_CHIPS } place;
    size_t equals_offset;
} seat_reader;

static inline hr_player *last_player_read(const seat_reader *in) {
    return &in->written->players[in->written->seating.player_count - 1];
}

/* A field starts as a player or as the board, takes its words, and ends. */
hr_status start_player(seat_reader *in, size_t offset);
void start_board(seat_reader *in, size_t offset);
hr_status take_seat_word(seat_reader *in, const hr_word *word);
hr_status end_field(const seat_reader *in);

/* Within a field, a whole player may follow a whole player. */
bool starts_next_player(const seat_reader *in, const hr_word *word);

/* Whether these words, which stand where the board would, are a player at a table that needs none:
 * as in "AsAh=50 | fold=20", or "fold | AsAh". */
bool ends_with_a_player(const seat_reader *in, const hr_word *words, size_t count);
