/* The rules of three contest problems. */
#ifndef HANDRANK_CLI_JUDGE_RULES_H
#define HANDRANK_CLI_JUDGE_RULES_H

#include "rows/source/buffer.h"

enum { ROUNDS = 10 };

/* Each line of a game holds `per_line` different numbers from `least` to `most`. */
typedef struct {
    const char *name;
    size_t lines, per_line;
    uint64_t least, most;
    /* Takes all the game's numbers, line after line, and appends the judge's answer. */
    void (*answer)(const uint64_t *numbers, buffer *out);
} contest_game;

/* NULL if there is none of this name. */
const contest_game *find_contest_game(const char *name);

#endif
