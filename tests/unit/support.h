/* What the unit tests share. Include it first: cmocka needs these headers before its own. */
#ifndef HANDRANK_TESTS_SUPPORT_H
#define HANDRANK_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "lib/core/games.h"

#include <handrank/handrank.h>

/* cmocka 2 deprecates the only name that cmocka 1 has. */
#ifdef assert_uint_in_range
#undef assert_in_range
#define assert_in_range assert_uint_in_range
#endif

#define TEST(name) static void name(__attribute__((unused)) void **state)

typedef struct {
    hr_card at[HR_LARGEST_DECK];
    size_t count;
} card_list;

/* Fails the test if the text is not cards. */
card_list cards_of(const char *text);
hr_rank rank_of(hr_game game, const char *text);

/* So many rounds of a seeded test, or a sixth of them if HANDRANK_FEWER_ROUNDS is set, as it is in
 * CI's further builds. */
uint64_t rounds(uint64_t usual);

/* Memory whose last byte is followed by a page that faults. */
void *guarded_alloc(size_t size);
void guarded_free(void *memory, size_t size);

/* A binary pipe: its end to read, then its end to write. */
void open_pipe(int ends[2]);

/* Calls `check` for every game, side, hand size and board size that can be scored. */
void for_every_scoring(void (*check)(const hr_scoring *scoring));

#endif
