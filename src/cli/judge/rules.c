#include "cli/judge/contests.h"

#include <string.h>

typedef struct {
    unsigned won_by_a, won_by_b;
    const char *last_winner; /* as the judge prints it */
} match;

static match play(const uint64_t *numbers) {
    match played = {.last_winner = "D\n"};
    for (size_t round = 0; round < ROUNDS; round++) {
        const uint64_t a = numbers[round];
        const uint64_t b = numbers[ROUNDS + round];
        played.won_by_a += a > b;
        played.won_by_b += b > a;
        played.last_winner = a > b ? "A\n" : b > a ? "B\n" : played.last_winner;
    }
    return played;
}

static const char *winner(match played, const char *if_level) {
    if (played.won_by_a == played.won_by_b) {
        return if_level;
    }
    return played.won_by_a > played.won_by_b ? "A\n" : "B\n";
}

static void answer_rounds(const uint64_t *numbers, buffer *out) {
    buffer_add(out, winner(play(numbers), "D\n"));
}

/* Draws add the same to both totals, so whoever won more rounds has more points. */
static void answer_points(const uint64_t *numbers, buffer *out) {
    const match played = play(numbers);
    const unsigned draws = ROUNDS - played.won_by_a - played.won_by_b;
    buffer_add_number(out, 3 * played.won_by_a + draws);
    buffer_add(out, " ");
    buffer_add_number(out, 3 * played.won_by_b + draws);
    buffer_add(out, "\n");
    buffer_add(out, winner(played, played.last_winner));
}

/* Every move takes an odd number, so however they play, an odd pile lasts an odd number of moves.
 */
static void answer_stones(const uint64_t *numbers, buffer *out) {
    buffer_add(out, numbers[0] % 2 == 1 ? "SK\n" : "CY\n");
}

static const contest_game games[] = {
    {"rounds", 2, ROUNDS, 1, 10, answer_rounds},    /* Baekjoon 10801 */
    {"points", 2, ROUNDS, 0, 9, answer_points},     /* Baekjoon 2511 */
    {"stones", 1, 1, 1, UINT64_MAX, answer_stones}, /* Baekjoon 9655 */
};

const contest_game *find_contest_game(const char *name) {
    for (size_t i = 0; i < HR_COUNT_OF(games); i++) {
        if (strcmp(name, games[i].name) == 0) {
            return &games[i];
        }
    }
    return NULL;
}
