// The Showdown view's results: who wins, the cards that play, and the pots.

import type { Game, Seat, Showdown } from "../js/index.js";
import { cardFace, cardsIn, hasBoard } from "./cards.js";
import { box, type Child, element, table } from "./dom.js";
import { seatBadge } from "./players.js";

function listSeats(seats: number[]): string {
  return `${seats.length > 1 ? "Players" : "Player"} ${seats.join(", ").replace(/, (\d+)$/, " and $1")}`;
}

export function headline({ winners, low_winners: low, pots }: Showdown, hasChips: boolean): string {
  const wins = (seats: number[]) => `${listSeats(seats)} ${seats.length > 1 ? "split" : "wins"}`;
  const pot = hasChips && pots.length > 1 ? "the main pot" : "the pot";
  if (winners.length === 0) return "Nobody is ahead before the flop";
  if (low.length === 0) return `${wins(winners)} ${pot}`;
  if (`${low}` === `${winners}`) return `${wins(winners)} both halves of ${pot}`;
  return `${wins(winners)} the high. ${wins(low)} the low`;
}

/** The cards that play, with the player's own marked. */
function bestCards(best: string | null, description: string | null, seat: Seat, game: Game): Child {
  if (best === null) return false;
  const own = cardsIn(seat.cards ?? "", game);
  const faces = cardsIn(best, game).map((card) =>
    cardFace(card, hasBoard(game) && own.includes(card) ? "own" : ""),
  );
  return box("best", box("hand", ...faces), element("span", {}, description ?? ""));
}

/** Each board has its own best hands. */
export function seatRow(seat: Seat, boards: Showdown[], game: Game): HTMLElement {
  const hands = boards.flatMap((each) => {
    const played = each.players[seat.seat - 1] as Seat;
    return [
      bestCards(played.best, played.description, seat, game),
      bestCards(played.low_best, played.low_description, seat, game),
    ];
  });
  const money = box(
    Number(seat.payout ?? seat.share) > Number(seat.returned ?? 0) ? "paid won" : "paid",
    element("b", {}, `${seat.payout ?? ""}`),
    Number(seat.returned ?? 0) > 0 && element("small", {}, `with ${seat.returned} returned`),
    seat.expected !== undefined && element("small", {}, `expected ${seat.expected}`),
  );
  const without = seat.cards === null && element("small", {}, seat.mucked ? "Mucked" : "No cards");
  return box(
    `seat seat-${seat.seat - 1}`,
    seatBadge(seat.seat - 1),
    box("", without, ...hands),
    money,
  );
}

export function potTable({ pots }: Showdown): HTMLElement {
  const badges = (seats: number[]) => box("badges", ...seats.map((seat) => seatBadge(seat - 1)));
  const hasRake = pots.some((pot) => pot.rake !== undefined);
  const rows = pots.map((pot, at) => [
    box("", at === 0 ? "Main pot" : `Side pot ${at}`, box("reason", pot.reason)),
    `${pot.chips}`,
    hasRake && `${pot.rake}`,
    badges(pot.seats),
    badges([...new Set([...pot.winners, ...pot.low_winners])]),
  ]);
  return table(["Pot", "Chips", hasRake && "Rake", "Eligible", "Won by"], rows);
}
