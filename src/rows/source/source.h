/* An input's bytes. A regular file can be read anywhere, by mapping or by plain reads. Anything
 * else, and UTF-16 text, is a stream that is read from front to back. */
#ifndef HANDRANK_ROWS_SOURCE_SOURCE_H
#define HANDRANK_ROWS_SOURCE_SOURCE_H

#include "rows/source/encoding.h"
#include "rows/source/fault.h"

/* A mapped file that is cut short raises SIGBUS: only a program that handles it should map. */
typedef enum { SOURCE_MAP, SOURCE_READ } source_access;

typedef struct {
    int file; /* -1 for memory */
    encoding encoding;
    bool is_stream;
    uint64_t size;  /* of a regular file or of memory; otherwise 0 */
    uint64_t start; /* past the byte order mark; 0 in a stream, which has dropped it */
    const char *memory;

    buffer ahead;     /* a stream's bytes that were read and not yet used */
    buffer undecoded; /* its UTF-16 that was not yet converted */
    bool ended;
} source;

/* "-" is standard input. Refuses folders and compressed files. Close it whatever the result. */
bool source_open(source *input, const char *path, source_access access, failure *why);

/* Bytes that stay the caller's, taken as UTF-8 text or as .npy. */
source source_of_memory(const char *bytes, size_t length);

void source_close(source *input);

/* For what is no stream. Both give `length` bytes from `offset`, or NULL, and are safe from any
 * thread. source_view copies into `spare` only if it must; source_copy never touches the map. */
const char *source_view(const source *input, uint64_t offset, size_t length, buffer *spare,
                        failure *why);
const char *source_copy(const source *input, uint64_t offset, size_t length, buffer *spare,
                        failure *why);

/* Gives back the memory of a mapped range that will not be read again. */
void source_release(const source *input, uint64_t from, uint64_t to);

/* False if the file is now shorter than it was. Its last page then read as zeros. */
bool source_is_whole(const source *input, failure *why);

/* For streams. Whether a read would return at once. */
bool source_is_ready(const source *input);

/* Reads once, up to `most` bytes, and appends them to `to`. Sets `ended` at the end. */
bool source_read(source *input, size_t most, buffer *to, failure *why);

#endif
