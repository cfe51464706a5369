/* The parts of the showdown command. */
#ifndef HANDRANK_CLI_SHOWDOWN_SHOWDOWN_H
#define HANDRANK_CLI_SHOWDOWN_SHOWDOWN_H

#include "rows/read/seats.h"
#include "rows/run/scan.h"

typedef struct {
    hr_game game;
    bool game_given, as_json, mixed;
    const hr_kernel *kernel;
} showdown_options;

/* Returns the exit status. */
int settle_file(const char *path, const showdown_options *options, const scan_options *scan);

/* Where the first hand suggests another game or a missing board, adds a hint to the error. */
void suggest_showdown_flag(const hr_table *table, const char *how_to_add_a_board, hr_error *error);

/* For a person: a table of the seats, then each pot. */
void add_showdown_report(buffer *text, const written_table *settled);

/* For a file: winners, low winners in a hi-lo game, payouts and the reason, between tabs. */
void add_showdown_row(buffer *text, const written_table *settled);

/* `line_number` is 0 for a showdown that is not from a file. */
void add_showdown_json(buffer *text, const written_table *settled, uint64_t line_number);
void add_invalid_showdown_json(buffer *text, uint64_t line_number);

/* What text and JSON share. Seats are "1,3". */
void showdown_add_number(buffer *text, const char *before, uint64_t number);
void showdown_add_seats(buffer *text, uint64_t seats);
void showdown_add_cards(buffer *text, const hr_card *cards, size_t count);
void showdown_add_reason(buffer *text, const written_table *settled, const hr_pot *pot);

#endif
