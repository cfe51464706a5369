/* --matrix and --heat-map: equities by starting hand. */
#include "cli/equity/equity.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

static bool in_deck(hr_game game, size_t cell) {
    return cell / HR_FACES < grid_side(game) && cell % HR_FACES < grid_side(game);
}

static void put_equity(record *to, const char *name, double equity) {
    if (to->format == FORMAT_CSV) {
        put_fixed(to, name, equity, 9);
    } else {
        put_real(to, name, equity, 15);
    }
}

/* A label, then an equity for each starting hand. */
static void print_equities(record to, const char *name, const char *label, hr_game game,
                           const double *equities) {
    put_text(&to, name, label);
    open_object(&to, "equities");
    for (size_t cell = 0; cell < HR_STARTING_HANDS; cell++) {
        if (in_deck(game, cell)) {
            put_equity(&to, hr_starting_hand_name(cell), equities[cell]);
        }
    }
    close_object(&to);
    print_record(&to);
}

static int work_out(const equity_request *request, const char *range, double *equities) {
    hr_error error;
    if (hr_equity_grid_with(request->kernel, request->game, range, &request->options, equities,
                            &error) != HR_OK) {
        error.player = error.player == 2; /* the range is the library's second player */
        return report_equity_error(request, &error);
    }
    clear_progress();
    return STATUS_DONE;
}

int print_matrix(const equity_request *request) {
    static double equities[HR_STARTING_HANDS * HR_STARTING_HANDS];
    const int status = work_out(request, NULL, equities);
    const output_format format = request->format == FORMAT_JSONL ? FORMAT_JSONL : FORMAT_CSV;
    buffer out = {0};
    if (status == STATUS_DONE && format == FORMAT_CSV) {
        print_equities(start_csv_header(&out), "hand", NULL, request->game, equities);
    }
    for (size_t cell = 0; status == STATUS_DONE && cell < HR_STARTING_HANDS; cell++) {
        if (in_deck(request->game, cell)) {
            print_equities(start_record(&out, format), "hand", hr_starting_hand_name(cell),
                           request->game, equities + cell * HR_STARTING_HANDS);
        }
    }
    return status;
}

static void print_heat_map_text(hr_game game, const double *equities) {
    printf(" ");
    for (unsigned column = 0; column < grid_side(game); column++) {
        printf("%6c", HR_FACE_LETTERS[HR_ACE - column]);
    }
    for (unsigned row = 0; row < grid_side(game); row++) {
        printf("\n%c", HR_FACE_LETTERS[HR_ACE - row]);
        for (unsigned column = 0; column < grid_side(game); column++) {
            const double equity = equities[row * HR_FACES + column];
            if (isnan(equity)) {
                printf("%6s", ".");
            } else {
                printf("%s%6.1f%s", colour(STDOUT_FILENO, equity >= 0.5 ? GREEN : PLAIN),
                       100 * equity, colour(STDOUT_FILENO, PLAIN));
            }
        }
    }
    printf("\nexact equity in percent; suited hands are above the diagonal\n");
}

static void print_cell(record to, size_t cell, const double *equities) {
    put_text(&to, "hand", hr_starting_hand_name(cell));
    put_equity(&to, "equity", equities[cell]);
    print_record(&to);
}

static void print_heat_map_csv(hr_game game, const double *equities) {
    buffer out = {0};
    print_cell(start_csv_header(&out), 0, equities);
    for (size_t cell = 0; cell < HR_STARTING_HANDS; cell++) {
        if (in_deck(game, cell)) {
            print_cell(start_record(&out, FORMAT_CSV), cell, equities);
        }
    }
}

int print_heat_map(const equity_request *request) {
    double equities[HR_STARTING_HANDS];
    const int status = work_out(request, request->players[0], equities);
    if (status != STATUS_DONE) {
        return status;
    }
    if (request->as_svg) {
        print_heat_map_svg(request, equities);
    } else if (request->format == FORMAT_CSV) {
        print_heat_map_csv(request->game, equities);
    } else if (request->format == FORMAT_JSONL) {
        print_equities(start_record(&(buffer){0}, FORMAT_JSONL), "method", "exact", request->game,
                       equities);
    } else {
        print_heat_map_text(request->game, equities);
    }
    return STATUS_DONE;
}
