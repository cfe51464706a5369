#include "check/against/report.h"

#include <inttypes.h>

static const char *const verdict_lines[] = {
    [HR_TIE] = "Tie.", [HR_BLACK_WINS] = "Black wins.", [HR_WHITE_WINS] = "White wins."};

const char *protocol_name(protocol which) {
    static const char *const names[] = {"pairs", "scores", "showdown"};
    return names[which];
}

sizes_in_words word_sizes(size_t hand, size_t board) {
    sizes_in_words words;
    hr_text text = hr_text_in(words.text, sizeof words.text);
    hr_text_format(&text, "%zu card%s", hand, hand == 1 ? "" : "s");
    if (board > 0) {
        hr_text_format(&text, " and a board of %zu", board);
    }
    return words;
}

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

bool is_out_of_step(const against_report *of) {
    const trouble_kind trouble = of->result->exchange.trouble;
    return trouble == TROUBLE_TOO_FEW || trouble == TROUBLE_TOO_MANY;
}

uint64_t count_failures(const against_report *of) {
    return is_out_of_step(of) ? 0 : of->log->count;
}

size_t count_kinds(const against_report *of) {
    return is_out_of_step(of) ? 0 : of->log->group_count;
}

bool only_wheels_fail(const against_report *of) {
    return count_failures(of) > 0 && of->log->with_wheel == of->log->count;
}

const char *likely_game(const against_report *of) {
    const bool fits = count_failures(of) > 0 && of->log->right_in_sibling == of->log->count;
    return fits ? hr_game_name(sibling_game(of->plan->scoring.game)) : NULL;
}

const char *outcome_of(const against_report *of) {
    return of->result->exchange.trouble != TROUBLE_NONE ? "failed"
           : of->log->count > 0                         ? "mismatch"
                                                        : "ok";
}

static void add_lines_sent(buffer *text, const against_plan *plan, const question_counts *lines) {
    if (plan->replay != NULL) {
        const uint64_t saved = lines->given - lines->calibration_rows;
        buffer_format(text, "%" PRIu64 " saved %s%s", saved,
                      plan->protocol == PROTOCOL_SCORES ? "hand" : "line", plural(saved));
        if (lines->calibration_rows > 0) {
            buffer_format(text, ", after %zu that show whether higher or lower scores win",
                          lines->calibration_rows);
        }
        return;
    }
    if (lines->given > 0) {
        buffer_format(text, "%" PRIu64 " edge cases and ", lines->given);
    }
    if (lines->every_hand > 0) {
        buffer_format(text, "all %" PRIu64 " hands", lines->every_hand);
    } else {
        buffer_format(text, "%" PRIu64 " random line%s", lines->random, plural(lines->random));
    }
}

void add_heading(buffer *text, const against_report *of) {
    const against_plan *plan = of->plan;
    const hr_scoring scoring = plan->scoring;
    const against_result *result = of->result;
    buffer_format(text, "%s, %s, %s: ", hr_game_name(scoring.game),
                  word_sizes(scoring.hand, scoring.board).text, protocol_name(plan->protocol));
    add_lines_sent(text, plan, &result->lines);
    buffer_add(text, "\n");
    if (result->exchange.trouble != TROUBLE_NONE || result->lines.total == 0) {
        return;
    }
    if (result->lines.face_multisets > 0) {
        buffer_format(text, "covered: all %zu face multisets and all %zu flush sets%s\n",
                      result->lines.face_multisets, result->lines.flush_sets,
                      wild_cards(scoring) != 0 ? ", with and without wild cards" : "");
    }
    for (unsigned side = 0;
         plan->protocol == PROTOCOL_SCORES && side < hr_count_sides(rules_in(scoring)); side++) {
        buffer_format(text, "%s numbers are better %s\n",
                      result->higher_wins[side] ? "higher" : "lower",
                      side == HR_SIDE_LOW ? "lows" : "hands");
    }
}

static hand_in_words word_hand(hr_scoring scoring, hr_game order, const asked_hand *hand) {
    hand_in_words words;
    spell_row(hand->cards, hand_width(scoring), words.cards);
    hr_describe(order, hand->rank, words.description, sizeof words.description);
    return words;
}

pair_in_words word_pair(hr_scoring scoring, const wrong_answer *what) {
    const hr_game order = what->side == HR_SIDE_LOW ? HR_GAME_RAZZ : scoring.game;
    pair_in_words words = {word_hand(scoring, order, &what->black),
                           word_hand(scoring, order, &what->white), ""};
    hr_explain(order, what->black.rank, what->white.rank, words.reason, sizeof words.reason);
    return words;
}

static void add_hand(buffer *text, const against_plan *plan, const char *seat,
                     const asked_hand *hand, const hand_in_words *words) {
    buffer_format(text, "  %s     ", seat);
    if (plan->protocol == PROTOCOL_SCORES) {
        buffer_format(text, "%s scored %s: ", words->cards, hand->score.text);
    }
    buffer_format(text, "%s\n", words->description);
}

