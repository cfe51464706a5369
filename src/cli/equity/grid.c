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

static void print_csv_number(double equity) {
    if (isnan(equity)) {
        printf(",");
    } else {
        printf(",%.9f", equity);
    }
}

/* As "AA":0.5,"AKs":null,... */
static void print_json_cells(hr_game game, const double *equities) {
    for (size_t cell = 0; cell < HR_STARTING_HANDS; cell++) {
        if (!in_deck(game, cell)) {
            continue;
        }
        printf("%s\"%s\":", cell > 0 ? "," : "", hr_starting_hand_name(cell));
        if (isnan(equities[cell])) {
            printf("null");
        } else {
            printf("%.15g", equities[cell]);
        }
    }
}

static void print_matrix_header(hr_game game) {
    printf("hand");
    for (size_t cell = 0; cell < HR_STARTING_HANDS; cell++) {
        if (in_deck(game, cell)) {
            printf(",%s", hr_starting_hand_name(cell));
        }
    }
    printf("\n");
}

static void print_matrix_row(const equity_request *request, const char *hand, const double *row) {
    if (request->format == EQUITY_JSONL) {
        printf("{\"hand\":\"%s\",\"equities\":{", hand);
        print_json_cells(request->game, row);
        printf("}}\n");
        return;
    }
    printf("%s", hand);
    for (size_t cell = 0; cell < HR_STARTING_HANDS; cell++) {
        if (in_deck(request->game, cell)) {
            print_csv_number(row[cell]);
        }
    }
    printf("\n");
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
    if (status == STATUS_DONE && request->format != EQUITY_JSONL) {
        print_matrix_header(request->game);
    }
    for (size_t cell = 0; status == STATUS_DONE && cell < HR_STARTING_HANDS; cell++) {
        if (in_deck(request->game, cell)) {
            print_matrix_row(request, hr_starting_hand_name(cell),
                             equities + cell * HR_STARTING_HANDS);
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

static void print_heat_map_csv(hr_game game, const double *equities) {
    printf("hand,equity\n");
    for (size_t cell = 0; cell < HR_STARTING_HANDS; cell++) {
        if (in_deck(game, cell)) {
            printf("%s", hr_starting_hand_name(cell));
            print_csv_number(equities[cell]);
            printf("\n");
        }
    }
}

int print_heat_map(const equity_request *request) {
    double equities[HR_STARTING_HANDS];
    const int status = work_out(request, request->players[0], equities);
    if (status != STATUS_DONE) {
        return status;
    }
    if (request->format == EQUITY_SVG) {
        print_heat_map_svg(request, equities);
    } else if (request->format == EQUITY_CSV) {
        print_heat_map_csv(request->game, equities);
    } else if (request->format == EQUITY_JSONL) {
        printf("{\"method\":\"exact\",\"equities\":{");
        print_json_cells(request->game, equities);
        printf("}}\n");
    } else {
        print_heat_map_text(request->game, equities);
    }
    return STATUS_DONE;
}
