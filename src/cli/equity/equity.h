/* What the parts of the equity command share. */
#pragma once

#include "cli/equity/range_input.h"
#include "cli/support/output.h"
#include "lib/equity/equity.h"

typedef struct {
    hr_game game;
    const hr_kernel *kernel;
    const char *const *arguments;               /* the players as they were given */
    const char *players[HR_MAX_EQUITY_PLAYERS]; /* their texts, which may come from files */
    size_t player_count;
    cards_out out;
    hr_equity_options options;
    output_format format;
    bool as_svg;               /* in place of that format */
    hr_categories *categories; /* NULL unless they are wanted */
} equity_request;

/* For hr_equity_options.progress. */
int show_equity_progress(void *context, double done);

/* Returns the exit status. */
int report_equity_error(const equity_request *request, const hr_error *error);

/* Ends a bold line with a title for each player's column. */
void print_player_titles(size_t players);

void print_equity_text(const equity_request *request, const hr_equity_result *result);

void print_outs_text(const equity_request *request, const hr_outs *outs);

/* As CSV or JSON. If `outs` is not NULL, prints those instead of the result. */
void print_equity_records(const equity_request *request, const hr_equity_result *result,
                          const hr_outs *outs);

/* Each works out what it prints, and returns the exit status. */
int print_holdings(const equity_request *request);
int print_matrix(const equity_request *request);
int print_heat_map(const equity_request *request);

void print_heat_map_svg(const equity_request *request, const double *equities);
