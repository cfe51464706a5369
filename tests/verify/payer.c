/* Pays showdowns a layer of stakes at a time, in floating point, and has whichever fault it is told
 * to. Only the ranks are handrank's.
 *
 * Usage: payer GAME FAULT */
#include <handrank/handrank.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEATS = 24, HIGH = 0, LOW = 1 };

typedef struct {
    size_t count;
    double stakes[SEATS], payouts[SEATS];
    bool folded[SEATS];
    hr_rank ranks[2][SEATS];
} table;

static const char *fault;

static bool has(const char *name) {
    return strcmp(fault, name) == 0;
}

static table read_table(hr_game game, char *line) {
    table read = {0};
    hr_card hands[SEATS][7];
    hr_card board[5];
    size_t hand_size = 0;
    size_t board_size = 0;
    for (char *field = strtok(line, "| \n"); field != NULL; field = strtok(NULL, "| \n")) {
        const size_t length = strcspn(field, "=");
        if (field[length] == '\0') {
            hr_parse_game_cards(game, field, length, board, sizeof board, &board_size, NULL);
            continue;
        }
        read.stakes[read.count] = strtod(field + length + 1, NULL);
        read.folded[read.count] = strncmp(field, "fold", length) == 0;
        if (!read.folded[read.count]) {
            hr_parse_game_cards(game, field, length, hands[read.count], sizeof hands[0], &hand_size,
                                NULL);
        }
        read.count++;
    }
    for (size_t i = 0; i < read.count; i++) {
        if (!read.folded[i]) {
            read.ranks[HIGH][i] = hr_eval_board(game, hands[i], hand_size, board, board_size);
            const hr_rank low = hr_eval_low(game, hands[i], hand_size, board, board_size);
            read.ranks[LOW][i] = low == HR_NO_LOW ? 0 : low;
        }
    }
    return read;
}

/* The best of the seats that put in at least this much; 0 if none has this side. */
static unsigned best_seats(const table *of, int side, double stake) {
    unsigned seats = 0;
    hr_rank best = HR_NO_LOW;
    for (size_t i = 0; i < of->count; i++) {
        const hr_rank rank = of->ranks[side][i];
        if (rank != 0 && rank <= best && of->stakes[i] >= stake) {
            seats = (rank == best ? seats : 0) | 1U << i;
            best = rank;
        }
    }
    return seats;
}

static void share(table *at, double chips, unsigned seats) {
    for (size_t i = 0; i < at->count; i++) {
        at->payouts[i] += (seats >> i & 1) * chips * (1.0 / __builtin_popcount(seats));
    }
}

static void pay_layer(table *at, double below, double level) {
    double chips = 0;
    size_t contesting = 0;
    size_t shown = 0;
    for (size_t i = 0; i < at->count; i++) {
        const bool paid_in = at->stakes[i] >= level;
        if (paid_in && at->folded[i] && has("folds-are-refunded")) {
            at->payouts[i] += level - below;
        } else {
            chips += paid_in * (level - below);
        }
        contesting += paid_in && !at->folded[i];
        shown += !at->folded[i];
    }
    const bool is_side_pot = contesting < shown && contesting > 1;
    const double needed = is_side_pot && has("short-stacks-win-all") ? 0 : level;
    unsigned highs = best_seats(at, HIGH, needed);
    unsigned lows = best_seats(at, LOW, needed);
    highs &= is_side_pot && has("first-takes-tied-side-pot") ? -highs : highs;
    lows &= has("no-quarters") ? -lows : lows;
    share(at, lows != 0 ? chips / 2 : chips, highs);
    if (lows != 0) {
        share(at, chips / 2, lows);
    }
}

static void pay(table *at) {
    double level = 0;
    for (;;) {
        const double below = level;
        for (size_t i = 0; i < at->count; i++) {
            if (at->stakes[i] > below && (level == below || at->stakes[i] < level)) {
                level = at->stakes[i];
            }
        }
        if (level == below) {
            return;
        }
        pay_layer(at, below, level);
    }
}

int main(int argc, char **argv) {
    hr_game game = HR_GAME_HIGH;
    if (argc < 3 || hr_parse_game(argv[1], &game, NULL) != HR_OK) {
        return EXIT_FAILURE;
    }
    fault = argv[2];
    for (char line[1024]; fgets(line, sizeof line, stdin) != NULL;) {
        table at = read_table(game, line);
        pay(&at);
        for (size_t i = 0; i < at.count; i++) {
            printf("%.17g%c", at.payouts[i], i + 1 < at.count ? ' ' : '\n');
        }
    }
    return EXIT_SUCCESS;
}
