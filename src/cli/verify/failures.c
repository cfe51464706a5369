/* Showing a kind of failure. */
#include "check/cases/questions.h"
#include "cli/verify/verify.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const verdict_lines[] = {
    [HR_TIE] = "Tie.", [HR_BLACK_WINS] = "Black wins.", [HR_WHITE_WINS] = "White wins."};
static const char *const verdict_keys[] = {
    [HR_TIE] = "tie", [HR_BLACK_WINS] = "black", [HR_WHITE_WINS] = "white"};

typedef struct {
    char cards[LONGEST_QUESTION];
    char description[HR_TEXT_SIZE];
} hand_in_words;

typedef struct {
    hand_in_words black, white;
    hr_verdict expected;
    char reason[HR_TEXT_SIZE];
} failure_in_words;

failing_cards spell_failure(const against_plan *plan, const wrong_answer *what) {
    const hr_scoring scoring = plan->scoring;
    const bool own_boards = plan->protocol == PROTOCOL_SCORES && scoring.board > 0;
    failing_cards spelt;
    const size_t length =
        spell_row(what->black.cards, own_boards ? hand_width(scoring) : scoring.hand, spelt.text);
    spelt.text[length] = own_boards ? '\n' : ' ';
    spell_row(what->white.cards, hand_width(scoring), spelt.text + length + 1);
    return spelt;
}

static hand_in_words word_hand(const against_plan *plan, hr_game order, const asked_hand *hand) {
    hand_in_words words;
    spell_row(hand->cards, hand_width(plan->scoring), words.cards);
    hr_describe(order, hand->rank, words.description, sizeof words.description);
    return words;
}

static failure_in_words word_failure(const against_plan *plan, const wrong_answer *what) {
    const hr_game order = what->side == HR_SIDE_LOW ? HR_GAME_RAZZ : plan->scoring.game;
    failure_in_words words = {word_hand(plan, order, &what->black),
                              word_hand(plan, order, &what->white), right_answer(what), ""};
    hr_explain(order, what->black.rank, what->white.rank, words.reason, sizeof words.reason);
    return words;
}

static void print_hand_text(const against_plan *plan, const char *seat, const asked_hand *hand,
                            const hand_in_words *words) {
    printf("  %s     ", seat);
    if (plan->protocol == PROTOCOL_SCORES) {
        printf("%s scored %s: ", words->cards, hand->score.text);
    }
    printf("%s\n", words->description);
}

static void print_as_text(const against_plan *plan, const failure_group *group) {
    const wrong_answer *what = &group->simplest;
    const failure_in_words words = word_failure(plan, what);
    printf("\n%s: %" PRIu64 " failure%s\n", group->kind, group->count, group->count > 1 ? "s" : "");
    if (plan->protocol == PROTOCOL_PAIRS || plan->scoring.board == 0) {
        printf("  cards     %s\n", spell_failure(plan, what).text);
    }
    print_hand_text(plan, "Black", &what->black, &words.black);
    print_hand_text(plan, "White", &what->white, &words.white);
    printf("  command   %s\n  handrank  %s\n  because   %s\n", verdict_lines[what->answer],
           verdict_lines[words.expected], words.reason);
}

static void put_hand(record *to, const against_plan *plan, const char *seat, const asked_hand *hand,
                     const hand_in_words *words) {
    open_object(to, seat);
    put_number(to, "line", hand->line);
    put_text(to, "cards", words->cards);
    put_text(to, "description", words->description);
    if (plan->protocol == PROTOCOL_SCORES) {
        put_text(to, "score", hand->score.text);
    }
    close_object(to);
}

static void print_as_json(const against_plan *plan, const failure_group *group) {
    const wrong_answer *what = &group->simplest;
    const failure_in_words words = word_failure(plan, what);
    record to = start_json(&(buffer){0}, "failures");
    put_text(&to, "kind", group->kind);
    put_number(&to, "count", group->count);
    put_text(&to, "side", side_name(what->side));
    put_hand(&to, plan, "black", &what->black, &words.black);
    put_hand(&to, plan, "white", &what->white, &words.white);
    put_text(&to, "answer", verdict_keys[what->answer]);
    put_text(&to, "expected", verdict_keys[words.expected]);
    put_text(&to, "reason", words.reason);
    print_record(&to);
}

void print_failure_group(const against_plan *plan, const failure_group *group, bool as_json) {
    (as_json ? print_as_json : print_as_text)(plan, group);
}
