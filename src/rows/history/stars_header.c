#include "rows/history/stars_header.h"

#include "lib/text/lines.h"

enum { LONGEST_OPENING = sizeof "PokerStars Home Game Hand ", CHAT_REACH = 512 };

static bool is_capital(char byte) {
    return byte >= 'A' && byte <= 'Z';
}

/* Takes all up to the colon after the id. Returns the site, or NULL. */
static const char *take_opening(span *text, span *id) {
    const char *site = "ggpoker";
    if (take(text, "PokerStars Hand ")) { /* by far the most common */
        site = "pokerstars";
    } else if (take_in_any_case(text, "pokerstars ")) {
        site = "pokerstars";
        (void)(take_in_any_case(text, "zoom ") || take_in_any_case(text, "home "));
        const bool is_game = take_in_any_case(text, "game ");
        if (!take_in_any_case(text, "hand ") && !is_game) {
            return NULL;
        }
    } else if (!take_in_any_case(text, "poker hand ")) {
        return NULL;
    }
    if (!take(text, "#")) {
        return NULL;
    }
    *id = (span){text->at, text->at};
    while (id->end < text->end && (hr_is_digit(*id->end) || is_capital(*id->end))) {
        id->end++;
    }
    text->at = id->end;
    return !is_empty(*id) && take(text, ":") ? site : NULL;
}

/* What comes before `start` on its line, as far as it can matter. */
static span line_before(span text, const char *start) {
    span before = {start, start};
    while (before.at > text.at && span_length(before) < CHAT_REACH &&
           !hr_ends_line(before.at[-1])) {
        before.at--;
    }
    take(&before, "\xEF\xBB\xBF"); /* files that were joined keep their byte order marks */
    return trimmed(before);
}

static bool starts_a_hand(span text, const char *start) {
    span rest = {start, text.end};
    span id;
    const char *site = take_opening(&rest, &id);
    /* A verb after the colon is the action of a player with such a name. */
    if (site == NULL ||
        (take(&rest, " ") && !is_empty(rest) && *rest.at >= 'a' && *rest.at <= 'z')) {
        return false;
    }
    const span before = line_before(text, start);
    /* Other sites write "Their Name Poker Hand #1", and GGPoker's ids start with letters. */
    const bool may_be_other_site = site[0] == 'g' && !is_capital(*id.at);
    return is_empty(before) || !(may_be_other_site || contains(before, " said, \""));
}

const char *find_stars_hand(span text, const char *from) {
    for (span rest = {from, text.end}; (rest.at = find_byte(rest, '#')) != NULL; rest.at++) {
        /* Every opening ends in "Hand " or "Game ". */
        const size_t behind = (size_t)(rest.at - from);
        if (behind < 2 || ((rest.at[-2] | 0x20) != 'd' && (rest.at[-2] | 0x20) != 'e')) {
            continue;
        }
        for (size_t back = sizeof "Poker Hand"; back <= behind && back < LONGEST_OPENING; back++) {
            if (((rest.at - back)[0] | 0x20) == 'p' && starts_a_hand(text, rest.at - back)) {
                return rest.at - back;
            }
        }
    }
    return text.end;
}

/* Where one name ends another, the longer comes first. */
static const poker_variant variants[] = {
    {"6+ hold'em", HR_GAME_SHORT_DECK, FAMILY_BOARD, 2},
    {"hold'em", HR_GAME_HOLDEM, FAMILY_BOARD, 2},
    {"shortdeck", HR_GAME_SHORT_DECK, FAMILY_BOARD, 2},
    {"5 card omaha hi/lo", HR_GAME_OMAHA8, FAMILY_BOARD, 5},
    {"6 card omaha hi/lo", HR_GAME_OMAHA8, FAMILY_BOARD, 6},
    {"omaha hi/lo", HR_GAME_OMAHA8, FAMILY_BOARD, 4},
    {"5 card omaha", HR_GAME_OMAHA, FAMILY_BOARD, 5},
    {"6 card omaha", HR_GAME_OMAHA, FAMILY_BOARD, 6},
    {"omaha", HR_GAME_OMAHA, FAMILY_BOARD, 4},
    {"plo", HR_GAME_OMAHA, FAMILY_BOARD, 4},
    {"plo-5", HR_GAME_OMAHA, FAMILY_BOARD, 5},
    {"plo-6", HR_GAME_OMAHA, FAMILY_BOARD, 6},
    {"courchevel hi/lo", HR_GAME_OMAHA8, FAMILY_BOARD, 5},
    {"courchevel", HR_GAME_OMAHA, FAMILY_BOARD, 5},
    {"7 card stud hi/lo", HR_GAME_STUD8, FAMILY_STUD, 7},
    {"7 card stud", HR_GAME_HIGH, FAMILY_STUD, 7},
    {"razz", HR_GAME_RAZZ, FAMILY_STUD, 7},
    {"5 card draw", HR_GAME_HIGH, FAMILY_DRAW, 5},
    {"2-7 lowball", HR_GAME_DEUCE_TO_SEVEN, FAMILY_DRAW, 5},
    {"badugi", HR_GAME_BADUGI, FAMILY_DRAW, 4},
};

