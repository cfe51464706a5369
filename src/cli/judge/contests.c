#include "cli/judge/contests.h"

#include "lib/text/tokenizer.h"
#include "rows/detect/detect.h"

#include <inttypes.h>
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

typedef struct {
    const contest_game *game;
    bool has_begun;
    size_t lines_read; /* of the game in progress */
    uint64_t numbers[2 * ROUNDS];
    failure unfinished; /* what to say if its second line never comes */
} referee;

/* The tokenizer reads "1.000" as one, and much of the world as a thousand. */
static bool may_be_thousands(const contest_game *game, const char *word, size_t length) {
    return game->most >= 1000 && length > 4 && memcmp(word + length - 4, ".000", 4) == 0;
}

/* Reads the line's next number into numbers[index]. Leaves the fault's offset to the caller. */
static hr_status take_number(const referee *judge, const char *word, size_t length,
                             uint64_t *numbers, size_t index, hr_fault *fault) {
    const contest_game *game = judge->game;
    uint64_t value = 0;
    const hr_number_kind kind = hr_word_number(word, length, &value);
    if (kind == HR_NOT_A_NUMBER) {
        hr_refuse(fault, HR_ERROR_SYNTAX, 0, "'%s' is not a whole number in plain digits",
                  hr_quote(word, length).text);
        return hr_advise(fault,
                         !judge->has_begun && index == 0 ? HR_HINT_SKIP_TITLES : HR_HINT_NONE);
    }
    if (index == game->per_line) {
        return hr_refuse(fault, HR_ERROR_COUNT, 0, "too many numbers: %s takes %zu on a line",
                         game->name, game->per_line);
    }
    if (may_be_thousands(game, word, length)) {
        return hr_refuse(fault, HR_ERROR_SYNTAX, 0,
                         "'%s' is ambiguous, since the point may be a thousands separator; write "
                         "the number without it",
                         hr_quote(word, length).text);
    }
    if (kind != HR_NUMBER || value < game->least || value > game->most) {
        return hr_refuse(fault, HR_ERROR_CARD, 0,
                         "%s is out of range: %s takes %" PRIu64 " to %" PRIu64,
                         hr_quote(word, length).text, game->name, game->least, game->most);
    }
    for (size_t i = 0; i < index; i++) {
        if (numbers[i] == value) {
            return hr_refuse(fault, HR_ERROR_REPEAT, 0,
                             "%" PRIu64 " is repeated; the numbers on a line must all differ",
                             value);
        }
    }
    numbers[index] = value;
    return HR_OK;
}

static line_outcome read_numbers(referee *judge, const line *text, hr_fault *fault) {
    const contest_game *game = judge->game;
    uint64_t *numbers = judge->numbers + judge->lines_read * game->per_line;
    hr_scanner scanner = hr_scan(text->text, text->length);
    size_t count = 0;
    size_t end = 0;
    for (hr_word word; hr_next_word(&scanner, &word); count++) {
        if (take_number(judge, text->text + word.start, word.length, numbers, count, fault) !=
            HR_OK) {
            fault->offset = word.start;
            return LINE_BAD;
        }
        end = word.start + word.length;
    }
    if (count > 0 && count < game->per_line) {
        hr_refuse(fault, HR_ERROR_COUNT, end, "found %zu number%s, but %s takes %zu on a line",
                  count, count == 1 ? "" : "s", game->name, game->per_line);
        hr_advise(fault, !judge->has_begun && count == 1 ? HR_HINT_SKIP_HEADER : HR_HINT_NONE);
        return LINE_BAD;
    }
    return count > 0 ? LINE_ANSWERED : LINE_BLANK;
}

static line_outcome answer_line(void *context, chunk_work *work, const line *text,
                                located_fault *bad) {
    static const hr_fault no_second_line = {
        .status = HR_ERROR_COUNT,
        .message = "this game has no second line: the input ends before B's numbers"};
    referee *judge = context;
    const line_outcome outcome = read_numbers(judge, text, &bad->fault);
    if (outcome != LINE_ANSWERED) {
        return outcome;
    }
    judge->has_begun = true;
    if (++judge->lines_read < judge->game->lines) {
        fail_in_text(&judge->unfinished, &no_second_line, text->text, text->length, text->number);
    } else {
        judge->game->answer(judge->numbers, &work->output);
        judge->lines_read = 0;
    }
    return LINE_ANSWERED;
}

bool judge_source(source *input, const contest_game *game, uint64_t header_lines,
                  const scan_listener *listener, failure *why) {
    referee judge = {.game = game};
    const scan_job job = {.context = &judge, .numbered = true, .answer = answer_line};
    /* One thread, since a game's two lines can fall into different chunks. */
    if (skip_lines(input, header_lines, why) &&
        scan_source(input, &job, &(scan_options){.threads = 1}, listener, &(row_totals){0}, why) &&
        judge.lines_read > 0) {
        *why = judge.unfinished;
    }
    return why->kind == FAILURE_NONE;
}
