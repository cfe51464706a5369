/* The heat map as a picture. */
#include "cli/equity/equity.h"
#include "lib/core/text.h"

#include <handrank/cards.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { CELL = 52, GAP = 2, MARGIN = 24, TOP = 76, LEGEND = 64, LEGEND_STEPS = 20 };

/* Red to blue, which the colour-blind can tell apart too, and pale at an even share. */
static void print_fill(double equity) {
    static const double stops[][3] = {
        {165, 15, 38}, {239, 128, 88}, {247, 245, 238}, {96, 165, 210}, {24, 84, 160}};
    const double place = equity * 4;
    const int below = (int)fmin(place, 3);
    printf("fill=\"#");
    for (int part = 0; part < 3; part++) {
        const double step = stops[below + 1][part] - stops[below][part];
        printf("%02x", (unsigned)lround(stops[below][part] + step * (place - below)));
    }
    printf("\"");
}

static void print_as_xml(const char *words, size_t characters) {
    char shown[1024];
    hr_text text = hr_text_in(shown, sizeof shown);
    hr_text_add_escaped(&text, words, strlen(words), characters);
    for (const char *c = shown; *c != '\0'; c++) {
        printf(strchr("<>&", *c) != NULL ? "&#%d;" : "%c", *c);
    }
}

static void print_cards(const char *label, const hr_card *cards, size_t count) {
    char names[2 * HR_DECK + 1];
    if (hr_format_cards(cards, count, names, sizeof names) > 0) {
        printf(", %s ", label);
        print_as_xml(names, 20);
    }
}

static void print_heading(const equity_request *request) {
    printf("<text x=\"%d\" y=\"38\" font-size=\"18\" font-weight=\"bold\">Equity against ", MARGIN);
    print_as_xml(request->arguments[0], 4 * grid_side(request->game) - 16);
    printf("</text>\n<text x=\"%d\" y=\"60\" font-size=\"13\" fill=\"#555\">%s, exact", MARGIN,
           hr_game_name(request->game));
    print_cards("board", request->out.board, request->out.board_count);
    print_cards("dead", request->out.dead, request->out.dead_count);
    printf("</text>\n");
}

static void print_cell(unsigned row, unsigned column, double equity) {
    const unsigned x = MARGIN + column * CELL;
    const unsigned y = TOP + row * CELL;
    const char *ink = fabs(equity - 0.5) > 0.36 ? "#fff" : "#111";
    printf("<g text-anchor=\"middle\" fill=\"%s\"><rect x=\"%u\" y=\"%u\" width=\"%d\" "
           "height=\"%d\" rx=\"4\" ",
           isnan(equity) ? "#999" : ink, x, y, CELL - GAP, CELL - GAP);
    if (isnan(equity)) {
        printf("fill=\"none\" stroke=\"#ddd\"");
    } else {
        print_fill(equity);
    }
    const unsigned middle = x + (CELL - GAP) / 2;
    printf("/><text x=\"%u\" y=\"%u\" font-size=\"13\" font-weight=\"bold\">%s</text>", middle,
           y + 22, hr_starting_hand_name(row * HR_FACES + column));
    if (!isnan(equity)) {
        printf("<text x=\"%u\" y=\"%u\" font-size=\"12\">%.1f</text>", middle, y + 39,
               100 * equity);
    }
    printf("</g>\n");
}

static void print_legend(unsigned y, unsigned width) {
    const double step = (double)width / LEGEND_STEPS;
    for (int i = 0; i < LEGEND_STEPS; i++) {
        printf("<rect x=\"%.1f\" y=\"%u\" width=\"%.1f\" height=\"12\" ", MARGIN + i * step, y,
               step - 1);
        print_fill((i + 0.5) / LEGEND_STEPS);
        printf("/>\n");
    }
    static const char *const anchors[] = {"start", "middle", "middle", "middle", "end"};
    for (unsigned i = 0; i < HR_COUNT_OF(anchors); i++) {
        printf("<text x=\"%u\" y=\"%u\" font-size=\"12\" fill=\"#555\" "
               "text-anchor=\"%s\">%u%%</text>\n",
               MARGIN + i * width / 4, y + 28, anchors[i], 25 * i);
    }
}

void print_heat_map_svg(const equity_request *request, const double *equities) {
    const unsigned side = grid_side(request->game);
    const unsigned grid = side * CELL - GAP;
    const unsigned width = grid + 2 * MARGIN;
    const unsigned height = TOP + grid + LEGEND;
    printf("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" viewBox=\"0 0 %u "
           "%u\" font-family=\"Helvetica, Arial, sans-serif\">\n"
           "<title>The equity of each starting hand against a range</title>\n"
           "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
           width, height, width, height);
    print_heading(request);
    for (unsigned row = 0; row < side; row++) {
        for (unsigned column = 0; column < side; column++) {
            print_cell(row, column, equities[row * HR_FACES + column]);
        }
    }
    print_legend(TOP + grid + 16, grid);
    printf("</svg>\n");
}
