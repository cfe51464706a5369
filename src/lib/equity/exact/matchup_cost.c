/* Foresees the work of matchup.c from the sizes of the groups. It ignores that they block one
 * another, and so errs on the high side. */
#include "lib/equity/exact/matchup.h"

#include <math.h>

/* The ways to give every player a group and a form of at most so many cards in these suits. */
static double count_forms(const hr_groups *groups, unsigned players, unsigned suits,
                          unsigned most) {
    double product = 1;
    for (const hr_groups *seat = groups; seat < groups + players; seat++) {
        unsigned forms = 0;
        for (unsigned i = 0; i < seat->count; i++) {
            for (unsigned form = 0; form < HR_FORMS; form++) {
                forms += (seat->at[i].suits[form] & suits) != 0 && hr_form_cards(form) <= most;
            }
        }
        product *= forms;
    }
    return product;
}

/* Those in which some hand makes a flush on the stretch. */
static double count_flush_forms(const hr_groups *groups, unsigned players, unsigned suits,
                                const hr_board_stretch *stretch) {
    const unsigned needed = HR_FLUSH_CARDS - stretch->suited;
    const double too_few = needed > 0 ? count_forms(groups, players, suits, needed - 1) : 0;
    return count_forms(groups, players, suits, 2) - too_few;
}

static double count_visits(const hr_groups *groups, unsigned players, const hr_suit_family *family,
                           const hr_board_stretch *stretch) {
    double suit_by_suit = 0;
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        suit_by_suit += count_flush_forms(groups, players, family->suits & 1U << suit, stretch);
    }
    return fmin(suit_by_suit, count_flush_forms(groups, players, family->suits, stretch));
}

double hr_matchups_cost(const hr_runouts *runouts, const hr_groups *groups) {
    const unsigned players = runouts->spot->players;
    const double per_column = (players == 2 ? 0.19 : 0.15 * players * players) +
                              (runouts->spot->categories != NULL ? 2.0 * players : 0);
    const double per_visit = 70.0 * players * (runouts->spot->holdings != NULL ? players : 1);
    double matchups = 1;
    double seatings = runouts->spot->holdings != NULL ? 1 + 4 * players : 1;
    for (unsigned seat = 0; seat < players; seat++) {
        matchups *= groups[seat].count;
        seatings *= (double)runouts->spot->ranges[seat].count;
    }
    double cost = seatings + matchups * (per_visit + per_column * (double)runouts->multisets);
    for (unsigned i = 0; i < runouts->family_count; i++) {
        const hr_suit_family *family = &runouts->families[i];
        for (unsigned s = 0; s < family->stretch_count; s++) {
            const hr_board_stretch *stretch = &family->stretches[s];
            const double columns = (double)(stretch->multisets * stretch->subsets);
            cost += count_visits(groups, players, family, stretch) *
                    (per_visit + 2 * per_column * columns);
        }
    }
    return cost;
}
