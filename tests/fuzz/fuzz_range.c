/* Any text is either an error with a column inside it, or a range that reads back the same when
 * written out. The same text is also tried as a hand or a range of Omaha. */
#include "lib/core/cards.h"
#include "lib/core/text.h"
#include "lib/equity/spot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition) {
    if (!condition) {
        abort();
    }
}

static void check_error(const hr_error *error, const char *text, size_t length) {
    require(error->column >= 1 && error->column <= hr_count_characters(text, length) + 1);
    for (const char *c = error->message; *c != '\0'; c++) {
        require((uint8_t)*c >= ' ');
    }
}

static void check_remark(void *context, const char *message) {
    (void)context;
    require(message[0] != '\0');
}

static void check_reads_back(const hr_rules *rules, const hr_range *range) {
    static char written[HR_MAX_COMBOS * 24];
    static hr_range again;
    hr_text text = hr_text_in(written, sizeof written);
    hr_text_add(&text, "AA:0");
    for (const hr_holding *combo = range->at; combo < range->at + range->count; combo++) {
        require(hr_top_card(combo->cards) < HR_DECK &&
                hr_top_card(combo->cards) > hr_bottom_card(combo->cards) &&
                hr_bottom_card(combo->cards) >= hr_lowest_card(rules));
        require(combo->weight > 0 && combo->weight <= 1);
        hr_text_add(&text, ",");
        hr_text_add(&text, hr_name_card(hr_bottom_card(combo->cards)).text);
        hr_text_add(&text, hr_name_card(hr_top_card(combo->cards)).text);
        if (combo->weight != 1) {
            hr_text_format(&text, ":%.12f", combo->weight);
        }
    }
    require(hr_read_range(rules, written, text.length, NULL, NULL, &again, NULL) == HR_OK);
    require(again.count == range->count);
    for (size_t i = 0; i < range->count; i++) {
        require(again.at[i].cards == range->at[i].cards);
        require(fabs(again.at[i].weight - range->at[i].weight) < 1e-12);
    }
    hr_free_range(&again);
}

static void check_as_range(hr_game game, const char *text, size_t length) {
    static hr_range range;
    hr_error error;
    if (hr_read_range(hr_rules_of(game), text, length, check_remark, NULL, &range, &error) ==
        HR_OK) {
        check_reads_back(hr_rules_of(game), &range);
        hr_free_range(&range);
    } else {
        check_error(&error, text, length);
    }
}

static void check_as_hand(const char *text) {
    static hr_spot spot;
    const hr_equity_options options = {.size = sizeof options};
    const char *const players[] = {text, "random"};
    hr_error error;
    require(hr_open_spot(hr_fastest_kernel(), HR_GAME_OMAHA, &options, &spot, NULL) == HR_OK);
    if (hr_read_players(&spot, players, 2, &error) == HR_OK) {
        require(hr_count_cards(spot.held) == spot.hands[0].count);
        require(spot.hands[0].count <= spot.hand_size && spot.hand_size <= 6);
        const hr_range *range = &spot.ranges[0];
        for (size_t i = 0; i < range->count; i++) {
            require(hr_count_cards(range->at[i].cards) == spot.hand_size);
            require(range->at[i].weight > 0 && range->at[i].weight <= 1);
            require(i == 0 || range->at[i].cards < range->at[i - 1].cards);
        }
    } else if (error.status != HR_ERROR_NO_DEAL) {
        check_error(&error, text, strlen(text));
    }
    hr_close_spot(&spot);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_as_range(HR_GAME_HOLDEM, (const char *)data, size);
    check_as_range(HR_GAME_SHORT_DECK, (const char *)data, size);
    char *text = strndup((const char *)data, size);
    require(text != NULL);
    check_as_hand(text);
    free(text);
    return 0;
}
