/* An input's bytes, with text as UTF-8. A regular file can be read anywhere, by mapping or by plain
 * reads. Anything else, UTF-16 text, a compressed file and a JSON array are streams that are read
 * from front to back. */
#pragma once

#include "lib/text/lines.h"
#include "rows/source/buffer.h"
#include "rows/source/failure.h"
#include "rows/source/unpack.h"

/* A mapped file that is cut short raises SIGBUS: only a program that handles it should map. */
typedef enum { SOURCE_MAP, SOURCE_READ } source_access;

typedef struct {
    int place;
    uint64_t depth, elements;
    buffer lines; /* the element that is not yet whole */
} json_splitter;

typedef struct source {
    int file; /* -1 for memory */
    bool is_array, is_stream, is_json_array;
    const char *encoding; /* "UTF-8", "UTF-16LE" or "UTF-16BE", before conversion */
    bool has_utf8_mark;   /* a byte order mark, which is passed over */
    uint64_t size;        /* of a regular file or of memory; otherwise 0 */
    uint64_t position;    /* of the first byte that was not yet taken */
    uint64_t lines;       /* how many source_skip_line has taken */
    const char *memory;

    buffer ahead; /* what was read from `position` on */
    bool ended;
    bool is_utf16;
    buffer undecoded;
    unpacker unpacker;
    uint64_t unread; /* the rest of a regular file or of memory that has become a stream */
    bool (*filter)(struct source *input, size_t from,
                   failure *why); /* rewrites `ahead` from there */
    json_splitter json;
    failure at_end; /* why the text ended early; reported after its lines are processed */
} source;

/* "-" is standard input. Close it whatever the result. */
bool source_open(source *input, const char *path, source_access access, failure *why);

/* Bytes that stay the caller's, taken as UTF-8 text or as .npy. */
source source_of_memory(const char *bytes, size_t length);

/* If the text is a JSON array of objects, it becomes a stream with a line for each element. */
bool source_split_json_array(source *input, failure *why);

/* Call this after a failure. A corrupt compressed file yields bad text long before the decompressor
 * notices. So this reads the rest, and reports any corruption instead of the data or usage error.
 */
void source_blame_damage(source *input, failure *why);

void source_close(source *input);

/* The bytes from `position` on: at least `wanted`, unless the input ends first. They last until
 * the next call on the source. NULL on a failure. */
const char *source_peek(source *input, size_t wanted, size_t *length, failure *why);
void source_skip(source *input, size_t length);
bool source_skip_line(source *input, failure *why);

/* For seekable inputs; both are safe from any thread. source_view copies into `spare` only if it
 * must, and gives NULL on a failure. source_copy never touches the map. */
const char *source_view(const source *input, uint64_t offset, size_t length, buffer *spare,
                        failure *why);
bool source_copy(const source *input, uint64_t offset, size_t length, char *to, failure *why);

/* Gives back the memory of a mapped range that will not be read again. */
void source_release(const source *input, uint64_t from, uint64_t to);

/* False if the file is now shorter than it was. Its last page then read as zeros. */
bool source_is_whole(const source *input, failure *why);

/* For streams. Whether a read would return at once. */
bool source_is_ready(const source *input);

/* Reads once, up to `most` bytes, into `ahead`. Sets `ended` at the end. */
bool source_read(source *input, size_t most, failure *why);

/* Copies the rest of a stream to a temporary file, which takes its place. */
bool source_make_seekable(source *input, failure *why);
