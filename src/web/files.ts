// The Files view: takes the files, and hands them to the part for tables or for hand histories.

import { box, byId, count, element, fill } from "./dom.js";
import { fileJobs, sizeText } from "./file_results.js";
import { openHistories } from "./histories.js";
import type { Run } from "./jobs.js";
import { COMPRESSED_FILE, NOT_A_HISTORY } from "./phrases.js";
import { openTable } from "./tables.js";

const MOST_BYTES = 500e6;

const chooser = byId<HTMLInputElement>("chooser");

/** The program finds a file by its name, and takes "-" for standard input. */
function withDistinctNames(files: File[]): File[] {
  const taken = new Set(["-"]);
  return files.map((file) => {
    let name = file.name;
    for (let copy = 2; taken.has(name); copy++) name = `${file.name} (${copy})`;
    taken.add(name);
    return new File([file], name);
  });
}

/** Tries each file as a hand history. A single file that is not one is opened as a table. */
async function openByKind(run: Run, files: File[]): Promise<void> {
  for (const file of files) {
    const { messages } = await run(["history", "--", file.name], [file], 1);
    if (COMPRESSED_FILE.test(messages)) {
      throw new Error(`${file.name} is compressed. Please decompress it first.`);
    }
    if (!NOT_A_HISTORY.test(messages)) return openHistories(run, files);
    if (files.length === 1) return openTable(run, file);
  }
  throw new Error("None of these is a hand history. Choose one table at a time.");
}

function openFiles(given: File[]): void {
  const files = withDistinctNames(given);
  const [first] = files;
  if (first === undefined) return;
  const size = files.reduce((sum, file) => sum + file.size, 0);
  const name = files.length === 1 ? first.name : count(files.length, "file");
  byId("files").classList.add("has-file");
  fill(byId("drop-title"), name, element("small", {}, sizeText(size)));
  byId("table-part").hidden = byId("history-part").hidden = true;
  fill(byId("file-messages"));
  if (size > MOST_BYTES) {
    const reason = `This is ${sizeText(size)}, and the page takes ${sizeText(MOST_BYTES)} at most.`;
    fileJobs.stop("done");
    fill(byId("file-messages"), box("fault", `${reason} The handrank command has no such limit.`));
    return;
  }
  fileJobs.start("Reading", (run) => openByKind(run, files));
}

chooser.onchange = () => {
  openFiles([...(chooser.files ?? [])]);
  chooser.value = ""; // so that the same file can be chosen again
};

// Anywhere on the page, as the browser would otherwise leave it to show the file.
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  location.hash = "files";
  openFiles(files);
});
