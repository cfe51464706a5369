/* The ways to read one text that must all give the same. */
#pragma once

#include "support.h"

#include "check/reference/reference.h"
#include "lib/core/random.h"
#include "rows/os/files.h"
#include "scored.h"

#include <pthread.h>
#include <unistd.h>

#define PICK(random, list) (list)[hr_random_below(random, HR_COUNT_OF(list))]

static inline scored score_slowly(const char *text, size_t length, score_options options) {
    options.kernel = &reference_kernel;
    options.scan.threads = 1;
    options.scan.chunk_bytes = 0;
    return score_memory(text, length, &options);
}

/* Returns the fewest lines that any kernel took in bulk. */
static inline uint64_t assert_kernels_agree(const char *text, size_t length,
                                            score_options options) {
    scored slow = score_slowly(text, length, options);
    uint64_t in_bulk = UINT64_MAX;
    for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
        options.kernel = hr_kernel_at(k);
        scored fast = score_memory(text, length, &options);
        assert_true(same_transcript(&fast, &slow));
        in_bulk = fast.totals.in_batches < in_bulk ? fast.totals.in_batches : in_bulk;
        buffer_free(&fast.transcript);
    }
    buffer_free(&slow.transcript);
    return in_bulk;
}

typedef struct {
    int pipe[2];
    const buffer *text;
    size_t step;
} feeder;

static inline void *feed(void *argument) {
    const feeder *f = argument;
    for (size_t at = 0; at < f->text->length; at += f->step) {
        const size_t left = f->text->length - at;
        if (write(f->pipe[1], f->text->bytes + at, left < f->step ? left : f->step) < 0) {
            break;
        }
    }
    close(f->pipe[1]);
    return NULL;
}

static inline scored score_descriptor(int descriptor, source_access access,
                                      const score_options *options) {
    assert_true(dup2(descriptor, STDIN_FILENO) >= 0);
    source input;
    failure why;
    assert_true(source_open(&input, "-", access, &why));
    const scored result = score_and_record(&input, options);
    source_close(&input);
    return result;
}

/* Output and faults of all the shards, in order. */
static inline scored join_shards(const buffer *text, score_options options, uint64_t shards) {
    scored joined = {0};
    options.scan.shards = shards;
    for (options.scan.shard = 1; options.scan.shard <= shards; options.scan.shard++) {
        source input = source_of_memory(text->bytes, text->length);
        assert_true(score_into(&joined, &input, &options));
    }
    buffer_add_bytes(&joined.transcript, joined.faults.bytes, joined.faults.length);
    buffer_free(&joined.faults);
    return joined;
}

/* Through a pipe, so many bytes at a time, and by plain reads of a file. */
static inline void assert_pipe_and_file_give(const scored *slow, const buffer *text, size_t step,
                                             const score_options *options) {
    feeder f = {.text = text, .step = step};
    pthread_t thread;
    open_pipe(f.pipe);
    assert_int_equal(pthread_create(&thread, NULL, feed, &f), 0);
    scored piped = score_descriptor(f.pipe[0], SOURCE_MAP, options);
    char unread[4096];
    while (read(f.pipe[0], unread, sizeof unread) > 0) {
    }
    pthread_join(thread, NULL);
    close(f.pipe[0]);
    assert_true(same_transcript(&piped, slow));

    const int file = os_temporary_file();
    assert_true(os_write(file, text->bytes, text->length));
    assert_int_equal(lseek(file, 0, SEEK_SET), 0);
    scored from_file = score_descriptor(file, SOURCE_READ, options);
    assert_true(same_transcript(&from_file, slow));
    close(file);

    buffer_free(&from_file.transcript);
    buffer_free(&piped.transcript);
}
