#include "support.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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

static size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static size_t in_whole_pages(size_t size) {
    return (size + page_size() - 1) / page_size() * page_size();
}

void *guarded_alloc(size_t size) {
    char *start = mmap(NULL, in_whole_pages(size) + page_size(), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(start != MAP_FAILED);
    assert_int_equal(mprotect(start + in_whole_pages(size), page_size(), PROT_NONE), 0);
    return start + in_whole_pages(size) - size;
}

void guarded_free(void *memory, size_t size) {
    char *start = (char *)memory + size - in_whole_pages(size);
    assert_int_equal(munmap(start, in_whole_pages(size) + page_size()), 0);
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
