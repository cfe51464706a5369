#include "digests.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static char expected[1 << 16]; /* a line end, then the file; empty if nothing is expected */
static bool any_wrong;

void expect_digests(const char *path) {
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        perror(path);
    }
    require(file != NULL, "cannot open the expected digests");
    expected[0] = '\n';
    const size_t length = fread(expected + 1, 1, sizeof expected - 2, file);
    require(feof(file), "cannot read all of the expected digests");
    expected[1 + length] = '\0';
    fclose(file);
}

void forget_results(job *of) {
    memset(of->results.bytes, 0xEE, of->results.size);
}

/* NULL if the file has none. */
static const char *expected_digest(const job *of) {
    char key[128];
    const int length = snprintf(key, sizeof key, "\n%s/%s %zu ", of->group, of->subject, of->items);
    const char *line = strstr(expected, key);
    return line != NULL ? line + length : NULL;
}

digest_check check_digest(const job *of) {
    digest_check check = {"", ""};
    const uint64_t digest = XXH3_64bits(of->results.bytes, of->results.size);
    snprintf(check.digest, sizeof check.digest, "%016" PRIx64, digest);
    const char *wanted = expected_digest(of);
    if (expected[0] != '\0' && (wanted == NULL || strncmp(wanted, check.digest, 16) != 0)) {
        snprintf(check.fault, sizeof check.fault, "the digest is %016" PRIx64 ", expected %.16s",
                 digest, wanted != NULL ? wanted : "none");
        any_wrong = true;
    }
    return check;
}

bool any_digest_was_wrong(void) {
    return any_wrong;
}
