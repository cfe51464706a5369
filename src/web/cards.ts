// Reading cards from text, and drawing them.

import { type Game, HandrankError, parseCards } from "../js/index.js";
import { box, element } from "./dom.js";

export const FACES = "23456789TJQKA";
const SUIT_SYMBOLS = "♣♦♥♠";
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];
const JOKER = 52;
const AS_TEXT_NOT_EMOJI = "\uFE0E";

export function hasBoard(game: Game): boolean {
  return /^(holdem|omaha|short-deck)/.test(game);
}

/** The faces from the ace down, as numbers. */
export function facesOf(game: Game): number[] {
  return Array.from({ length: game.startsWith("short-deck") ? 9 : 13 }, (_, i) => 12 - i);
}

/** A row for each suit. */
export function deckOf(game: Game): number[] {
  return [3, 2, 1, 0].flatMap((suit) => facesOf(game).map((face) => 4 * face + suit));
}

/** Empty if the text is anything else, such as a range. */
export function cardsIn(text: string, game: Game): number[] {
  try {
    return [...parseCards(text, { game })];
  } catch (failure) {
    if (failure instanceof HandrankError) return [];
    throw failure;
  }
}

function cardName(card: number): string {
  return card >= JOKER ? "joker" : `${FACES[card >> 2]} of ${SUIT_NAMES[card & 3]}`;
}

export function cardFace(card: number, className = ""): HTMLElement {
  const isJoker = card >= JOKER;
  const face = element(
    "span",
    { className: `card ${isJoker ? "" : SUIT_NAMES[card & 3]} ${className}` },
    element("b", {}, isJoker ? "Jk" : FACES.charAt(card >> 2)),
    isJoker ? "★" : SUIT_SYMBOLS[card & 3] + AS_TEXT_NOT_EMOJI,
  );
  face.setAttribute("role", "img");
  face.ariaLabel = cardName(card);
  return face;
}

/** Lays out one cell for each card of deckOf(game). */
export function deckGrid(game: Game, cells: HTMLElement[]): HTMLElement {
  const deck = box("deck", ...cells);
  deck.style.setProperty("--columns", String(facesOf(game).length));
  return deck;
}
