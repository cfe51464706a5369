/* The parts of the verify command. Each call that returns an int gives the exit status. */
#pragma once

#include "check/against/against.h"
#include "check/self/self_check.h"
#include "cli/support/output.h"

typedef struct {
    check_options options;
    bool games[HR_GAME_COUNT];
    bool exhaustive;
    uint64_t deals; /* for each size of hand */
} self_check_plan;

int verify_self(const self_check_plan *plan, bool as_json);

/* `save_path` may be NULL. */
int verify_against(const against_plan *plan, const char *save_path, bool as_json);

void print_failure_group(const against_plan *plan, const failure_group *group, bool as_json);

/* "2 cards and a board of 5" */
typedef struct {
    char text[40];
} sizes_in_words;

static inline sizes_in_words word_sizes(size_t hand, size_t board) {
    sizes_in_words words;
    hr_text text = hr_text_in(words.text, sizeof words.text);
    hr_text_format(&text, "%zu cards", hand);
    if (board > 0) {
        hr_text_format(&text, " and a board of %zu", board);
    }
    return words;
}

/* One line or, for two hands with a board each, two lines; without the last line end. */
typedef struct {
    char text[2 * LONGEST_QUESTION];
} failing_cards;
failing_cards spell_failure(const against_plan *plan, const wrong_answer *what);

static inline const char *side_name(hr_side side) {
    return side == HR_SIDE_LOW ? "low" : "high";
}

static inline record start_json(buffer *out, const char *type) {
    record to = start_record(out, FORMAT_JSONL);
    put_text(&to, "type", type);
    return to;
}

static inline void put_sizes(record *to, const hr_scoring *scoring) {
    put_number(to, "hand_size", scoring->hand);
    put_number(to, "board_size", scoring->board);
}
