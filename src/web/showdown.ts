// The Showdown view: its fields, and the command that it runs.

import type { Game, Showdown } from "../js/index.js";
import { writeAddress } from "./address.js";
import { CardField, showFault } from "./card_field.js";
import { hasBoard } from "./cards.js";
import { box, byId, element, fill } from "./dom.js";
import { ask, Jobs, type Run } from "./jobs.js";
import { PlayerList } from "./players.js";
import { headline, potTable, seatRow } from "./showdown_results.js";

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
const allFields = (): CardField[] => [...(hasBoard(game()) ? [board] : []), ...players.fields];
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

async function answer(run: Run): Promise<void> {
  const stakes = players.all.map(({ beside }) => beside.value.trim());
  const hasChips = stakes.some((stake) => stake !== "");
  const seats = players.fields.map(({ text }, at) => (stakes[at] ? `${text}=${stakes[at]}` : text));
  const flags = Object.entries(amounts).flatMap(([name, { value }]) =>
    value.trim() === "" ? [] : [`--${name}=${value.trim()}`],
  );
  const isUnfinished = hasBoard(game()) && !board.text.includes("/") && board.cards.length < 5;
  if (hasBoard(game()) && board.text.trim() !== "") flags.push(`--board=${board.text}`);
  if (isUnfinished && hasChips) flags.push("--ev");

  const words = ["showdown", `--game=${game()}`, ...flags, "--", ...seats];
  const { records, notes } = await ask<Showdown>(run, words);
  const result = records[0] as Showdown;
  const boards = result.boards ?? [result];
  fill(
    outcome,
    element("h2", { className: "verdict" }, headline(result, hasChips)),
    box("reason", result.reason),
    isUnfinished && box("note", "The board is incomplete, so this shows who is ahead now."),
    ...notes.map((note) => box("note", note)),
    box("seats", ...result.players.map((seat) => seatRow(seat, boards, game()))),
    hasChips && potTable(result),
  );
}

function update(): void {
  for (const field of allFields()) field.draw();
  for (const [at, { beside }] of players.all.entries())
    beside.ariaLabel = `Player ${at + 1} put in`;
  byId("showdown-board").hidden = !hasBoard(game());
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
    jobs.start("Finding the winners", answer);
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
