#include "history_fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_history(&pokernow_format, data, size);
}
