#include "lib/core/games.h"

#include "lib/core/error.h"
#include "lib/core/text.h"

#include <string.h>

const char *hr_game_name(hr_game game) {
    const hr_rules *rules = hr_rules_of(game);
    return rules != NULL ? rules->name : NULL;
}

hr_rank hr_rank_count(hr_game game) {
    const hr_rules *rules = hr_rules_of(game);
    return rules != NULL ? hr_orders[rules->order].ranks : 0;
}

size_t hr_list_categories(hr_game game, hr_category list[HR_CATEGORY_COUNT]) {
    const hr_order *order = &hr_orders[hr_games[game].order];
    size_t count = 0;
    for (const hr_class *class = order->classes + 1; class <= order->classes + order->ranks;
         class ++) {
        if (class->category != class[-1].category) {
            list[count++] = (hr_category) class->category;
        }
    }
    return count;
}

hr_status hr_parse_game(const char *name, hr_game *game, hr_error *error) {
    if (name == NULL || game == NULL) {
        return hr_fail_null(error);
    }
    char names[192];
    hr_text list = hr_text_in(names, sizeof names);
    for (unsigned i = 0; i < HR_GAME_COUNT; i++) {
        if (strcmp(name, hr_games[i].name) == 0) {
            *game = (hr_game)i;
            return HR_OK;
        }
        hr_text_add(&list, i == 0 ? "" : ", ");
        hr_text_add(&list, hr_games[i].name);
    }
    return hr_fail(error, HR_ERROR_ARGUMENT, "unknown game '%s'; the games are %s",
                   hr_quote(name, strlen(name)).text, names);
}

static void add_sizes(hr_text *text, hr_sizes sizes) {
    hr_text_format(text, "%u", sizes.least);
    if (sizes.most != sizes.least) {
        hr_text_format(text, " %s %u", sizes.most == sizes.least + 1 ? "or" : "to", sizes.most);
    }
    hr_text_add(text, " cards");
}

size_t hr_describe_sizes(const hr_rules *rules, char *text, size_t size) {
    hr_text out = hr_text_in(text, size);
    if (rules->with_board.most != 0) {
        add_sizes(&out, rules->with_board);
        hr_text_format(&out, " and a board of %d to %d", HR_MIN_BOARD, HR_MAX_BOARD);
    }
    if (rules->alone.most != 0) {
        hr_text_add(&out, rules->with_board.most != 0 ? ", or " : "");
        add_sizes(&out, rules->alone);
    }
    return out.length;
}
