// The Equity view's results: each player's share, the next cards, and how the ranges hit.

import type { Equity, Game, NextCard, PlayerEquity, Range } from "../js/index.js";
import { cardFace, cardsIn, deckGrid, deckOf } from "./cards.js";
import { bar, box, element, fill, percent, table } from "./dom.js";
import { type Player, seatBadge } from "./players.js";

export function playerEquity({ beside, below }: Player, result: Equity, seat: number): void {
  const { equity, wins, ties, scoops } = result.players[seat] as PlayerEquity;
  const [whole, part] = scoops === undefined ? ["Wins", "ties"] : ["Scoops", "splits"];
  const counts = `${whole} ${percent(wins / result.deals)} · ${part} ${percent(ties / result.deals)}`;
  fill(beside, percent(equity, 2));
  fill(below, bar(equity), element("small", { title: "Share of deals, unweighted" }, counts));
}

/** The seat with the most equity, or -1 if two share that. */
function favourite({ players }: NextCard): number {
  const rounding = 1e-12;
  const most = Math.max(...players.map(({ equity }) => equity));
  const best = players.filter(({ equity }) => equity > most - rounding);
  return best.length === 1 ? players.indexOf(best[0] as PlayerEquity) : -1;
}

export function nextCards(outs: NextCard[], game: Game): HTMLElement[] {
  const byCard = new Map(outs.map((after) => [cardsIn(after.card, game)[0], after]));
  const cells = deckOf(game).map((card) => {
    const after = byCard.get(card);
    if (after === undefined) return box("out gone", cardFace(card));
    const share = (100 * Math.max(...after.players.map(({ equity }) => equity))).toFixed(0);
    const cell = box(`out seat-${favourite(after)}`, cardFace(card), share);
    cell.title = after.players
      .map(({ equity }, at) => `Player ${at + 1}: ${percent(equity)}`)
      .join("\n");
    return cell;
  });
  const legend = (outs[0]?.players ?? []).map((_, at) => {
    const cards = outs.filter((after) => favourite(after) === at).length;
    return element("span", {}, seatBadge(at), `favourite after ${cards} of ${outs.length}`);
  });
  const caption = element(
    "small",
    {},
    "Each card shows the favourite’s colour, and their equity in percent",
  );
  return [deckGrid(game, cells), box("legend", ...legend, caption)];
}

function hitTable(ranges: Range[], title: string, kind: "made" | "draw"): HTMLElement {
  const share = (range: Range, label: string) => (range[kind]?.[label] ?? 0) / range.weight;
  const labels = Object.keys(ranges[0]?.[kind] ?? {});
  const rows = labels
    .filter((label) => ranges.some((range) => share(range, label) > 0))
    .map((label) => [
      label,
      ...ranges.map((range, seat) => {
        const part = share(range, label);
        return part > 0 ? bar(part, `hit seat-${seat}`, percent(part)) : "";
      }),
    ]);
  return table([title, ...ranges.map((_, seat) => seatBadge(seat))], rows);
}

export function hitTables(ranges: Range[], withDraws: boolean): HTMLElement[] {
  const made = hitTable(ranges, "Made hand", "made");
  return withDraws ? [made, hitTable(ranges, "Draw", "draw")] : [made];
}
