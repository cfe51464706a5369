// A view's work: one job at a time, in a worker, with its progress and a button to cancel it.

import { readFailure, readNotes, readRecords } from "../js/messages.js";
import { module } from "../js/module.js";
import { box, button, element } from "./dom.js";
import type { Reply, Request, Result } from "./worker.js";

export type Run = (words: string[], files?: File[], mostBytes?: number) => Promise<Result>;
type Job = (run: Run) => Promise<void>;

/** Debounces typing and painting. */
const PAUSE_MILLISECONDS = 40;

export class Jobs {
  private worker: Worker | undefined;
  private current = new AbortController();
  private repeat = () => {};
  private readonly label = element("span");
  private readonly progress = element("progress", { ariaLabel: "Progress" });

  /** The view's data-state is "working", "cancelled" or "done"; the style sheet does the rest. */
  constructor(
    private readonly view: HTMLElement,
    private readonly showFailure: (failure: Error) => void,
  ) {
    const cancel = button("", "Cancel", () => this.stop("cancelled"));
    const resume = button("", "Start again", () => this.repeat());
    view.append(
      box("toast working", this.label, this.progress, cancel),
      box("toast cancelled", "Cancelled", resume),
    );
  }

  stop(state: "working" | "cancelled" | "done"): void {
    this.current.abort();
    this.view.dataset.state = state;
  }

  /** Replaces any job that is still running. */
  async start(label: string, job: Job): Promise<void> {
    this.stop("working");
    this.current = new AbortController();
    const { signal } = this.current;
    this.repeat = () => this.start(label, job);
    this.label.textContent = label;
    try {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
      await job((words, files = [], mostBytes = Infinity) =>
        this.send({ module, words, files, mostBytes }, signal),
      );
    } catch (failure) {
      if (!signal.aborted) this.showFailure(failure as Error);
    }
    if (!signal.aborted) this.view.dataset.state = "done";
  }

  /** The program cannot be interrupted, so cancelling ends its worker. */
  private send(request: Request, signal: AbortSignal): Promise<Result> {
    signal.throwIfAborted();
    this.progress.removeAttribute("value");
    this.worker ??= new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    const worker = this.worker;
    return new Promise((resolve, reject) => {
      const end = (reason: string) => {
        signal.onabort = null;
        worker.terminate();
        this.worker = undefined;
        reject(new Error(reason));
      };
      signal.onabort = () => end("cancelled");
      worker.onerror = () => end("A script failed to load, or the browser ran out of memory.");
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) {
          this.progress.value = data.progress;
        } else {
          signal.onabort = null;
          resolve(data);
        }
      };
      worker.postMessage(request);
    });
  }
}

/** Runs a command on cards and ranges, and reads its JSON. Throws if it fails. */
export async function ask<Record>(
  run: Run,
  words: string[],
): Promise<{ records: Record[]; notes: string[] }> {
  const [command = "", ...rest] = words;
  const { status, text, messages } = await run([command, "--format=jsonl", ...rest]);
  if (status !== 0) throw readFailure(messages);
  // Amounts stay text, as a number would lose digits and final zeros.
  const exact = text.replace(/"(chips|rake|returned|payout|expected)":([\d.]+)/g, '"$1":"$2"');
  return { records: readRecords(exact), notes: readNotes(messages) };
}
