/* What the parts of the equity command share. */
#ifndef HANDRANK_CLI_EQUITY_EQUITY_H
#define HANDRANK_CLI_EQUITY_EQUITY_H

#include "cli/equity/range_input.h"
#include "lib/equity/equity.h"

typedef enum { EQUITY_TEXT, EQUITY_CSV, EQUITY_JSONL, EQUITY_SVG } equity_format;

typedef struct {
    hr_game game;
    const hr_kernel *kernel;
    const char *const *players;
    size_t player_count;
    cards_out out;
    hr_equity_options options;
    equity_format format;
} equity_request;

/* The part of the whole command that a call to the library is, for progress. */
typedef struct {
    size_t done, total;
} equity_step;

/* For hr_equity_options.progress; the context is an equity_step, or NULL if there is one call. */
int show_equity_progress(void *step, double done);

/* Returns the exit status. */
int report_equity_error(const equity_request *request, const hr_error *error);

void print_equity_table(const equity_request *request, const hr_equity_result *result);

/* `card` is NULL, or the next card of --outs. */
void print_equity_csv_header(const equity_request *request, bool with_card);
void print_equity_record(const equity_request *request, const char *card,
                         const hr_equity_result *result);

/* Each works out what it prints, and returns the exit status. */
int print_outs(const equity_request *request, const hr_equity_result *now);
int print_matrix(const equity_request *request);
int print_heat_map(const equity_request *request);

void print_heat_map_svg(const equity_request *request, const double *equities);

#endif
