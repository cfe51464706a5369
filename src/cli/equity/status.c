/* The progress and error messages that all forms of equity share. */
#include "cli/equity/equity.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"

int show_equity_progress(void *context, double done) {
    enum { PARTS = 1000 };
    (void)context;
    show_progress("equity", (uint64_t)(done * PARTS), PARTS);
    return 0;
}

int report_equity_error(const equity_request *request, const hr_error *error) {
    if (error->player > 0 && error->player <= request->player_count) {
        report_bad_range("player", request->arguments[error->player - 1], error);
    } else if (error->status == HR_ERROR_TOO_LARGE && request->options.method == HR_METHOD_EXACT) {
        report("%s; to sample instead, replace --exact with --trials N", error->message);
    } else {
        report("%s", error->message);
    }
    return error->status == HR_ERROR_RESOURCES ? STATUS_IO : STATUS_BAD_DATA;
}
