// Keeps a view's inputs in the URL, as in #equity?board=Ks7h2h&player=AhQh&player=TT%2B. They are
// in the fragment, which a browser does not send to the server.

export function readAddress(): { view: string; question: URLSearchParams } {
  const [view = "", ...query] = location.hash.slice(1).split("?");
  return { view, question: new URLSearchParams(query.join("?")) };
}

let pendingWrite = 0;

/** The view's tab keeps the inputs too, so that coming back restores them. */
export function writeAddress(view: string, question: [name: string, value: string][]): void {
  const query = new URLSearchParams(question).toString().replaceAll("%2C", ",");
  const tab = document.getElementById(`${view}-tab`) as HTMLAnchorElement;
  tab.hash = `${view}?${query}`;
  // Browsers rate-limit replaceState, and painting a range would exceed the limit.
  clearTimeout(pendingWrite);
  pendingWrite = setTimeout(() => {
    if (tab.ariaCurrent === "page") history.replaceState(null, "", tab.hash);
  }, 100);
}
