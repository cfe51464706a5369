// Ranks and their descriptions. These call the library directly, and allocate nothing in the module.

import {
  type Cards,
  cardPasser,
  HIGH,
  HOLDEM,
  isNumberHand,
  packFirstFour,
  packRest,
} from "./cards.js";
import { checkOptions, HandrankError } from "./error.js";
import { module } from "./module.js";
import type { Game } from "./results.js";
import { instantiate, type LibraryExports } from "./wasm.js";

/** The low of a hi-lo hand that has none. It loses to any low. */
export const NO_LOW = 65535;

export interface GameOptions {
  /** By default "holdem" where a board is given, and otherwise "high". */
  game?: Game | undefined;
}

export interface RankOptions extends GameOptions {
  board?: Cards | undefined;
  /** Rank the low half of a hi-lo game. That is a rank of "razz", or NO_LOW. */
  low?: boolean | undefined;
}

export interface RankManyOptions extends GameOptions {
  /** How many of each row's cards, at its end, are the board. */
  boardSize?: number | undefined;
  low?: boolean | undefined;
  /** For an invalid row, "stop" (the default) throws, and "mark" gives rank 0. */
  onError?: "stop" | "mark" | undefined;
}

const BATCH_ROWS = 4096;
const MOST_CARDS_IN_A_ROW = 11;
const GAME_OPTIONS = ["game"];
const RANK_OPTIONS = ["board", "game", "low"];

const wasm = instantiate<LibraryExports>(module);
const { cards: stored, put, putText, textAt, lastError, whyInvalid } = cardPasser(wasm);
const { rankPacked, rankStored, rankHand, impliedBoard } = wasm;
const batchCards = new Uint8Array(wasm.memory.buffer, wasm.batchCardsAddress());
const batchRanks = new Uint16Array(wasm.memory.buffer, wasm.batchRanksAddress(), BATCH_ROWS);
const gameNumbers = new Map<string, number>();

function gameNumber(name: string | undefined, hasBoard = false): number {
  if (name === undefined) return hasBoard ? HOLDEM : HIGH;
  let game = gameNumbers.get(name);
  if (game === undefined) {
    putText(String(name).replaceAll("\0", "\\0"), "game");
    game = wasm.parseGame();
    if (game < 0) throw lastError("game");
    gameNumbers.set(name, game);
  }
  return game;
}

function wantsLow(game: number, low: boolean | undefined): boolean {
  if (low && !wasm.isHiLo(game)) throw new HandrankError("only hi-lo games have a low", "low");
  return Boolean(low);
}

function rankNamed(input: string, hand: Cards, options: RankOptions): number {
  checkOptions(options, RANK_OPTIONS);
  const { board } = options;
  const game = gameNumber(options.game, board !== undefined);
  let count = put(hand, 0, game, input);
  const boardSize =
    board === undefined ? impliedBoard(game, count) : put(board, count, game, "board");
  if (board === undefined) count -= boardSize;
  const found = rankHand(game, count, boardSize, wantsLow(game, options.low));
  if (found !== 0) return found;
  throw whyInvalid(game, [count, boardSize], input, hand, board);
}

/** A hand's rank. 1 is the best hand of its game, and equal hands have equal ranks. */
export function rank(hand: Cards, options?: RankOptions): number {
  if (options !== undefined) return rankNamed("hand", hand, options);
  const found = isNumberHand(hand)
    ? rankPacked(packFirstFour(hand), packRest(hand), hand.length)
    : rankStored(put(hand, 0, HIGH, "hand"));
  return found || rankNamed("hand", hand, {});
}

