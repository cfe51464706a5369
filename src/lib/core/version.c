#include "lib/core/tables.h"

const char *hr_version(void) {
    return HR_VERSION;
}

uint64_t hr_table_fingerprint(void) {
    return hr_tables_fingerprint;
}
