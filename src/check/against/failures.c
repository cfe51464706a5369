#include "check/against/failures.h"

#include "check/cases/classes.h"
#include "check/cases/questions.h"

hr_game sibling_game(hr_game game) {
    static const hr_game siblings[][2] = {{HR_GAME_HIGH, HR_GAME_CONTEST},
                                          {HR_GAME_SHORT_DECK, HR_GAME_SHORT_DECK_TRIPS},
                                          {HR_GAME_JOKER, HR_GAME_BUG},
                                          {HR_GAME_RAZZ, HR_GAME_ACE_TO_SIX}};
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

static bool has_wild_card(hr_scoring scoring, const wrong_answer *what) {
    const size_t width = hand_width(scoring);
    const uint64_t cards =
        hr_card_set(what->black.cards, width) | hr_card_set(what->white.cards, width);
    return (cards & wild_cards(scoring)) != 0;
}

/* Whether the hand that the program took for too high holds one such as Q-K-A-2-3. */
static bool overrates_wrap_around(hr_scoring scoring, const wrong_answer *what) {
    const bool favours_black = what->answer == HR_BLACK_WINS || right_answer(what) == HR_WHITE_WINS;
    const asked_hand *overrated =
        favours_black != scoring.order->low_wins ? &what->black : &what->white;
    return holds_wrap_around(scoring.order, overrated->cards, hand_width(scoring));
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

static void find_kind(failure_group *group, hr_scoring scoring) {
    const wrong_answer *what = &group->pair;
    const hr_order *order = scoring.order;
    const bool black_wins = what->black.rank < what->white.rank;
    const hr_rank better = black_wins ? what->black.rank : what->white.rank;
    const hr_rank worse = black_wins ? what->white.rank : what->black.rank;
    hr_text kind = hr_text_in(group->kind, sizeof group->kind);
    if (what->side == HR_SIDE_LOW) {
        hr_text_add(&kind, worse == HR_NO_LOW ? "whether there is a low"
                           : better == worse  ? "tied lows"
                                              : "low against low");
        return;
    }
    if (better == worse) {
        hr_text_add(&kind, "ties");
    } else {
        add_categories(&kind, &order->classes[better], &order->classes[worse]);
    }
    group->crosses_categories = category_in(order, better) != category_in(order, worse);
    group->suspect = has_wheel(order, what)                 ? SUSPECT_WHEEL
                     : overrates_wrap_around(scoring, what) ? SUSPECT_WRAP_AROUND
                                                            : SUSPECT_NONE;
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

static failure_group *find_group(failure_log *log, const char *kind, suspected_hand suspect) {
    for (size_t i = 0; i < log->group_count; i++) {
        if (log->groups[i].suspect == suspect && strcmp(log->groups[i].kind, kind) == 0) {
            return &log->groups[i];
        }
    }
    return NULL;
}

static void add_to_its_kind(failure_log *log, const failure_group *more) {
    failure_group *group = find_group(log, more->kind, more->suspect);
    const uint64_t count = more->count + (group != NULL ? group->count : 0);
    if (group == NULL || more->difficulty < group->difficulty) {
        group = group != NULL ? group : &log->groups[log->group_count++];
        *group = *more;
    }
    for (group->count = count; group > log->groups && group[-1].count < count; group--) {
        const failure_group smaller = group[-1];
        group[-1] = *group;
        *group = smaller;
    }
}

/* Both jokers are written "Jk", but a function gets their numbers, and may fail on only one. */
static void note_jokers(size_t width, const wrong_answer *what, failing_lines *spelt) {
    const size_t length = strlen(spelt->text);
    hr_text note = hr_text_in(spelt->text + length, sizeof spelt->text - length);
    for (size_t i = 0; i < 2 * width; i++) {
        const hr_card card = i < width ? what->black.cards[i] : what->white.cards[i - width];
        if (card >= HR_JOKER) {
            hr_text_format(&note, "%s %u", note.length == 0 ? " " JOKER_NOTE : "", card);
        }
    }
}

failing_lines spell_pair(const failure_log *log, const wrong_answer *what) {
    const hr_scoring scoring = log->scoring;
    const bool own_boards = log->protocol == PROTOCOL_SCORES && scoring.board > 0;
    failing_lines spelt;
    const size_t length =
        spell_row(what->black.cards, own_boards ? hand_width(scoring) : scoring.hand, spelt.text);
    spelt.text[length] = own_boards ? '\n' : ' ';
    spell_row(what->white.cards, hand_width(scoring), spelt.text + length + 1);
    if (log->sends_numbers) {
        note_jokers(hand_width(scoring), what, &spelt);
    }
    return spelt;
}

void log_group(failure_log *log, const failure_group *one, uint64_t line) {
    if (log->count++ == 0) {
        log->first_line = line;
    }
    add_to_its_kind(log, one);
    if (log->observe == NULL) {
        return;
    }
    failing_lines spelt;
    if (log->protocol == PROTOCOL_SHOWDOWN) {
        spell_showdown(log->scoring, &one->payout.showdown, spelt.text);
    } else {
        spelt = spell_pair(log, &one->pair);
    }
    log->observe(log->context, spelt.text);
}

void log_failure(failure_log *log, const wrong_answer *what) {
    log->with_wheel += has_wheel(on_side(log->scoring, what->side).order, what);
    log->with_wild_card += has_wild_card(log->scoring, what);
    log->right_in_sibling += is_right_in_sibling(log->scoring, what);
    failure_group one = {.count = 1, .difficulty = difficulty(log->scoring, what), .pair = *what};
    find_kind(&one, log->scoring);
    log_group(log, &one, what->black.line);
}

/* Where hands without the suspect fail in the same way, it is not the cause. */
static bool fails_only_with_suspect(failure_log *log, const failure_group *group) {
    return group->suspect != SUSPECT_NONE && find_group(log, group->kind, SUSPECT_NONE) == NULL;
}

void name_causes(failure_log *log) {
    /* A wrap-around that is taken for a straight leaves its category. One that stays there, as
     * A-K-Q-J-2 does when it beats A-K-Q-J-9, has a wrong kicker. */
    bool wraps_are_straights = false;
    const size_t count = log->group_count;
    for (const failure_group *group = log->groups; group < log->groups + count; group++) {
        wraps_are_straights |= group->suspect == SUSPECT_WRAP_AROUND && group->crosses_categories &&
                               fails_only_with_suspect(log, group);
    }
    for (failure_group *group = log->groups; group < log->groups + count; group++) {
        const bool is_wheel_group = group->suspect == SUSPECT_WHEEL;
        if (fails_only_with_suspect(log, group) && (is_wheel_group || wraps_are_straights)) {
            hr_text kind = hr_text_in(group->kind, sizeof group->kind);
            hr_text_add(&kind, is_wheel_group ? wheel_name(log->scoring.game) : "wrap-arounds");
        }
    }
    log->group_count = 0;
    for (size_t i = 0; i < count; i++) {
        failure_group named = log->groups[i];
        named.suspect = SUSPECT_NONE;
        add_to_its_kind(log, &named);
    }
}
