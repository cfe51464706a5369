/* What the parts of the equity command share. */
#pragma once

#include "cli/equity/range_input.h"
#include "cli/support/output.h"
#include "lib/equity/equity.h"

typedef struct {
    hr_game game;
    const hr_kernel *kernel;
    const char *const *players;
    size_t player_count;
    cards_out out;
    hr_equity_options options;
    output_format format;
    bool as_svg;               /* in place of that format */
    hr_categories *categories; /* NULL unless they are wanted */
} equity_request;

/* With --outs, the part of the automatic method's second in which the board as it is may
 * be counted exactly. */
#define TIME_BEFORE_OUTS 0.3

/* The part of the whole command that a call to the library is, for progress. */
typedef struct {
    size_t done, total;
} equity_step;

/* For hr_equity_options.progress; the context is an equity_step, or NULL if there is one call. */
int show_equity_progress(void *step, double done);

/* Returns the exit status. */
int report_equity_error(const equity_request *request, const hr_error *error);

/* Ends a bold line with a title for each player's column. */
void print_player_titles(size_t players);

void print_equity_text(const equity_request *request, const hr_equity_result *result);

/* As CSV or JSON. `cards` is NULL, or for --outs the next card of each result. */
void print_equity_records(const equity_request *request, const hr_card *cards,
                          const hr_equity_result *results, size_t count);

/* Each works out what it prints, and returns the exit status. */
int print_outs(const equity_request *request, const hr_equity_result *now,
               const hr_equity_result *by_next_card);
int print_holdings(const equity_request *request);
int print_matrix(const equity_request *request);
int print_heat_map(const equity_request *request);

void print_heat_map_svg(const equity_request *request, const double *equities);
