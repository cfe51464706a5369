// Writing a painted range in the usual short notation, such as "TT+,AJs+,KQs:0.5".

import type { Holding } from "../js/index.js";
import { FACES } from "./cards.js";

/** For each starting hand in a range: the weight of all its combinations, or a list of them. */
export type Cells = Map<string, number | Holding[]>;

/** Faces are numbers. Suited hands are above the diagonal. */
export function handAt(row: number, column: number): string {
  const faces = `${FACES[Math.max(row, column)]}${FACES[Math.min(row, column)]}`;
  if (row === column) return faces;
  return faces + (row > column ? "s" : "o");
}

export function combosOf(hand: string): number {
  if (hand.length === 2) return 6;
  return hand.endsWith("s") ? 4 : 12;
}

export function cellsOf(holdings: Holding[]): Cells {
  const lists = new Map<string, Holding[]>();
  for (const holding of holdings) {
    const hand = holding.hand ?? "";
    lists.set(hand, [...(lists.get(hand) ?? []), holding]);
  }
  const cells: Cells = new Map();
  for (const [hand, list] of lists) {
    const weight = list[0]?.weight ?? 0;
    const isWhole = list.length === combosOf(hand) && list.every((each) => each.weight === weight);
    cells.set(hand, isWhole ? weight : list);
  }
  return cells;
}

/** The share of a starting hand that is in the range, from 0 to 1. */
export function shareOf(cells: Cells, hand: string): number {
  const cell = cells.get(hand) ?? 0;
  if (typeof cell === "number") return cell;
  return cell.reduce((sum, holding) => sum + holding.weight, 0) / combosOf(hand);
}

function term(hands: string, weight: number): string {
  // Not String(weight), which writes a small one with an exponent.
  return weight === 1 ? hands : `${hands}:${weight.toFixed(15).replace(/\.?0+$/, "")}`;
}

/** `line` is the pairs, or the suited or offsuit hands of one high card, from the best down. */
function termsOfLine(cells: Cells, line: string[]): string[] {
  const terms: string[] = [];
  for (let first = 0, last = 0; first < line.length; first = ++last) {
    const cell = cells.get(line[first] ?? "");
    if (typeof cell !== "number") {
      terms.push(...(cell ?? []).map((holding) => term(holding.cards, holding.weight)));
      continue;
    }
    while (cells.get(line[last + 1] ?? "") === cell) last++;
    const span = first === 0 ? `${line[last]}+` : `${line[first]}-${line[last]}`;
    terms.push(term(first === last ? `${line[first]}` : span, cell));
  }
  return terms;
}

export function rangeText(cells: Cells, faces: number[]): string {
  const below = (high: number) => faces.filter((face) => face < high);
  const lines = [
    faces.map((face) => handAt(face, face)),
    ...faces.map((high) => below(high).map((low) => handAt(high, low))),
    ...faces.map((high) => below(high).map((low) => handAt(low, high))),
  ];
  return lines.flatMap((line) => termsOfLine(cells, line)).join(",");
}
