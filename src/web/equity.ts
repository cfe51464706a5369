// The Equity view: its fields, and the commands that it runs.

import type { Equity, Game, NextCard, Range } from "../js/index.js";
import { writeAddress } from "./address.js";
import { CardField, showFault } from "./card_field.js";
import { facesOf } from "./cards.js";
import { box, byId, count, fill, percent } from "./dom.js";
import { hitTables, nextCards, playerEquity } from "./equity_results.js";
import { ask, Jobs, type Run } from "./jobs.js";
import { type Player, PlayerList } from "./players.js";
import { RangeGrid } from "./range_grid.js";
import { cellsOf } from "./range_text.js";

const EXAMPLE =
  "board=Ks9h4h&player=AhQh&player=77%2B,A9s%2B,A5s-A4s,KTs%2B,QTs%2B,JTs,T9s,98s:0.5,AJo%2B,KQo";

const gameMenu = byId<HTMLSelectElement>("equity-game");
const playerMenu = byId<HTMLSelectElement>("editor-player");
const brush = byId<HTMLInputElement>("brush");
const topShare = byId<HTMLInputElement>("top-share");
const messages = byId("equity-messages");

const game = () => gameMenu.value as Game;
const isOmaha = () => game().startsWith("omaha");
const allFields = (): CardField[] => [board, dead, ...players.fields];

function newField(label: string, placeholder: string, size: () => [number, number]): CardField {
  return new CardField({
    label,
    placeholder,
    game,
    size: () => ({ places: size()[0], most: size()[1] }),
    others: allFields,
    onChange: update,
  });
}

function newPlayer(): Player {
  const field = newField("Player", "Any hand", () => (isOmaha() ? [4, 6] : [2, 2]));
  return { field, beside: box("share result"), below: box("detail result") };
}

const board = newField("Board", "Board, as in Ks 9h 4h", () => [5, 5]);
const dead = newField("Dead cards", "Dead cards", () => [1, 52]);
const players = new PlayerList(byId("equity-players"), byId("equity-add"), newPlayer, update);
const grid = new RangeGrid(
  byId("grid"),
  byId("grid-summary"),
  () => brush.valueAsNumber / 100,
  setRange,
);
const jobs = new Jobs(byId("equity"), (failure) => {
  clearResults();
  showFault(messages, failure, { board, dead }, players.fields);
});

/** The player whose range is on the grid. */
let selected: Player | undefined;

const selectedSeat = () => Math.max(0, players.all.indexOf(selected as Player));
const selectedRange = () => players.fields[selectedSeat()]?.text.trim() ?? "";
const clearGrid = () => grid.show(new Map(), facesOf(game()));

function setRange(text: string): void {
  (players.fields[selectedSeat()] as CardField).text = text;
  update();
}

function showSelection(): void {
  const seat = selectedSeat();
  for (const [at, row] of players.rows.entries()) row.classList.toggle("selected", at === seat);
  byId("editor").className = `panel seat-${seat}`;
  fill(playerMenu, ...players.all.map((_, at) => new Option(`Player ${at + 1}’s range`)));
  playerMenu.selectedIndex = seat;
  const text = selectedRange();
  if (text === "") clearGrid();
  topShare.value = /^[\d.]+(?=%$)/.exec(text)?.[0] ?? "0";
  fill(byId("top-share-value"), topShare.value === "0" ? "–" : `${topShare.value}%`);
}

function clearResults(): void {
  for (const part of players.all.flatMap(({ beside, below }) => [beside, below])) fill(part);
  fill(byId("method"));
  byId("next").hidden = byId("hits").hidden = true;
}

/** Leaves out the board, or painting would drop the hands that the board blocks. */
async function loadGrid(run: Run): Promise<void> {
  const text = selectedRange();
  if (isOmaha() || text === "") return;
  const { status, text: json } = await run([
    "range",
    "--format=jsonl",
    `--game=${game()}`,
    "--",
    text,
  ]);
  // A bad range is reported by the equity command, which also names the player.
  grid.show(cellsOf(status === 0 ? (JSON.parse(json) as Range).holdings : []), facesOf(game()));
}

async function answer(run: Run): Promise<void> {
  const flags = [`--game=${game()}`, `--board=${board.text}`, `--dead=${dead.text}`];
  const ranges = players.fields.map(({ text }) => (text.trim() === "" ? "random" : text));
  await loadGrid(run);

  const { records, notes } = await ask<Equity>(run, ["equity", ...flags, "--", ...ranges]);
  const equity = records[0] as Equity;
  fill(messages, ...notes.map((note) => box("note", note)));
  for (const [seat, player] of players.all.entries()) playerEquity(player, equity, seat);
  const error = Math.max(...equity.players.map((player) => player.stderr ?? 0));
  const method = equity.method === "exact" ? "Exact" : `Sampled, ±${percent(error, 2)}`;
  fill(byId("method"), `${method} · ${count(equity.deals, "deal")}`);

  const boardSize = board.cards.length;
  const hits: Range[] = [];
  for (const range of boardSize >= 3 && !isOmaha() ? ranges : []) {
    hits.push(...(await ask<Range>(run, ["range", ...flags, "--", range])).records);
  }
  byId("hits").hidden = hits.length === 0;
  fill(byId("hit-tables"), ...hitTables(hits, boardSize < 5));

  const hasOuts = boardSize === 3 || boardSize === 4;
  const words = ["equity", "--outs", ...flags, "--", ...ranges];
  const outs = hasOuts ? (await ask<NextCard>(run, words)).records : [];
  byId("next").hidden = !hasOuts;
  fill(byId("next-cards"), ...nextCards(outs, game()));
}

function update(): void {
  for (const field of allFields()) field.draw();
  byId("editor").hidden = isOmaha();
  showSelection();
  const settings = { game: game(), board: board.text, dead: dead.text };
  writeAddress("equity", [
    ...Object.entries(settings).filter(([, value]) => value !== ""),
    ...players.fields.map(({ text }): [string, string] => ["player", text]),
  ]);
  jobs.start("Computing equity", answer);
}

export function openEquity(given: URLSearchParams): void {
  const question = given.toString() === "" ? new URLSearchParams(EXAMPLE) : given;
  gameMenu.value = question.get("game") ?? "";
  gameMenu.value ||= "holdem";
  board.text = question.get("board") ?? "";
  dead.text = question.get("dead") ?? "";
  players.reset(question.getAll("player"));
  selected = players.all.find(({ field }) => field.cards.length === 0);
  clearResults();
  clearGrid();
  update();
}

function select(event: Event): void {
  selectSeat(players.rows.findIndex((row) => row.contains(event.target as Node)));
}

function selectSeat(seat: number): void {
  const player = players.all[seat];
  if (player === undefined || player === selected) return;
  selected = player;
  clearGrid();
  update();
}

fill(byId("equity-board"), board.slots, box("board-fields", board.input, dead.input));
byId("equity-players").onclick = select;
byId("equity-players").addEventListener("input", select);
playerMenu.onchange = () => selectSeat(playerMenu.selectedIndex);
byId("clear-range").onclick = () => setRange("");
gameMenu.onchange = update;
topShare.oninput = () => setRange(topShare.value === "0" ? "" : `${topShare.value}%`);
brush.oninput = () => fill(byId("brush-value"), `${brush.value}%`);
