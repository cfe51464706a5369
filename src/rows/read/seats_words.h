/* The words of one player or of the board, taken one at a time. */
#ifndef HANDRANK_ROWS_READ_SEATS_WORDS_H
#define HANDRANK_ROWS_READ_SEATS_WORDS_H

#include "lib/text/tokenizer.h"
#include "rows/read/seats.h"

/* Reads words into the board, or into the last player. */
typedef struct {
    written_showdown *written;
    const char *text;
    hr_fault *fault;
    enum { IN_BOARD, IN_CARDS, AFTER_EQUALS, AFTER_CHIPS } place;
    size_t equals_offset;
} seat_reader;

hr_player *last_player_read(const seat_reader *in);
hr_status refuse_seat_syntax(const seat_reader *in, size_t offset, const char *message);
bool is_fold_word(const char *word, size_t length);
/* The part of a word before its "=", or all of it. */
hr_word word_before_chips(const seat_reader *in, hr_word word);
hr_status take_seat_word(seat_reader *in, const hr_word *word);
hr_status end_player(const seat_reader *in);
hr_status start_player(seat_reader *in, size_t offset);
void start_board(seat_reader *in, size_t offset);

#endif
