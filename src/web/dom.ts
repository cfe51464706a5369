// Building the page. Children are nodes or plain text, so nothing is ever read as markup.

export type Child = Node | string | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

/** Replaces the children, leaving out each that is false. */
export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => child !== false));
}

export function box(className: string, ...children: Child[]): HTMLElement {
  return element("div", { className }, ...children);
}

export function button(className: string, label: Child, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, label);
}

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** A table that scrolls sideways, also by keyboard, where it is too wide. */
export function table(header: readonly Child[], rows: readonly (readonly Child[])[]): HTMLElement {
  const line = (tag: "th" | "td", cells: readonly Child[]) =>
    element("tr", {}, ...cells.map((cell) => cell !== false && element(tag, {}, cell)));
  const head = element("thead", {}, line("th", header));
  const body = element("tbody", {}, ...rows.map((row) => line("td", row)));
  return element("div", { className: "scroll", tabIndex: 0 }, element("table", {}, head, body));
}

export function bar(fraction: number, className = "", label = ""): HTMLElement {
  const made = box(`bar ${className}`, label);
  made.style.setProperty("--fill", String(fraction));
  return made;
}

export function percent(fraction: number, decimals = 1): string {
  return `${(100 * fraction).toFixed(decimals)}%`;
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** Makes a grid of buttons one stop for Tab, within which the arrow keys move. */
export function moveByArrows(grid: HTMLElement, columns: number): void {
  const cells = [...grid.querySelectorAll("button")];
  const steps: Record<string, number> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -columns,
    ArrowDown: columns,
  };
  for (const [at, cell] of cells.entries()) {
    cell.tabIndex = at === 0 ? 0 : -1;
    cell.onfocus = () => {
      for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
    };
    cell.onkeydown = (event) => {
      const step = steps[event.key];
      if (step === undefined) return;
      event.preventDefault();
      cells[at + step]?.focus();
    };
  }
}
