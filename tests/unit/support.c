#include "support.h"

#include <stdlib.h>
#include <string.h>

card_list cards_of(const char *text) {
    card_list list;
    assert_int_equal(hr_parse_cards(text, strlen(text), list.at, HR_DECK, &list.count, NULL),
                     HR_OK);
    return list;
}

hr_rank rank_of(hr_game game, const char *text) {
    const card_list list = cards_of(text);
    return hr_eval(game, list.at, list.count);
}

void for_every_scoring(void (*check)(const hr_scoring *scoring)) {
    for (unsigned game = 0; game < HR_GAME_COUNT; game++) {
        for (hr_side side = HR_SIDE_HIGH; side <= HR_SIDE_LOW; side++) {
            for (size_t hand = 1; hand <= HR_MAX_HAND; hand++) {
                for (size_t board = 0; board <= HR_MAX_BOARD; board++) {
                    hr_scoring scoring;
                    if (hr_make_scoring((hr_game)game, side, hand, board, &scoring)) {
                        check(&scoring);
                    }
                }
            }
        }
    }
}

uint64_t rounds(uint64_t usual) {
    return getenv("HANDRANK_FEWER_ROUNDS") != NULL ? (usual + 5) / 6 : usual;
}
