#include "cli/equity/sampling_flags.h"

#include "cli/support/common_flags.h"
#include "cli/support/report.h"
#include "lib/equity/equity.h"

#include <stdlib.h>

const flag trials_flag = {"--trials", "N", "estimate equity from N random deals"};
const flag target_flag = {"--target-error", "E",
                          "sample until every standard error is at most E, or until\n"
                          "--trials is reached; 0.0001 is 0.01% of the pot"};

static double chosen_target_error(const arguments *args) {
    const char *text = flag_text(args, &target_flag);
    if (text == NULL) {
        return 0;
    }
    char *end = NULL;
    const double target = strtod(text, &end);
    if (*end != '\0' || !(target >= HR_LEAST_TARGET_ERROR && target <= 1)) {
        fail_usage("%s takes a fraction of the pot from 0.000001 to 1, not '%s'", target_flag.name,
                   quoted(text).text);
    }
    return target;
}

hr_equity_options chosen_sampling(const arguments *args) {
    return (hr_equity_options){.size = sizeof(hr_equity_options),
                               .trials = flag_number(args, &trials_flag, 1, HR_MOST_TRIALS, 0),
                               .target_error = chosen_target_error(args),
                               .seed = flag_number(args, &seed_flag, 0, UINT64_MAX, 0)};
}
