// A table in the Files view: how it was read, the choice of columns, and `annotate`.

import { box, byId, element, fill, table } from "./dom.js";
import { downloadResult, fileJobs, messagesOf } from "./file_results.js";
import type { Run } from "./jobs.js";
import { NO_HAND_COLUMNS } from "./phrases.js";
import { MOST_PLAYERS } from "./players.js";
import { jsonRows, PREVIEW_BYTES, PREVIEW_ROWS, splitRows } from "./preview.js";
import {
  type Column,
  findColumns,
  guessRoles,
  type Plan,
  planOf,
  roleOf,
} from "./table_columns.js";

const SHOWN_FACTS = [
  "encoding",
  "format",
  "delimiter",
  "header",
  "game",
  "sizes",
  "ignored with cards",
];
const EXCEL_HINT = /^sep=.\r?\n/i;
const MARK_NAMES = new Map([
  [",", "comma"],
  [";", "semicolon"],
  ["|", "bar"],
]);
const ROLES = [...Array.from({ length: MOST_PLAYERS }, (_, at) => `Hand ${at + 1}`), "Board"];

const form = byId<HTMLFormElement>("table-options");
const messages = byId("table-messages");
const saveButton = byId<HTMLButtonElement>("table-save");

let file: File;
let menus: { column: Column; menu: HTMLSelectElement }[] = [];
/** If false, the program chooses the columns itself, by their names. */
let rolesAreChosen = false;

function chosenFlags(): string[] {
  const data = new FormData(form);
  const settings = ["game", "input", "on-error"].flatMap((name) =>
    data.get(name) ? [`--${name}=${data.get(name)}`] : [],
  );
  const added = data.getAll("add").join(",");
  const columns = (rolesAreChosen ? ROLES : []).flatMap((role) => {
    const keys = menus.filter(({ menu }) => menu.value === role).map(({ column }) => column.key);
    return keys.length > 0 ? [`${role === "Board" ? "--board" : "--hand"}=${keys.join(",")}`] : [];
  });
  return [...columns, ...settings, ...(added === "" ? [] : [`--add=${added}`])];
}

function showColumns(columns: Column[], roles: (string | undefined)[]): void {
  menus = columns.map((column, at) => {
    const options = ["Keep", ...ROLES].map((role) => new Option(role));
    const menu = element("select", { ariaLabel: `Role of ${column.name}` }, ...options);
    menu.value = roles[at] ?? "Keep";
    return { column, menu };
  });
  const tile = ({ column, menu }: (typeof menus)[number]) =>
    box("column", element("b", {}, column.name), element("small", {}, column.sample), menu);
  fill(byId("table-columns"), ...menus.map(tile));
}

function firstRows(text: string, plan: Plan): HTMLElement {
  const hasHeader = plan.isJson || plan.facts.get("header") !== "none";
  const rows = plan.isJson
    ? jsonRows(text)
    : splitRows(text.replace(EXCEL_HINT, ""), plan.delimiter, PREVIEW_ROWS + 1);
  const header = hasHeader ? rows.shift() : rows[0]?.map((_, at) => `${at + 1}`);
  return table(header ?? [], rows);
}

async function preview(run: Run): Promise<void> {
  const flags = chosenFlags();
  const planned = await planOf(run, file, flags);
  const { plan } = planned;
  for (const { menu } of menus)
    menu.parentElement?.classList.toggle("chosen", menu.value !== "Keep");
  const facts = SHOWN_FACTS.flatMap((name) => {
    const value = plan?.facts.get(name);
    return value === undefined
      ? []
      : [box("", element("dt", {}, name), element("dd", {}, MARK_NAMES.get(value) ?? value))];
  });
  fill(byId("table-facts"), ...facts);
  byId("table-part").hidden = false;

  if (plan === undefined) {
    const lacksRoles = menus.length > 0 && NO_HAND_COLUMNS.test(planned.result.messages);
    const hint =
      "The header does not say where the cards are. Mark a column as a hand, above. " +
      "If this is a hand history, only PokerStars, GGPoker, PokerNow and PHH can be read.";
    fill(messages, lacksRoles ? box("note", hint) : messagesOf(planned.result));
    fill(byId("table-rows"));
    return;
  }
  const words = ["annotate", ...flags, "--", file.name];
  const result = await run(words, [file], PREVIEW_BYTES);
  fill(messages, messagesOf(result));
  fill(byId("table-rows"), firstRows(result.text, plan));
  const [, stem, ending = ".csv"] = /^(.+?)(\.[^.]*)?$/s.exec(file.name) ?? [];
  const name = `${stem}-ranked${plan.isJson ? ".jsonl" : ending}`;
  saveButton.onclick = () => downloadResult(words, [file], name, messages);
  saveButton.disabled = false;
}

export async function openTable(run: Run, given: File): Promise<void> {
  file = given;
  form.reset();
  saveButton.disabled = true;
  fill(messages);
  fill(byId("table-rows"));

  const { plan } = await planOf(run, file, []);
  const columns = await findColumns(run, file, plan);
  const roles = plan ? columns.map((column) => roleOf(column, plan)) : guessRoles(columns);
  rolesAreChosen = plan === undefined && roles.some((role) => role !== undefined);
  byId("table-guess").hidden = !rolesAreChosen;
  showColumns(columns, roles);
  await preview(run);
}

form.onchange = (event) => {
  rolesAreChosen ||= menus.some(({ menu }) => menu === event.target);
  saveButton.disabled = byId("table-guess").hidden = true;
  fileJobs.start("Reading", preview);
};

byId("table-game").append(
  ...[...byId("showdown-game").children].map((game) => game.cloneNode(true)),
);
