#include "cli/judge/referee.h"

#include "lib/core/error.h"
#include "lib/text/tokenizer.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const contest_game *game;
    bool has_begun;
    size_t lines_read; /* of the game in progress */
    uint64_t numbers[2 * ROUNDS];
    /* Its first line, to show if the second never comes. */
    uint64_t first_number;
    size_t first_length;
    char first_text[256];
} referee;

/* The tokenizer reads "1.000" as one, and much of the world as a thousand. */
static bool may_be_thousands(const contest_game *game, const char *word, size_t length) {
    return game->most >= 1000 && length > 4 && memcmp(word + length - 4, ".000", 4) == 0;
}

/* Reads the line's next number into numbers[index]. Leaves the error's column to the caller. */
static hr_status take_number(const referee *judge, const char *word, size_t length,
                             uint64_t *numbers, size_t index, hr_error *error) {
    const contest_game *game = judge->game;
    uint64_t value = 0;
    const hr_number_kind kind = hr_word_number(word, length, &value);
    if (kind == HR_NOT_A_NUMBER) {
        const bool may_be_a_title = !judge->has_begun && index == 0;
        return hr_fail(error, HR_ERROR_SYNTAX, "'%s' is not a whole number in plain digits%s",
                       hr_quote(word, length).text,
                       may_be_a_title ? "; to skip lines above the games, use --header N" : "");
    }
    if (index == game->per_line) {
        return hr_fail(error, HR_ERROR_COUNT, "too many numbers: %s takes %zu on a line",
                       game->name, game->per_line);
    }
    if (may_be_thousands(game, word, length)) {
        return hr_fail(error, HR_ERROR_SYNTAX, "'%s' may mean thousands; write it without a point",
                       hr_quote(word, length).text);
    }
    if (kind != HR_NUMBER || value < game->least || value > game->most) {
        return hr_fail(error, HR_ERROR_CARD, "%s is out of range: %s takes %" PRIu64 " to %" PRIu64,
                       hr_quote(word, length).text, game->name, game->least, game->most);
    }
    for (size_t i = 0; i < index; i++) {
        if (numbers[i] == value) {
            return hr_fail(error, HR_ERROR_REPEAT,
                           "%" PRIu64 " is repeated: it stands twice on this line", value);
        }
    }
    numbers[index] = value;
    return HR_OK;
}

static line_outcome read_numbers(referee *judge, const line *text, hr_error *error) {
    const contest_game *game = judge->game;
    uint64_t *numbers = judge->numbers + judge->lines_read * game->per_line;
    hr_scanner scanner = hr_scan(text->text, text->length);
    size_t count = 0;
    size_t end = 0;
    for (hr_word word; hr_next_word(&scanner, &word); count++) {
        if (take_number(judge, text->text + word.start, word.length, numbers, count, error) !=
            HR_OK) {
            error->column = hr_count_characters(text->text, word.start) + 1;
            return LINE_BAD;
        }
        end = word.start + word.length;
    }
    if (count > 0 && count < game->per_line) {
        const bool may_be_a_count = !judge->has_begun && count == 1;
        hr_fail_at(error, HR_ERROR_COUNT, hr_count_characters(text->text, end) + 1,
                   "found %zu number%s, but %s takes %zu on a line%s", count, count == 1 ? "" : "s",
                   game->name, game->per_line,
                   may_be_a_count ? "; to skip a count of games, use --header 1" : "");
        return LINE_BAD;
    }
    return count > 0 ? LINE_ANSWERED : LINE_BLANK;
}

static void remember_first_line(referee *judge, const line *text) {
    const size_t room = sizeof judge->first_text;
    judge->first_number = text->number;
    judge->first_length = text->length < room ? text->length : room;
    memcpy(judge->first_text, text->text, judge->first_length);
}

static line_outcome answer_line(void *context, chunk *work, const line *text, hr_error *error) {
    referee *judge = context;
    const line_outcome outcome = read_numbers(judge, text, error);
    if (outcome != LINE_ANSWERED) {
        return outcome;
    }
    judge->has_begun = true;
    if (++judge->lines_read < judge->game->lines) {
        remember_first_line(judge, text);
    } else {
        judge->game->answer(judge->numbers, &work->output);
        judge->lines_read = 0;
    }
    return LINE_ANSWERED;
}

static bool fail_unfinished(const referee *judge, failure *why) {
    hr_error error;
    hr_fail(&error, HR_ERROR_COUNT,
            "this game has no second line: the input ends before B's numbers");
    *why = (failure){.kind = FAILURE_DATA,
                     .what = fault_in_line(judge->first_text, judge->first_length, &error)};
    why->what.line = judge->first_number;
    return false;
}

bool judge_source(source *input, const contest_game *game, uint64_t header_lines,
                  const scan_listener *listener, failure *why) {
    referee judge = {.game = game};
    const scan_job job = {.context = &judge, .numbered = true, .answer = answer_line};
    /* One thread, since a game's two lines can fall into different chunks. */
    const scan_options options = {.threads = 1, .fixed_header = true, .header_lines = header_lines};
    uint64_t invalid = 0;
    return scan_source(input, &job, &options, listener, &invalid, why) &&
           (judge.lines_read == 0 || fail_unfinished(&judge, why));
}
