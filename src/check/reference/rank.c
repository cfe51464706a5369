/* From scores to ranks: list every score that a game has, best first, and find the place. */
#include "check/reference/reference.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    atomic_bool ready;
    size_t count;
    reference_score scores[2 * 8568]; /* each choice of up to five faces, in one suit and not */
} score_list;

static void add_score(hr_game game, const hr_card *cards, size_t count, score_list *list) {
    const bool is_omaha = game == HR_GAME_OMAHA || game == HR_GAME_OMAHA8;
    const size_t board = is_omaha ? 3 : 0;
    const reference_score score =
        reference_score_best(game, HR_SIDE_HIGH, cards, count - board, board);
    if (score != REFERENCE_INVALID) {
        list->scores[list->count++] = score;
    }
}

/* Deals every choice of faces twice: all in clubs, and with the suits in rotation. */
// NOLINTNEXTLINE(misc-no-recursion): five deep
static void add_scores(hr_game game, hr_card *clubs, hr_card *rotated, size_t dealt,
                       score_list *list) {
    if (game == HR_GAME_BADUGI || game == HR_GAME_PARTIAL ? dealt > 0 : dealt == 5) {
        add_score(game, clubs, dealt, list);
        add_score(game, rotated, dealt, list);
    }
    if (dealt == (game == HR_GAME_BADUGI ? 4 : 5)) {
        return;
    }
    for (size_t face = dealt > 0 ? clubs[dealt - 1] / 4 : 0; face < 13; face++) {
        clubs[dealt] = (hr_card)(4 * face);
        rotated[dealt] = (hr_card)(4 * face + dealt % 4);
        add_scores(game, clubs, rotated, dealt + 1, list);
    }
}

static int best_first(const void *a, const void *b) {
    const reference_score first = *(const reference_score *)a;
    const reference_score second = *(const reference_score *)b;
    return (first < second) - (first > second);
}

static void fill_list(hr_game game, score_list *list) {
    hr_card clubs[5];
    hr_card rotated[5];
    const bool has_wilds =
        game == HR_GAME_JOKER || game == HR_GAME_BUG || game == HR_GAME_DEUCES_WILD;
    add_scores(has_wilds ? HR_GAME_HIGH : game, clubs, rotated, 0, list);
    for (hr_card card = 0; has_wilds && card < 52; card += 4) { /* five of a kind, dealt or not */
        list->scores[list->count++] =
            reference_score_exactly(HR_GAME_HIGH, (hr_card[]){card, card, card, card, card}, 5);
    }
    qsort(list->scores, list->count, sizeof list->scores[0], best_first);
    size_t different = 1;
    for (size_t i = 1; i < list->count; i++) {
        if (list->scores[i] != list->scores[different - 1]) {
            list->scores[different++] = list->scores[i];
        }
    }
    list->count = different;
}

static const score_list *list_of(hr_game game) {
    static score_list lists[HR_GAME_COUNT];
    static pthread_mutex_t filling = PTHREAD_MUTEX_INITIALIZER;
    score_list *list = &lists[game];
    if (!atomic_load(&list->ready)) {
        pthread_mutex_lock(&filling);
        if (!atomic_load(&list->ready)) {
            fill_list(game, list);
            atomic_store(&list->ready, true);
        }
        pthread_mutex_unlock(&filling);
    }
    return list;
}

hr_rank reference_rank(hr_game game, hr_side side, const hr_card *cards, size_t hand_count,
                       size_t board_count) {
    const reference_score score = reference_score_best(game, side, cards, hand_count, board_count);
    if (score == REFERENCE_INVALID || score == REFERENCE_NO_LOW) {
        return score == REFERENCE_NO_LOW ? HR_NO_LOW : 0;
    }
    const score_list *list = list_of(side == HR_SIDE_LOW ? HR_GAME_RAZZ : game);
    const reference_score *found =
        bsearch(&score, list->scores, list->count, sizeof score, best_first);
    return found != NULL ? (hr_rank)(found - list->scores + 1) : 0;
}
