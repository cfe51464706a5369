/* Reading another program's answers. Each line has one for each side of the game. */
#pragma once

#include <handrank/eval.h>
#include <stdbool.h>

/* "Black wins.", "White wins." or "Tie.", in either case; "wins" and the full stop may be left out.
 * False unless the line is exactly `count` of them. */
bool read_verdicts(const char *line, size_t length, hr_verdict *verdicts, size_t count);

enum { LONGEST_SCORE = 63 };

/* A decimal number, kept exactly: as a double, two large integers could pass for equal. */
typedef struct {
    bool is_no_low;
    int sign;                       /* -1, 0 or 1 */
    int exponent;                   /* the value is 0.DIGITS times ten to this */
    char digits[LONGEST_SCORE + 1]; /* with no zero at either end */
    char text[LONGEST_SCORE + 1];   /* as it was written */
} score;

/* Numbers such as 7, -0.25 or 1e9, and for a low also "-". False unless the line starts with one
 * and holds exactly `count`. Other words, such as a category, are passed over. */
bool read_scores(const char *line, size_t length, score *scores, size_t count);

score score_of_number(int64_t number);

/* False unless the line is exactly `count` such numbers and nothing else. */
bool read_payouts(const char *line, size_t length, double *payouts, size_t count);

/* Who wins by these scores. No low loses to any low in both directions. */
hr_verdict verdict_by_scores(const score *black, const score *white, bool higher_wins);
