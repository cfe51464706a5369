/* Divides an input into parts that separate runs can take, and that join to the whole. */
#pragma once

#include "rows/source/chunks.h"

typedef struct {
    uint64_t shard, shards; /* the shard-th part, from 1 */
    char delimiter;         /* if quotes may span lines; otherwise 0 */
    uint64_t span;          /* the bytes of text that are shared out */
} shard_choice;

/* Gives the span. A stream is copied to a file if its size is known, and otherwise refused; only an
 * empty one stays a stream. */
bool make_divisible(source *input, uint64_t *span, failure *why);

/* Moves the input's position and the chunker's end to those of the shard. */
bool cut_to_shard(chunker *whole, const shard_choice *wanted, failure *why);
