// Hand histories in the Files view: the audit, each player's results and luck, and the table.

import { readRecords } from "../js/messages.js";
import { box, byId, count, element, fill, table } from "./dom.js";
import { download, downloadResult, fileJobs, messagesOf } from "./file_results.js";
import type { Run } from "./jobs.js";
import { PREVIEW_BYTES, PREVIEW_ROWS, splitRows } from "./preview.js";

interface AuditCounts {
  hands: number;
  ok: number;
  wrong: number;
  unknown: number;
}

interface WrongHand {
  file: string;
  line: number;
  hand_id: string;
  reason: string;
}

const MOST_WRONG_HANDS_SHOWN = 100;
const MOST_PLAYERS_LISTED = 500;
const SUMMARY_TITLES = [
  "Player",
  "Currency",
  "Hands",
  "Net",
  "Adjusted",
  "Net bb/100",
  "Adjusted bb/100",
];

const playerMenu = byId<HTMLSelectElement>("luck-player");
const picture = byId<HTMLImageElement>("luck");

let files: File[] = [];

/** A bad hand is left out and reported, so that one does not hide the rest. */
function command(...flags: string[]): string[] {
  return ["history", "--on-error=skip", ...flags, "--", ...files.map(({ name }) => name)];
}

function showAudit(counts: AuditCounts, wrong: WrongHand[]): void {
  const figure = (number: number, label: string, className = "") =>
    box(`figure ${className}`, element("b", {}, number.toLocaleString("en")), label);
  const rows = wrong
    .slice(0, MOST_WRONG_HANDS_SHOWN)
    .map((hand) => [`${hand.hand_id}`, `${hand.file}:${hand.line}`, hand.reason]);
  fill(
    byId("audit"),
    box(
      "figures",
      figure(counts.hands, "hands read"),
      figure(counts.ok, "paid correctly", "good"),
      figure(counts.wrong, "paid wrongly", counts.wrong > 0 ? "bad" : ""),
      figure(counts.unknown, "cannot be checked"),
    ),
    rows.length > 0 && table(["Hand", "File and line", "What is wrong"], rows),
    counts.wrong > rows.length && box("note", `These are the first ${count(rows.length, "hand")}.`),
  );
}

/** The SVG is shown in an <img>, where it cannot run scripts. */
async function drawLuck(run: Run): Promise<void> {
  const result = await run(command("--format=svg", `--player=${playerMenu.value}`), files);
  URL.revokeObjectURL(picture.src);
  picture.hidden = result.output.size === 0;
  fill(byId("luck-messages"), picture.hidden && messagesOf(result));
  picture.src = URL.createObjectURL(new Blob([result.output], { type: "image/svg+xml" }));
  picture.alt = `The winnings of ${playerMenu.value}, net and adjusted for all-in luck`;
  byId("luck-save").onclick = () => download(result.output, "luck.svg");
}

export async function openHistories(run: Run, given: File[]): Promise<void> {
  files = given;
  const audit = await run(command("--audit", "--format=jsonl"), files);
  const lastLine = (await audit.output.slice(-200).text()).split("\n").at(-2) ?? "";
  if (!/^\{"hands":[1-9]/.test(lastLine)) {
    return fill(byId("file-messages"), messagesOf(audit), box("fault", "No hand could be read."));
  }

  const rows = await run(command(), files, PREVIEW_BYTES);
  const summary = await run(command("--summary"), files);
  const [header = [], ...firstRows] = splitRows(rows.text, ",", PREVIEW_ROWS + 1);
  const players = splitRows(summary.text, ",", MOST_PLAYERS_LISTED + 1).slice(1);
  // CSV guards a name that a spreadsheet would run as a formula; --player needs the name itself.
  const names = new Set(players.map(([name = ""]) => name.replace(/^'(?=[=+@\t\r-])/, "")));

  showAudit(
    JSON.parse(lastLine),
    readRecords<WrongHand>(audit.text).filter((hand) => hand.reason),
  );
  fill(byId("audit-messages"), messagesOf({ ...audit, status: 0 }));
  fill(byId("history-summary"), table(SUMMARY_TITLES, players.slice(0, PREVIEW_ROWS)));
  fill(byId("history-rows"), table(header, firstRows));
  fill(byId("history-messages"));
  fill(playerMenu, ...[...names].map((name) => new Option(name, name)));
  byId("summary-save").onclick = () => download(summary.output, "summary.csv");
  picture.hidden = true;
  byId("history-part").hidden = false;
  if (names.size > 0) await drawLuck(run);
}

playerMenu.onchange = () => fileJobs.start("Drawing", drawLuck);
byId("history-save").onclick = () =>
  downloadResult(command(), files, "hands.csv", byId("history-messages"));