/** The ranks of many hands, given as rows of `cardsPerHand` card numbers. */
export function rankMany(
  cards: Uint8Array,
  cardsPerHand: number,
  options: RankManyOptions = {},
): Uint16Array {
  checkOptions(options, ["game", "boardSize", "low", "onError"]);
  const { onError = "stop" } = options;
  const game = gameNumber(options.game, Boolean(options.boardSize));
  const low = wantsLow(game, options.low);
  // Not instanceof, which fails for an array from another frame or a test runner's sandbox.
  if (cards?.[Symbol.toStringTag] !== "Uint8Array") {
    throw new HandrankError("must be a Uint8Array", "cards");
  }
  checkWholeNumber(cardsPerHand, 1, MOST_CARDS_IN_A_ROW, "cardsPerHand");
  if (cards.length % cardsPerHand !== 0) {
    throw new HandrankError(`${cards.length} cards are not rows of ${cardsPerHand}`, "cards");
  }
  if (onError !== "stop" && onError !== "mark") {
    throw new HandrankError(`must be "stop" or "mark"`, "onError");
  }
  const boardSize = options.boardSize ?? impliedBoard(game, cardsPerHand);
  checkWholeNumber(boardSize, 0, cardsPerHand, "boardSize");
  const handSize = cardsPerHand - boardSize;

  const ranks = new Uint16Array(cards.length / cardsPerHand);
  for (let first = 0; first < ranks.length; first += BATCH_ROWS) {
    const rows = Math.min(BATCH_ROWS, ranks.length - first);
    batchCards.set(cards.subarray(first * cardsPerHand, (first + rows) * cardsPerHand));
    if (wasm.rankBatch(game, handSize, boardSize, low, rows) > 0 && onError === "stop") {
      const row = first + batchRanks.indexOf(0);
      stored.set(cards.subarray(row * cardsPerHand, (row + 1) * cardsPerHand));
      wasm.findFault(game, handSize, boardSize);
      throw lastError(`row ${row}`);
    }
    ranks.set(batchRanks.subarray(0, rows), first);
  }
  return ranks;
}

function checkWholeNumber(value: number, least: number, most: number, input: string): void {
  if (!Number.isInteger(value) || value < least || value > most) {
    throw new HandrankError(`must be a whole number from ${least} to ${most}, not ${value}`, input);
  }
}

/** Which of two hands wins. They may share cards, so each may include the same board. */
export function compare(
  black: Cards,
  white: Cards,
  options: RankOptions = {},
): "black" | "white" | "tie" {
  const lead = rankNamed("black", black, options) - rankNamed("white", white, options);
  if (options.low === undefined && wasm.isHiLo(gameNumber(options.game))) {
    throw new HandrankError("hi-lo has two winners; use showdown, or pass true or false", "low");
  }
  if (lead === 0) return "tie";
  return lead < 0 ? "black" : "white";
}

function gameAndRank(hand: number | Cards, options: RankOptions): [number, number] {
  const found = typeof hand === "number" ? hand : rankNamed("hand", hand, options);
  checkOptions(options, RANK_OPTIONS);
  const game = gameNumber(options.low ? "razz" : options.game);
  if (found !== NO_LOW) checkWholeNumber(found, 1, wasm.rankCount(game), "rank");
  return [game, found];
}

/** A rank or a hand in words: "pair of nines, with king, seven and four kickers". */
export function describe(hand: number | Cards, options: RankOptions = {}): string {
  return textAt(wasm.describeRank(...gameAndRank(hand, options)));
}

/** As describe, but only the category: "pair". */
export function category(hand: number | Cards, options: RankOptions = {}): string {
  return textAt(wasm.nameCategory(...gameAndRank(hand, options)));
}

/** Cards as numbers, in the order written. Repeats are not checked. */
export function parseCards(cards: Cards, options: GameOptions = {}): Uint8Array {
  checkOptions(options, GAME_OPTIONS);
  return stored.slice(0, put(cards, 0, gameNumber(options.game), "cards"));
}

/** Cards as text: "AsKd". */
export function formatCards(cards: Cards, options: GameOptions = {}): string {
  checkOptions(options, GAME_OPTIONS);
  return spellCards("cards", cards, options.game);
}

export function spellCards(input: string, cards: Cards, name: Game | undefined): string {
  const game = gameNumber(name);
  const text = textAt(wasm.formatCards(game, put(cards, 0, game, input)));
  const unknown = text.indexOf("??") / 2;
  if (unknown < 0) return text;
  throw new HandrankError(`${stored[unknown]} is not a card of this game`, `${input}[${unknown}]`);
}