static bool drop_in_any_case(span *text, const char *words) {
    const size_t length = strlen(words);
    if (span_length(*text) < length ||
        !take_in_any_case(&(span){text->end - length, text->end}, words)) {
        return false;
    }
    text->end -= length;
    return true;
}

/* The game's name is the last that has a limit or a bracket after it. What comes earlier may be the
 * name of a club, a tournament or a mix, and may mention any game. */
static bool read_variant(played_hand *hand, span text, bool *is_fixed_limit) {
    for (; !is_empty(text); text.end--) {
        span name = text;
        drop_ending(&name, " (");
        const bool has_limit = drop_in_any_case(&name, " limit");
        if (name.end == text.end) {
            continue;
        }
        *is_fixed_limit =
            has_limit && !drop_in_any_case(&name, " no") && !drop_in_any_case(&name, " pot");
        drop_in_any_case(&name, " fixed");
        for (size_t i = 0; i < HR_COUNT_OF(variants); i++) {
            if (drop_in_any_case(&name, variants[i].name)) {
                hand->variant = variants[i];
                return true;
            }
        }
    }
    return refuse_unknown_game(hand);
}

static void read_currency(played_hand *hand, span stakes, span first_amount) {
    const char *code = currency_of_sign(first_amount);
    const char *close = find_last_byte(stakes, ')');
    if (close != NULL && close - stakes.at > 4 && close[-4] == ' ' && is_capital(close[-3]) &&
        is_capital(close[-2]) && is_capital(close[-1])) {
        code = close - 3;
    }
    if (code != NULL) {
        memcpy(hand->currency, code, 3);
    }
}

/* Finds the last "(1/2", ", $1/$2", "($1)" or "(Button Blind $1". Returns where they start. */
static const char *read_stakes(played_hand *hand, span text, money *lower) {
    for (const char *at = text.end; at-- > text.at;) {
        if (*at != '(' && (*at != ' ' || at == text.at || at[-1] != ',')) {
            continue;
        }
        span rest = {at + 1, text.end};
        const bool is_button_blind = take(&rest, "Button Blind");
        (void)(take(&rest, " ") || take(&rest, "\xC2\xA0") || take(&rest, "\xA0")); /* no-break */
        const span first = rest;
        if (!take_price(&rest, lower)) {
            continue;
        }
        hand->big_blind = *lower;
        const bool is_one_amount = is_button_blind || (starts_with(rest, ")") && is_space(at[-1]));
        if (is_one_amount || (take(&rest, "/") && take_price(&rest, &hand->big_blind))) {
            read_currency(hand, (span){at, text.end}, first);
            return at + 1;
        }
    }
    return NULL;
}

static char *write_time_part(char *to, char before, unsigned number) {
    to[0] = before;
    to[1] = (char)('0' + number / 10);
    to[2] = (char)('0' + number % 10);
    return to + 3;
}

/* "2024/03/09 8:15:00", in older files with a dash between the two. */
static bool take_time(span text, char *iso) {
    static const char separators[] = {'/', '/', ' ', ':', ':'};
    const char *year = text.at;
    unsigned parts[1 + HR_COUNT_OF(separators)];
    if (!take_number(&text, &parts[0]) || text.at != year + 4) {
        return false;
    }
    for (size_t i = 0; i < HR_COUNT_OF(separators); i++) {
        if (is_empty(text) || *text.at++ != separators[i]) {
            return false;
        }
        take(&text, "- ");
        if (!take_number(&text, &parts[i + 1]) || parts[i + 1] > 60) {
            return false;
        }
    }
    memcpy(iso, year, 4);
    iso += 4;
    for (size_t i = 0; i < HR_COUNT_OF(separators); i++) {
        iso = write_time_part(iso, "--T::"[i], parts[i + 1]);
    }
    return true;
}

/* Returns where the time starts. Any second time, in brackets, is the same moment in New York. */
static const char *read_time(played_hand *hand, span text) {
    while (skip_past(&text, "- ")) {
        if (take_time(text, hand->time)) {
            return text.at;
        }
    }
    return NULL;
}

bool read_stars_header(played_hand *hand, span text) {
    span id;
    const char *start = text.at;
    const char *site = take_opening(&text, &id);
    start_hand(hand, site, start);
    if (site == NULL) {
        return false;
    }
    hand->id = id;
    if (!start_line(hand, (span){start, text.end})) {
        return true;
    }
    money lower = 0;
    bool is_fixed_limit = false;
    const char *time = read_time(hand, text);
    const char *stakes = time != NULL ? read_stakes(hand, (span){text.at, time}, &lower) : NULL;
    if (stakes == NULL) {
        refuse_hand(hand, "cannot read the %s in this line", time == NULL ? "time" : "stakes");
    } else if (read_variant(hand, (span){text.at, stakes}, &is_fixed_limit) && is_fixed_limit) {
        hand->big_blind = lower; /* the two amounts are the small and the big bet */
    }
    return true;
}
