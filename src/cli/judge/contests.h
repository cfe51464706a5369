/* Three contest problems about numbers: their rules, and answering a file of them. */
#pragma once

#include "rows/plan/format.h"
#include "rows/run/scan.h"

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

/* Sends the answers to the listener, up to the first bad line. */
bool judge_source(source *input, const contest_game *game, uint64_t header_lines,
                  const scan_listener *listener, failure *why);
