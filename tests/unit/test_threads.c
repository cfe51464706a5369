/* The library from many threads at once, with no set-up call. Most telling under TSan. */
#include "support.h"

#include "lib/os/threads.h"

#include <string.h>

enum { WORKERS = 16, HANDS = 3000 };

typedef struct {
    hr_card cards[HANDS * 7];
    hr_rank ranks[HANDS], holdings[HANDS];
    uint8_t verdicts[HANDS / 2];
    hr_card parsed[7], best[5];
    char text[HR_TEXT_SIZE];
} answers;

static void use_library(void *context, unsigned worker) {
    answers *mine = (answers *)context + worker;
    size_t count = 0;
    hr_deal(HR_GAME_HIGH, 1, 0, 7, HANDS, mine->cards, NULL);
    hr_eval_batch(HR_GAME_HIGH, mine->cards, 7, HANDS, mine->ranks);
    hr_eval_holdings(HR_GAME_HOLDEM, mine->cards, 2, HANDS, mine->cards + 2, 5, mine->holdings);
    hr_compare_batch(HR_GAME_RAZZ, mine->cards, 7, HANDS / 2, mine->verdicts);
    hr_format_cards(mine->cards, 7, mine->text, sizeof mine->text);
    hr_parse_cards(mine->text, strlen(mine->text), mine->parsed, 7, &count, NULL);
    hr_best_cards(HR_GAME_HIGH, mine->parsed, count, NULL, 0, mine->best);
    hr_describe(HR_GAME_HIGH, hr_eval(HR_GAME_HIGH, mine->best, 5), mine->text, sizeof mine->text);
}

TEST(every_thread_gets_the_same_answers) {
    static answers all[WORKERS];
    assert_int_equal(hr_run_workers(WORKERS, use_library, all), 0);
    assert_int_equal(all[0].ranks[0], hr_eval(HR_GAME_HIGH, all[0].best, 5));
    assert_int_not_equal(all[0].ranks[0], 0);
    for (size_t i = 1; i < WORKERS; i++) {
        assert_memory_equal(&all[i], &all[0], sizeof all[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_thread_gets_the_same_answers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