static void add_wrong_pair(buffer *text, const against_report *of, const wrong_answer *what) {
    const against_plan *plan = of->plan;
    const pair_in_words words = word_pair(plan->scoring, what);
    if (plan->protocol == PROTOCOL_PAIRS || plan->scoring.board == 0) {
        buffer_format(text, "  cards     %s\n", spell_pair(of->log, what).text);
    }
    add_hand(text, plan, "Black", &what->black, &words.black);
    add_hand(text, plan, "White", &what->white, &words.white);
    buffer_format(text, "  %-8s  %s\n  handrank  %s\n  because   %s\n",
                  plan->command != NULL ? "command" : "function", verdict_lines[what->answer],
                  verdict_lines[right_answer(what)], words.reason);
}

static void add_seats(buffer *text, const char *before, uint64_t seats) {
    buffer_format(text, "%s seat%s ", before, plural(hr_count_seats(seats)));
    for (uint64_t rest = seats; rest != 0; rest = hr_later_seats(rest)) {
        buffer_format(text, "%s%zu", rest == seats ? "" : ",", hr_first_seat(rest) + 1);
    }
}

void add_payout_reasons(buffer *text, const against_plan *plan, const dealt_showdown *showdown,
                        const char *between) {
    const settlement right = settle_dealt(plan->kernel, plan->scoring, showdown);
    for (const hr_pot *pot = right.pots; pot < right.pots + right.pot_count; pot++) {
        char reason[HR_REASON_SIZE];
        hr_explain_pot(plan->scoring.game, right.outcomes, showdown->players, pot, reason,
                       sizeof reason);
        buffer_format(text, "%s%s pot of %" PRIu64, pot > right.pots ? between : "",
                      pot > right.pots ? "a side" : "the main", pot->chips);
        add_seats(text, pot->low_winners != 0 ? " goes high to" : " goes to", pot->winners);
        if (pot->low_winners != 0) {
            add_seats(text, " and low to", pot->low_winners);
        }
        buffer_format(text, ": %s", reason);
    }
    for (size_t seat = 0; seat < showdown->players; seat++) {
        if (right.outcomes[seat].returned > 0) {
            buffer_format(text, "%san uncalled bet of %" PRIu64 " goes back to seat %zu", between,
                          right.outcomes[seat].returned, seat + 1);
        }
    }
}

static void add_wrong_payout(buffer *text, const against_plan *plan, const wrong_payout *what) {
    const dealt_showdown *showdown = &what->showdown;
    const settlement right = settle_dealt(plan->kernel, plan->scoring, showdown);
    char line[LONGEST_SHOWDOWN];
    spell_showdown(plan->scoring, showdown, line);
    buffer_format(text, "  showdown  %s\n  command   ", line);
    for (size_t seat = 0; seat < showdown->players; seat++) {
        buffer_format(text, "%s%.15g", seat > 0 ? "," : "", what->paid[seat]);
    }
    buffer_add(text, "\n  handrank  ");
    for (size_t seat = 0; seat < showdown->players; seat++) {
        buffer_format(text, "%s%" PRIu64, seat > 0 ? "," : "", right.outcomes[seat].payout);
    }
    buffer_add(text, "\n  because   ");
    add_payout_reasons(text, plan, showdown, "\n            ");
    buffer_add(text, "\n");
}

void add_failure(buffer *text, const against_report *of, const failure_group *group) {
    if (of->plan->protocol == PROTOCOL_SHOWDOWN) {
        add_wrong_payout(text, of->plan, &group->payout);
    } else {
        add_wrong_pair(text, of, &group->pair);
    }
}

void add_hints(buffer *text, const against_report *of) {
    const hr_game game = of->plan->scoring.game;
    const bool has_two_wheel_rules = game == HR_GAME_HIGH || game == HR_GAME_CONTEST;
    if (only_wheels_fail(of)) {
        buffer_format(text, "Every failure involves %s%s.\n", wheel_name(game),
                      has_two_wheel_rules ? ", which is a straight in high but not in contest"
                                          : "");
    }
    if (count_failures(of) > 0 && of->log->with_wild_card == of->log->count) {
        buffer_add(text, "Every failure involves a wild card.\n");
    }
    if (likely_game(of) != NULL) {
        buffer_format(text, "Those answers are right in %s: try %s%s.\n", likely_game(of),
                      of->game_option, likely_game(of));
    }
}

void add_report(buffer *text, const against_report *of) {
    const uint64_t count = count_failures(of);
    add_heading(text, of);
    for (const failure_group *group = of->log->groups; group < of->log->groups + count_kinds(of);
         group++) {
        buffer_format(text, "\n%s: %" PRIu64 " failure%s\n", group->kind, group->count,
                      plural(group->count));
        add_failure(text, of, group);
    }
    buffer_add(text, count > 0 ? "\n" : "");
    add_hints(text, of);
    buffer_format(text, "result: %s", outcome_of(of));
    if (count > 0) {
        buffer_format(text, ", %" PRIu64 " failure%s", count, plural(count));
    }
    if (count > 0 && of->saved_in != NULL) {
        buffer_format(text, ", saved in %s", of->saved_in);
    }
    buffer_add(text, "\n");
}
