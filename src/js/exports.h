/* What the two WebAssembly modules share. Calls pass their cards and text through these buffers,
 * so ranking allocates nothing, and JavaScript's views of the memory stay valid. */
#pragma once

#include <handrank/base.h>

/* The function takes this name in JavaScript; wasm.ts has its type. */
#define EXPORTED(name) __attribute__((export_name(#name)))

/* cards.ts states the same sizes. */
enum { CARD_CAPACITY = 128, TEXT_CAPACITY = 1 << 16 };

extern hr_card passed_cards[CARD_CAPACITY];
extern char passed_text[TEXT_CAPACITY];
extern hr_error last_error;
