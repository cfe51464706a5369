#include "shim.h"

#include <benchmark/benchmark.h>

struct bench_state {
    benchmark::State &of;
};

void bench_register(const char *name, void (*body)(bench_state *, void *), void *context) {
    const auto run = [=](benchmark::State &state) {
        bench_state wrapped{state};
        body(&wrapped, context);
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what it registers
    benchmark::RegisterBenchmark(name, run)->MeasureProcessCPUTime();
}

void bench_add_context(const char *key, const char *value) {
    benchmark::AddCustomContext(key, value);
}

bool bench_run_all(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return false;
    }
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return true;
}

bool bench_keep_running(bench_state *state) {
    return state->of.KeepRunning();
}

void bench_report(bench_state *state, size_t items_per_pass, const char *label) {
    state->of.SetItemsProcessed(state->of.iterations() * static_cast<int64_t>(items_per_pass));
    state->of.counters["items"] = static_cast<double>(items_per_pass);
    state->of.SetLabel(label);
}

void bench_fail(bench_state *state, const char *why) {
    state->of.SkipWithError(why);
}
