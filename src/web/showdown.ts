// The Showdown view: who wins, why, the cards that play, and the pots.

import type { Game, Seat, Showdown } from "../js/index.js";
import { writeAddress } from "./address.js";
import { CardField, cardFace, cardsIn, showFault } from "./cards.js";
import { box, byId, type Child, element, fill, table } from "./dom.js";
import { ask, Jobs, type Run } from "./jobs.js";
import { PlayerList, seatBadge } from "./players.js";

const EXAMPLE = "board=Kh9h4c2h9s&player=AhQh&chips=200&player=KsKd&chips=80&player=AcKc&chips=200";

/** The fewest and the most cards in a hand, where those are not 5 and 7. */
const HAND_SIZES: Partial<Record<Game, [number, number]>> = {
  holdem: [2, 2],
  "short-deck": [2, 2],
  "short-deck-trips": [2, 2],
  omaha: [4, 6],
  omaha8: [4, 6],
  "2-7": [5, 5],
  "ace-to-six": [5, 5],
  badugi: [4, 4],
};

const gameMenu = byId<HTMLSelectElement>("showdown-game");
const amounts = { antes: byId<HTMLInputElement>("antes"), rake: byId<HTMLInputElement>("rake") };
const outcome = byId("outcome");

const game = () => gameMenu.value as Game;
const hasBoard = () => /^(holdem|omaha|short-deck)/.test(game());
const allFields = (): CardField[] => [...(hasBoard() ? [board] : []), ...players.fields];
const shared = { game, others: allFields, onChange: update };

function newPlayer() {
  const size = () => {
    const [places, most] = HAND_SIZES[game()] ?? [5, 7];
    return { places, most };
  };
  return {
    field: new CardField({ ...shared, label: "Player", placeholder: "Cards, fold or muck", size }),
    beside: element("input", {
      className: "chips",
      placeholder: "Put in",
      inputMode: "decimal",
      oninput: update,
    }),
    below: box("detail"),
  };
}

const board = new CardField({
  ...shared,
  label: "Board",
  placeholder: "Board, as in Kh 9h 4c 2h 9s",
  size: () => ({ places: 5, most: 5 }),
});
const players = new PlayerList(byId("showdown-players"), byId("showdown-add"), newPlayer, update);
const jobs = new Jobs(byId("showdown"), (failure) =>
  showFault(outcome, failure, { board }, players.fields),
);

function listSeats(seats: number[]): string {
  return `${seats.length > 1 ? "Players" : "Player"} ${seats.join(", ").replace(/, (\d+)$/, " and $1")}`;
}

function headline({ winners, low_winners: low, pots }: Showdown, hasChips: boolean): string {
  const wins = (seats: number[]) => `${listSeats(seats)} ${seats.length > 1 ? "split" : "wins"}`;
  const pot = hasChips && pots.length > 1 ? "the main pot" : "the pot";
  if (winners.length === 0) return "The cards are yet to come";
  if (low.length === 0) return `${wins(winners)} ${pot}`;
  if (`${low}` === `${winners}`) return `${wins(winners)} both halves of ${pot}`;
  return `${wins(winners)} the high. ${wins(low)} the low`;
}

/** The cards that play, with the player's own marked. */
function bestCards(best: string | null, description: string | null, seat: Seat): Child {
  if (best === null) return false;
  const own = cardsIn(seat.cards ?? "", game());
  const faces = cardsIn(best, game()).map((card) =>
    cardFace(card, hasBoard() && own.includes(card) ? "own" : ""),
  );
  return box("best", box("hand", ...faces), element("span", {}, description ?? ""));
}

