#include "check/against/failures.h"

#include "check/cases/classes.h"
#include "lib/core/text.h"

hr_game sibling_game(hr_game game) {
    static const hr_game siblings[][2] = {{HR_GAME_HIGH, HR_GAME_CONTEST},
                                          {HR_GAME_SHORT_DECK, HR_GAME_SHORT_DECK_TRIPS}};
    for (size_t i = 0; i < HR_COUNT_OF(siblings); i++) {
        if (game == siblings[i][0] || game == siblings[i][1]) {
            return siblings[i][game == siblings[i][0]];
        }
    }
    return game;
}

const char *wheel_name(hr_game game) {
    return hr_lowest_card(&hr_games[game]) == 0 ? "A-2-3-4-5" : "A-6-7-8-9";
}

static bool is_right_in_sibling(hr_scoring scoring, const wrong_answer *what) {
    const hr_game game = sibling_game(scoring.game);
    const size_t width = hand_width(scoring);
    return game != scoring.game &&
           hr_compare(game, what->black.cards, what->white.cards, width) == what->answer;
}

static bool has_wheel(const hr_order *order, const wrong_answer *what) {
    return is_wheel(order, what->black.rank) || is_wheel(order, what->white.rank);
}

/* Whether the program took a hand such as Q-K-A-2-3 for more than it is. */
static bool overrates_wrap_around(const hr_order *order, const wrong_answer *what) {
    const bool black_is_higher = (what->answer == HR_BLACK_WINS) != order->low_wins;
    return what->answer != HR_TIE &&
           is_wrap_around(order, black_is_higher ? what->black.rank : what->white.rank);
}

static void add_categories(hr_text *kind, const hr_class *one, const hr_class *other) {
    const char *name = hr_category_name((hr_category)one->category);
    const unsigned decider = first_difference(one, other);
    if (one->category != other->category) {
        hr_text_format(kind, "%s against %s", name, hr_category_name((hr_category)other->category));
    } else if (decider > 0 && (decider == 4 || one->faces[decider] != one->faces[decider + 1])) {
        hr_text_format(kind, "kickers in %s", name);
    } else {
        hr_text_format(kind, "%s against %s", name, name);
    }
}

static void add_kind(hr_text *kind, hr_scoring scoring, const wrong_answer *what) {
    const hr_order *order = on_side(scoring, what->side).order;
    const bool black_wins = what->black.rank < what->white.rank;
    const hr_rank better = black_wins ? what->black.rank : what->white.rank;
    const hr_rank worse = black_wins ? what->white.rank : what->black.rank;
    if (what->side == HR_SIDE_LOW) {
        hr_text_add(kind, worse == HR_NO_LOW ? "whether there is a low"
                          : better == worse  ? "tied lows"
                                             : "low against low");
    } else if (better == worse) {
        hr_text_add(kind, "ties");
    } else if (has_wheel(order, what)) {
        hr_text_add(kind, wheel_name(scoring.game));
    } else if (overrates_wrap_around(order, what)) {
        hr_text_add(kind, "wrap-arounds");
    } else {
        add_categories(kind, &order->classes[better], &order->classes[worse]);
    }
}

/* A hand is easier to read with its faces in few runs, and then with low cards. */
static unsigned difficulty(hr_scoring scoring, const wrong_answer *what) {
    enum { EACH_RISE = 1000 };
    const hr_card *hands[] = {what->black.cards, what->white.cards};
    unsigned sum = 0;
    for (size_t seat = 0; seat < 2; seat++) {
        const hr_card *cards = hands[seat];
        for (size_t i = 0; i < hand_width(scoring); i++) {
            sum += hr_face(cards[i]);
            sum += i > 0 && hr_face(cards[i]) > hr_face(cards[i - 1]) ? EACH_RISE : 0;
        }
    }
    return sum;
}

static failure_group *group_of(failure_log *log, const wrong_answer *what) {
    failure_group fresh = {.simplest = *what};
    hr_text kind = hr_text_in(fresh.kind, sizeof fresh.kind);
    add_kind(&kind, log->scoring, what);
    for (size_t i = 0; i < log->group_count; i++) {
        if (strcmp(log->groups[i].kind, fresh.kind) == 0) {
            return &log->groups[i];
        }
    }
    log->groups[log->group_count] = fresh;
    return &log->groups[log->group_count++];
}

void log_failure(failure_log *log, const wrong_answer *what) {
    if (log->count++ == 0) {
        log->first_line = what->black.line;
    }
    log->with_wheel += has_wheel(on_side(log->scoring, what->side).order, what);
    log->right_in_sibling += is_right_in_sibling(log->scoring, what);
    failure_group *group = group_of(log, what);
    if (difficulty(log->scoring, what) < difficulty(log->scoring, &group->simplest)) {
        group->simplest = *what;
    }
    for (group->count++; group > log->groups && group[-1].count < group->count; group--) {
        const failure_group smaller = group[-1];
        group[-1] = *group;
        *group = smaller;
    }
    if (log->observe != NULL) {
        log->observe(log->context, what);
    }
}
