/* Answering a file of contest games, one after another. */
#ifndef HANDRANK_CLI_JUDGE_REFEREE_H
#define HANDRANK_CLI_JUDGE_REFEREE_H

#include "cli/judge/rules.h"
#include "rows/run/scan.h"

/* Skips `header_lines`, and sends the answers to the listener up to the first bad line. */
bool judge_source(source *input, const contest_game *game, uint64_t header_lines,
                  const scan_listener *listener, failure *why);

#endif
