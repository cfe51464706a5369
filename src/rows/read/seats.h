/* A showdown as people write it: players such as "AsAh", "As Ah=50" and "fold=20", and a board. */
#pragma once

#include "lib/eval/hand_words.h"
#include "lib/showdown/seats.h"
#include "rows/read/table.h"

enum { MAX_WRITTEN_CARDS = 2 * HR_DECK }; /* room to find which card is dealt twice */

/* Points into itself, so it cannot be copied. Offsets count bytes of the text that was read. */
typedef struct {
    hr_seating seating;
    hr_player players[HR_MAX_SEATS];
    size_t player_offsets[HR_MAX_SEATS], board_offset;
    uint64_t seats_with_chips;
    hr_card cards[MAX_WRITTEN_CARDS];
    size_t card_offsets[MAX_WRITTEN_CARDS], card_count;

    /* What settle_written adds. */
    hr_outcome outcomes[HR_MAX_SEATS];
    hr_pot pots[HR_MAX_SEATS];
    size_t pot_count;
} written_showdown;

void start_written(written_showdown *written, hr_game game);

/* Each of these takes one text, and its faults have an offset in that text. */
hr_status read_player(written_showdown *written, const char *text, size_t length, hr_fault *fault);
hr_status read_board(written_showdown *written, const char *text, size_t length, hr_fault *fault);

/* A fault's offset is in the text of its seat. */
hr_status check_written(const written_showdown *written, hr_fault *fault);

/* Reads and checks a line of a table, or with a NULL layout a free-form one: the players and then
 * the board, between bars, or else between commas, semicolons or tabs. Players written as one word
 * each need nothing but a space between them. A blank line gives no players. */
hr_status read_showdown(const row_format *format, const table *layout, const line *text,
                        written_showdown *written, hr_fault *fault);

/* For a showdown that passed the check. */
void settle_written(written_showdown *written, const hr_kernel *kernel);

/* False if the seat has folded, or has no such side. */
bool word_seat(const written_showdown *settled, size_t seat, hr_side side, hr_hand_words *words);

typedef struct {
    char text[HR_REASON_SIZE];
} pot_reason;
pot_reason explain_pot(const written_showdown *settled, const hr_pot *pot);
