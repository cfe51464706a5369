/* The report on another evaluator as JSON Lines. */
#include "cli/verify/verify.h"

static const char *const verdict_keys[] = {
    [HR_TIE] = "tie", [HR_BLACK_WINS] = "black", [HR_WHITE_WINS] = "white"};
static const char *const trouble_names[] = {[TROUBLE_CRASH] = "signal",
                                            [TROUBLE_STATUS] = "status",
                                            [TROUBLE_TIMEOUT] = "timeout",
                                            [TROUBLE_TOO_FEW] = "too few lines",
                                            [TROUBLE_TOO_MANY] = "too many lines",
                                            [TROUBLE_RUBBISH] = "rubbish"};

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

static void put_wrong_pair(record *to, const against_plan *plan, const wrong_answer *what) {
    const pair_in_words words = word_pair(plan->scoring, what);
    put_text(to, "side", side_name(what->side));
    put_hand(to, plan, "black", &what->black, &words.black);
    put_hand(to, plan, "white", &what->white, &words.white);
    put_text(to, "answer", verdict_keys[what->answer]);
    put_text(to, "expected", verdict_keys[right_answer(what)]);
    put_text(to, "reason", words.reason);
}

static void put_wrong_payout(record *to, const against_plan *plan, const wrong_payout *what) {
    enum { DIGITS = 15 };
    const dealt_showdown *showdown = &what->showdown;
    const settlement right = settle_dealt(plan->kernel, plan->scoring, showdown);
    char line[LONGEST_SHOWDOWN];
    spell_showdown(plan->scoring, showdown, line);
    put_number(to, "line", what->line);
    put_text(to, "showdown", line);
    open_list(to, "answer");
    for (size_t seat = 0; seat < showdown->players; seat++) {
        put_real(to, NULL, what->paid[seat], DIGITS);
    }
    close_list(to);
    open_list(to, "expected");
    for (size_t seat = 0; seat < showdown->players; seat++) {
        put_number(to, NULL, right.outcomes[seat].payout);
    }
    close_list(to);
    buffer reason = {0};
    add_payout_reasons(&reason, plan, showdown, ". ");
    put_text(to, "reason", string_in(&reason, to->out));
    buffer_free(&reason);
}

static void add_result(buffer *out, const against_report *of) {
    const against_plan *plan = of->plan;
    const against_result *result = of->result;
    const char *better = result->higher_wins[HR_SIDE_HIGH] ? "higher" : "lower";
    const bool has_direction = plan->protocol == PROTOCOL_SCORES && result->exchange.answers > 0;
    record to = start_json(out, "result");
    put_text(&to, "result", outcome_of(of));
    put_text(&to, "game", hr_game_name(plan->scoring.game));
    put_sizes(&to, &plan->scoring);
    put_text(&to, "protocol", protocol_name(plan->protocol));
    put_number(&to, "lines", result->lines.total);
    put_number(&to, "edge_cases", plan->replay == NULL ? result->lines.given : 0);
    put_number(&to, "answers", result->exchange.answers);
    put_number(&to, "failures", count_failures(of));
    put_truth(&to, "only_wheels", only_wheels_fail(of));
    put_text(&to, "better", has_direction ? better : NULL);
    put_text(&to, "likely_game", likely_game(of));
    put_text(&to, "trouble", trouble_names[result->exchange.trouble]);
    put_text(&to, "unanswered", result->unanswered[0] != '\0' ? result->unanswered : NULL);
    put_number(&to, "all_hands", result->lines.every_hand);
    put_number(&to, "face_multisets", result->lines.face_multisets);
    put_number(&to, "flush_sets", result->lines.flush_sets);
    end_record(&to);
}

void add_json_report(buffer *out, const against_report *of) {
    for (size_t i = 0; i < count_kinds(of); i++) {
        const failure_group *group = &of->log->groups[i];
        record to = start_json(out, "failures");
        put_text(&to, "kind", group->kind);
        put_number(&to, "count", group->count);
        if (of->plan->protocol == PROTOCOL_SHOWDOWN) {
            put_wrong_payout(&to, of->plan, &group->payout);
        } else {
            put_wrong_pair(&to, of->plan, &group->pair);
        }
        end_record(&to);
    }
    add_result(out, of);
}
