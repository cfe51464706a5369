// Passing cards and text to a module, and turning its errors into exceptions.

import { HandrankError } from "./error.js";
import type { CardExports } from "./wasm.js";

/** Text such as "AsKd" or "10h 9h", or a list of such texts or of numbers (4 * face + suit). */
export type Cards = string | readonly (string | number)[] | (ArrayBufferView & ArrayLike<number>);

/** hr_game's numbers for the default games. */
export const HIGH = 0;
export const HOLDEM = 2;

const CARD_CAPACITY = 128;
const TEXT_CAPACITY = 1 << 16;
const MOST_CARDS = 54;
const SPACE = 32;

// Cards spelt as "As", by their two character codes. Any other spelling goes to the tokenizer.
const plainCards = new Int8Array(1 << 14).fill(-1);
for (let card = 0; card < 52; card++) {
  plainCards[("23456789TJQKA".charCodeAt(card >> 2) << 7) | "cdhs".charCodeAt(card & 3)] = card;
}

function plainCardAt(text: string, at: number): number {
  const face = text.charCodeAt(at);
  const suit = text.charCodeAt(at + 1);
  return (face | suit) < 128 ? (plainCards[(face << 7) | suit] as number) : -1;
}

/** The card for a number that fits in a byte, or for a text such as "As". Otherwise -1. */
function plainCard(item: unknown): number {
  if (typeof item === "number") return (item & 255) === item ? item : -1;
  return typeof item === "string" && item.length === 2 ? plainCardAt(item, 0) : -1;
}

// The fastest path, for five to seven numbers, packs them into two arguments of rankPacked.
// These functions handle only numbers and have no loop, so the JIT reduces them to a few steps.

export function isNumberHand(hand: Cards): hand is readonly number[] {
  if (typeof hand !== "object" || hand === null) return false;
  const count = hand.length;
  return typeof hand[0] === "number" && count >= 5 && count <= 7;
}

/** Anything but a byte becomes 255, which is no card. */
function byte(item: unknown): number {
  return typeof item === "number" && (item & 255) === item ? item : 255;
}

export function packFirstFour(hand: readonly number[]): number {
  return byte(hand[0]) | (byte(hand[1]) << 8) | (byte(hand[2]) << 16) | (byte(hand[3]) << 24);
}

export function packRest(hand: readonly number[]): number {
  const sixth = hand.length > 5 ? byte(hand[5]) : 0;
  const seventh = hand.length > 6 ? byte(hand[6]) : 0;
  return byte(hand[4]) | (sixth << 8) | (seventh << 16);
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function cardPasser(wasm: CardExports) {
  const memory = new Uint8Array(wasm.memory.buffer);
  const cards = new Uint8Array(memory.buffer, wasm.cardsAddress(), CARD_CAPACITY);
  const textBytes = new Uint8Array(memory.buffer, wasm.textAddress(), TEXT_CAPACITY - 1);

  function textAt(address: number): string {
    return decoder.decode(memory.subarray(address, memory.indexOf(0, address)));
  }

  function lastError(input: string): HandrankError {
    return new HandrankError(textAt(wasm.errorMessage()), input, wasm.errorColumn());
  }

  /** Returns the length in bytes. A NUL follows them. */
  function putText(text: string, input: string): number {
    const { read, written = 0 } = encoder.encodeInto(text, textBytes);
    if (read !== text.length) throw new HandrankError("this text is longer than 64 KiB", input);
    memory[textBytes.byteOffset + written] = 0;
    return written;
  }

  /** The slow path, for every spelling. Throws at the first card beyond `most`. */
  function putAny(given: unknown, at: number, game: number, input: string, most: number): number {
    if (typeof given === "string") {
      const count = wasm.parseText(game, putText(given, input), at, most);
      if (count < 0) throw lastError(input);
      return count;
    }
    if (!Array.isArray(given) && !(ArrayBuffer.isView(given) && "length" in given)) {
      throw new HandrankError("cards must be text, or an array of texts or numbers", input);
    }
    let count = 0;
    for (const [index, item] of (given as unknown[]).entries()) {
      const place = `${input}[${index}]`;
      if (typeof item === "string") {
        count += putAny(item, at + count, game, place, most - count);
      } else if (typeof item !== "number" || (item & 255) !== item) {
        throw new HandrankError(`${String(item)} is not a card (text, or a number 0-51)`, place);
      } else if (count === most) {
        throw new HandrankError(`more than ${most} cards`, place);
      } else {
        cards[at + count++] = item;
      }
    }
    return count;
  }

  /** "AsKd" or "As Kd". Returns -1 for any other text. */
  function putPlainText(text: string, at: number): number {
    let count = 0;
    for (let i = 0; i < text.length; i += 2) {
      if (text.charCodeAt(i) === SPACE) i++;
      const card = i + 1 < text.length ? plainCardAt(text, i) : -1;
      if (card < 0 || count === MOST_CARDS) return -1;
      cards[at + count++] = card;
    }
    return count;
  }

  /** Numbers, or texts such as "As". Returns -1 for any other list. */
  function putPlainList(list: Exclude<Cards, string>, at: number): number {
    const count = list.length;
    if (!(count <= MOST_CARDS)) return -1;
    for (let i = 0; i < count; i++) {
      const card = plainCard(list[i]);
      if (card < 0) return -1;
      cards[at + i] = card;
    }
    return count;
  }

  /** Stores the cards after the first `at`, and returns their number. */
  function put(given: Cards, at: number, game: number, input: string): number {
    let count = -1;
    if (typeof given === "string") count = putPlainText(given, at);
    else if (typeof given === "object" && given !== null) count = putPlainList(given, at);
    return count >= 0 ? count : putAny(given, at, game, input, MOST_CARDS);
  }

  /** The error for a stored hand that has no rank. `name` is the hand's name in the error. */
  function whyInvalid(
    game: number,
    sizes: [hand: number, board: number],
    name: string,
    hand: Cards,
    board: Cards = "",
  ): HandrankError {
    let index = wasm.findFault(game, ...sizes);
    const reason = textAt(wasm.errorMessage());
    if (index < 0) return new HandrankError(reason, name);
    try {
      // Parse again with room for only the cards before the bad one. That throws at its position.
      index -= putAny(hand, 0, game, name, index);
      putAny(board, 0, game, "board", index);
    } catch (place) {
      if (!(place instanceof HandrankError)) throw place;
      return new HandrankError(reason, place.input, place.column);
    }
    return new HandrankError(reason, name);
  }

  return { cards, put, putText, textAt, lastError, whyInvalid };
}
