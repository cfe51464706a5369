#include "cli/annotate/opponents.h"

#include "cli/equity/range_input.h"
#include "cli/equity/sampling_flags.h"
#include "cli/support/output.h"
#include "cli/support/report.h"

#include <stdlib.h>

const flag against_flag = {"--against", "RANGE",
                           "the opponent's range for equity and strength, instead of\n"
                           "a random hand; for equity, repeat it for more opponents"};
const flag opponents_flag = {"--opponents", "N",
                             "number of random opponents for equity, 1 to 9, or the\n"
                             "name of a column that holds that number"};

void choose_opponents(const arguments *args, column_request *request, row_format *format) {
    const flag_values *ranges = flag_texts(args, &against_flag);
    const hr_game game = game_for_opponents(format);
    for (size_t i = 0; i < ranges->count; i++) {
        hr_error error;
        const hr_status status = hr_add_opponent(&hr_games[game], range_text(ranges->at[i]),
                                                 report_remark, &request->against, &error);
        if (status == HR_ERROR_ARGUMENT) {
            fail_usage("%s: %s", against_flag.name, error.message);
        }
        if (status != HR_OK) {
            error.player = 0;
            report_bad_range(against_flag.name, ranges->at[i], &error);
            exit(finish_output(STATUS_BAD_DATA));
        }
    }
    const char *text = flag_text(args, &opponents_flag);
    if (text != NULL && text[strspn(text, "0123456789+-.")] == '\0') {
        request->random_opponents =
            (unsigned)flag_number(args, &opponents_flag, 1, HR_MOST_OPPONENTS, 0);
    } else {
        format->opponents_column = text;
    }
    request->sampling = chosen_sampling(args);
    hr_fault fault;
    if (fit_format_to_request(request, format, &fault) != HR_OK) {
        fail_usage("%s", fault.message);
    }
}