/** Each board has its own best hands. */
function seatRow(seat: Seat, boards: Showdown[]): HTMLElement {
  const hands = boards.flatMap((each) => {
    const played = each.players[seat.seat - 1] as Seat;
    return [
      bestCards(played.best, played.description, seat),
      bestCards(played.low_best, played.low_description, seat),
    ];
  });
  const money = box(
    Number(seat.payout ?? seat.share) > Number(seat.returned ?? 0) ? "paid won" : "paid",
    element("b", {}, `${seat.payout ?? ""}`),
    Number(seat.returned ?? 0) > 0 && element("small", {}, `with ${seat.returned} returned`),
    seat.expected !== undefined && element("small", {}, `expects ${seat.expected}`),
  );
  const without = seat.cards === null && element("small", {}, seat.mucked ? "Mucked" : "No cards");
  return box(
    `seat seat-${seat.seat - 1}`,
    seatBadge(seat.seat - 1),
    box("", without, ...hands),
    money,
  );
}

function potTable({ pots }: Showdown): HTMLElement {
  const badges = (seats: number[]) => box("badges", ...seats.map((seat) => seatBadge(seat - 1)));
  const hasRake = pots.some((pot) => pot.rake !== undefined);
  const rows = pots.map((pot, at) => [
    box("", at === 0 ? "Main pot" : `Side pot ${at}`, box("reason", pot.reason)),
    `${pot.chips}`,
    hasRake && `${pot.rake}`,
    badges(pot.seats),
    badges([...new Set([...pot.winners, ...pot.low_winners])]),
  ]);
  return table(["Pot", "Chips", hasRake && "Rake", "For", "Won by"], rows);
}

async function answer(run: Run): Promise<void> {
  const stakes = players.all.map(({ beside }) => beside.value.trim());
  const hasChips = stakes.some((stake) => stake !== "");
  const seats = players.fields.map(({ text }, at) => (stakes[at] ? `${text}=${stakes[at]}` : text));
  const flags = Object.entries(amounts).flatMap(([name, { value }]) =>
    value.trim() === "" ? [] : [`--${name}=${value.trim()}`],
  );
  const isUnfinished = hasBoard() && !board.text.includes("/") && board.cards.length < 5;
  if (hasBoard() && board.text.trim() !== "") flags.push(`--board=${board.text}`);
  if (isUnfinished && hasChips) flags.push("--ev");

  const words = ["showdown", `--game=${game()}`, ...flags, "--", ...seats];
  const { records, notes } = await ask<Showdown>(run, words);
  const result = records[0] as Showdown;
  fill(
    outcome,
    element("h2", { className: "verdict" }, headline(result, hasChips)),
    box("reason", result.reason),
    isUnfinished && box("note", "The board is not finished. This is how the hands stand now."),
    ...notes.map((note) => box("note", note)),
    box("seats", ...result.players.map((seat) => seatRow(seat, result.boards ?? [result]))),
    hasChips && potTable(result),
  );
}

function update(): void {
  for (const field of allFields()) field.draw();
  for (const [at, { beside }] of players.all.entries())
    beside.ariaLabel = `Player ${at + 1} put in`;
  byId("showdown-board").hidden = !hasBoard();
  const settings = {
    game: game(),
    board: board.text,
    antes: amounts.antes.value,
    rake: amounts.rake.value,
  };
  writeAddress("showdown", [
    ...Object.entries(settings).filter(([, value]) => value !== ""),
    ...players.all.flatMap(({ field, beside }): [string, string][] => [
      ["player", field.text],
      ["chips", beside.value],
    ]),
  ]);
  if (players.fields.some(({ text }) => text.trim() === "")) {
    jobs.stop("done");
    fill(outcome, box("note", "Give each player cards, or type fold."));
  } else {
    jobs.start("Settling", answer);
  }
}

export function openShowdown(given: URLSearchParams): void {
  const question = given.toString() === "" ? new URLSearchParams(EXAMPLE) : given;
  gameMenu.value = question.get("game") ?? "";
  gameMenu.value ||= "holdem";
  board.text = question.get("board") ?? "";
  for (const [name, input] of Object.entries(amounts)) input.value = question.get(name) ?? "";
  players.reset(question.getAll("player"));
  for (const [at, { beside }] of players.all.entries()) {
    beside.value = question.getAll("chips")[at] ?? "";
  }
  update();
}

fill(byId("showdown-board"), board.slots, box("board-fields", board.input));
gameMenu.onchange = amounts.antes.oninput = amounts.rake.oninput = update;
