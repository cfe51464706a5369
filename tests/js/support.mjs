import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { HandrankError } from "handrank";

/** The lines that the native program writes. */
export function native(words, input = "") {
  const options = { input, encoding: "utf8", maxBuffer: 1 << 26, stdio: "pipe" };
  return execFileSync(process.env.HANDRANK, words, options).trimEnd().split("\n");
}

export function nativeRecords(command, ...words) {
  return native([command, "--format=jsonl", ...words]).map((line) => JSON.parse(line));
}

/** Seeded hands of numbers from `lowest` up to `end`. */
export function deal(count, size, lowest = 0, end = 52) {
  const deck = Array.from({ length: end - lowest }, (_, at) => lowest + at);
  let state = 7;
  return Array.from({ length: count }, () => {
    for (let at = 0; at < size; at++) {
      state = (state * 48271) % 2147483647;
      const other = at + (state % (deck.length - at));
      [deck[at], deck[other]] = [deck[other], deck[at]];
    }
    return deck.slice(0, size);
  });
}

export function spell(card) {
  return card >= 52 ? "Jk" : "23456789TJQKA"[card >> 2] + "cdhs"[card & 3];
}

export function assertRefused(call, input, column, reason) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof HandrankError, error);
    assert.deepEqual([error.input, error.column], [input, column], error.message);
    assert.match(error.reason, reason);
    assert.ok(error.message.startsWith(input) && error.message.endsWith(error.reason));
    return true;
  });
}
