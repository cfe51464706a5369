/* A table as people write it: players such as "AsAh", "As Ah=50" and "fold=20", and a board. */
#ifndef HANDRANK_ROWS_READ_SEATS_H
#define HANDRANK_ROWS_READ_SEATS_H

#include "lib/showdown/table.h"

#include <handrank/describe.h>

enum { MAX_WRITTEN_CARDS = 2 * HR_DECK }; /* room to find which card is dealt twice */

/* Points into itself, so it cannot be copied. Offsets count bytes of the text that was read. */
typedef struct {
    hr_table table;
    hr_player players[HR_MAX_SEATS];
    size_t player_offsets[HR_MAX_SEATS], board_offset;
    uint64_t seats_with_chips;
    hr_card cards[MAX_WRITTEN_CARDS];
    size_t card_offsets[MAX_WRITTEN_CARDS], card_count;

    /* What settle_written adds. */
    hr_outcome outcomes[HR_MAX_SEATS];
    hr_pot pots[HR_MAX_SEATS];
    size_t pot_count;
} written_table;

void start_written(written_table *written, hr_game game);

/* Each of these takes one text, and its errors have a column in that text. */
hr_status read_player(written_table *written, const char *text, size_t length, hr_error *error);
hr_status read_board(written_table *written, const char *text, size_t length, hr_error *error);

/* The players and then the board, between bars; in a line without bars, between commas, semicolons
 * or tabs. Players written as one word each need nothing but a space between them. */
hr_status read_table_line(written_table *written, const char *text, size_t length, hr_error *error);

/* NULL if all have folded. */
const hr_player *first_shown_hand(const hr_table *table);

/* Checks the table and settles it. On failure, `*offset` is the fault's place in the text of
 * `error->player`, or of the board. */
hr_status settle_written(written_table *written, const hr_kernel *kernel, size_t *offset,
                         hr_error *error);

/* A seat's best cards, as "AsAcKsKhQs", and what they make. */
typedef struct {
    char best[2 * 5 + 1];
    char description[HR_TEXT_SIZE];
} hand_in_words;
hand_in_words describe_seat(const written_table *settled, size_t seat, hr_side side);

#endif
