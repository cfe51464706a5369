/* handrank-bench [--quick] [--sweep] [--digests=FILE] [GOOGLE BENCHMARK'S FLAGS]
 *
 * `--digests=` with no file turns the check off. docs/benchmarking.md has the rest. */
#include "digests.h"
#include "job.h"
#include "shim.h"

#include <string.h>

#ifdef __OPTIMIZE__
#define COMPILER __VERSION__
#else
#define COMPILER __VERSION__ ", not optimised"
#endif

int main(int argc, char **argv) {
    static const char digests_flag[] = "--digests=";
    size_t divisor = 1;
    bool sweep = false;
    const char *digests = DEFAULT_DIGESTS;
    int passed_on = 1;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--quick") == 0) {
            divisor = SHRINK;
        } else if (strcmp(argv[i], "--sweep") == 0) {
            sweep = true;
        } else if (strncmp(argv[i], digests_flag, strlen(digests_flag)) == 0) {
            digests = argv[i] + strlen(digests_flag);
        } else {
            argv[passed_on++] = argv[i];
        }
    }
    if (digests[0] != '\0') {
        expect_digests(digests);
    }

    if (sweep) {
        add_sweep_jobs(divisor);
    } else {
        add_ranking_jobs(divisor);
        add_text_jobs(divisor);
        add_table_jobs(divisor);
        add_showdown_jobs(divisor);
        add_history_jobs(divisor);
        add_equity_jobs(divisor);
        add_solver_jobs(divisor);
    }
    bench_add_context("compiler", COMPILER);
    if (!bench_run_all(passed_on, argv)) {
        return 2;
    }
    return any_digest_was_wrong() ? 1 : 0;
}
