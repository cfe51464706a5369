// Shows the view that the address names.

import { readAddress } from "./address.js";
import { byId, fill } from "./dom.js";
import { openEquity } from "./equity.js";
import "./files.js";
import { openShowdown } from "./showdown.js";

const VIEWS = ["equity", "showdown", "files"];

function showView(): void {
  const { view, question } = readAddress();
  const shown = VIEWS.includes(view) ? view : "equity";
  for (const name of VIEWS) {
    byId(name).hidden = name !== shown;
    byId(`${name}-tab`).ariaCurrent = name === shown ? "page" : "false";
  }
  byId("share").hidden = shown === "files" || !isSecureContext;
  if (shown === "equity") openEquity(question);
  if (shown === "showdown") openShowdown(question);
}

byId("share").onclick = async () => {
  await navigator.clipboard.writeText(location.href);
  fill(byId("share"), "Copied");
  setTimeout(() => fill(byId("share"), "Copy link"), 1500);
};
addEventListener("hashchange", showView);
byId("loading").remove();
showView();
