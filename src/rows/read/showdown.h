/* A showdown as people write it: players such as "AsAh", "As Ah=50" and "fold=20", and boards
 * with "/" between them. */
#pragma once

#include "lib/eval/hand_words.h"
#include "lib/showdown/seats.h"
#include "rows/read/table.h"

enum { MAX_WRITTEN_CARDS = 2 * HR_DECK }; /* room to find which card is dealt twice */

enum { MOST_BLOCKS = 1 + HR_MAX_BOARDS };

/* Points into itself, so it cannot be copied. Offsets count bytes of the text that was read. */
typedef struct {
    hr_seating seating;
    hr_player players[HR_MAX_SEATS];
    size_t player_offsets[HR_MAX_SEATS], board_offset;
    /* The last board so far; the seating counts the cards of the first. */
    size_t last_board_count, last_board_offset;
    uint64_t seats_with_chips;
    hr_card cards[MAX_WRITTEN_CARDS];
    size_t card_offsets[MAX_WRITTEN_CARDS], card_count;

    /* What settle_written adds. */
    hr_outcome outcomes[MOST_BLOCKS * HR_MAX_SEATS];
    hr_pot pots[MOST_BLOCKS * HR_MAX_SEATS];
    size_t pot_count;
} written_showdown;

void start_written(written_showdown *written, hr_game game);

/* Each of these takes one text, and its faults have an offset in that text. */
hr_status read_player(written_showdown *written, const char *text, size_t length, hr_fault *fault);
hr_status read_board(written_showdown *written, const char *text, size_t length, hr_fault *fault);

/* A fault's offset is in the text of its seat. */
hr_status check_written(const written_showdown *written, hr_fault *fault);

/* The parser whose `out` is a written_showdown. A free-form line has the players and then the
 * board, between bars, or else between commas, semicolons or tabs. Players written as one word each
 * need nothing but a space between them. A blank line gives no players. */
line_parser parse_showdown_line;

/* The same for a free-form line, which needs no plan. */
hr_status read_showdown(const row_format *format, const line *text, written_showdown *written,
                        hr_fault *fault);

static inline row_shape shape_of_showdown(const written_showdown *checked) {
    const hr_seating *seating = &checked->seating;
    return (row_shape){(unsigned)seating->player_count,
                       (unsigned)hr_first_shown_hand(seating)->card_count,
                       (unsigned)seating->board_count};
}

/* For a showdown that passed the check. */
void settle_written(written_showdown *written, const hr_kernel *kernel);

/* A settled showdown as a whole, or on one of its several boards. */
typedef struct {
    const written_showdown *settled;
    size_t boards; /* that it is made of; 0 if it has its own ranks */
    const hr_card *board;
    const hr_outcome *outcomes;
    const hr_pot *pots;
} showdown_view;

showdown_view view_whole(const written_showdown *settled);
/* From 0. If there is only one, this is the whole. */
showdown_view view_board(const written_showdown *settled, size_t board);

/* False if the seat has folded, or has no such side, or a hand on each of several boards. */
bool word_seat(const showdown_view *view, size_t seat, hr_side side, hr_hand_words *words);

typedef struct {
    char text[HR_MAX_BOARDS * (HR_REASON_SIZE + sizeof " / ")];
} pot_reason;
pot_reason explain_pot(const showdown_view *view, size_t pot);
