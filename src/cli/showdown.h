/* Writing a settled showdown. Each call adds whole lines to the text. */
#ifndef HANDRANK_CLI_SHOWDOWN_H
#define HANDRANK_CLI_SHOWDOWN_H

#include "core/text.h"
#include "showdown/written.h"

/* Enough for any showdown in any form. */
enum { SHOWDOWN_TEXT_SIZE = 64 * 1024 };

/* For a person: a table of the seats, then each pot. */
void add_showdown_report(hr_text *text, const written_table *settled);

/* For a file: winners, low winners in a hi-lo game, payouts and the reason, between tabs. */
void add_showdown_row(hr_text *text, const written_table *settled);

/* `line` is 0 for a showdown that is not from a file. */
void add_showdown_json(hr_text *text, const written_table *settled, uint64_t line);

/* Where the first hand suggests another game or a missing board, names the flag in the error. */
void suggest_showdown_flag(const hr_table *table, hr_error *error);

/* The parts that the forms share. Seats are "1,3". */
void showdown_add_number(hr_text *text, const char *before, uint64_t number);
void showdown_add_seats(hr_text *text, uint64_t seats);
void showdown_add_cards(hr_text *text, const hr_card *cards, size_t count);
void showdown_add_reason(hr_text *text, const written_table *settled, const hr_pot *pot);
void showdown_add_best_cards(hr_text *text, const written_table *settled, size_t seat,
                             hr_side side);
void showdown_add_description(hr_text *text, const written_table *settled, size_t seat,
                              hr_side side);

#endif
