// What tables and hand histories share in the Files view: jobs, messages and downloads.

import { withoutProgramName } from "../js/messages.js";
import { box, byId, type Child, element, fill } from "./dom.js";
import { Jobs } from "./jobs.js";
import { FINISHED_DESPITE_ERRORS } from "./phrases.js";
import type { Result } from "./worker.js";

export const fileJobs = new Jobs(byId("files"), (failure) =>
  fill(byId("file-messages"), box("fault", failure.message)),
);

export function sizeText(bytes: number): string {
  const [unit, size] = bytes < 1e6 ? ["KB", bytes / 1e3] : ["MB", bytes / 1e6];
  return `${(Math.ceil(size * 10) / 10).toLocaleString("en")} ${unit}`;
}

/** The program's messages, including the excerpts that point at an error. */
export function messagesOf({ status, messages }: Result): Child {
  const text = withoutProgramName(messages).trimEnd();
  return (
    text !== "" && element("pre", { className: status === 0 ? "note" : "fault", tabIndex: 0 }, text)
  );
}

let downloadUrl = "";

export function download(content: Blob, name: string): void {
  URL.revokeObjectURL(downloadUrl);
  // With another type, the browser might display the file or change its extension.
  downloadUrl = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href: downloadUrl, download: name }).click();
}

/** Runs the whole job, and saves its output if the command would have kept its -o file. */
export function downloadResult(words: string[], files: File[], name: string, place: Element): void {
  fileJobs.start(`Writing ${name}`, async (run) => {
    const result = await run(words, files);
    const isKept = result.status === 0 || FINISHED_DESPITE_ERRORS.test(result.messages);
    if (isKept) download(result.output, name);
    const saved = `Saved ${name}, ${sizeText(result.output.size)}.`;
    fill(
      place,
      messagesOf(result),
      box(isKept ? "note" : "fault", isKept ? saved : "Nothing was saved."),
    );
  });
}
