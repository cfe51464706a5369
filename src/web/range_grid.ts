// The 13 × 13 grid of starting hands, painted by pointer or by keyboard.

import { element, fill, moveByArrows, percent } from "./dom.js";
import { type Cells, combosOf, handAt, rangeText, shareOf } from "./range_text.js";

export class RangeGrid {
  private cells: Cells = new Map();
  private faces: number[] = [];
  private readonly keys = new Map<string, HTMLElement>();

  constructor(
    private readonly grid: HTMLElement,
    private readonly summary: HTMLElement,
    private readonly brushWeight: () => number,
    private readonly onPaint: (text: string) => void,
  ) {
    let stroke: number | undefined;
    // A touch's events all go to the cell where it started, so find the cell by coordinates.
    const handUnder = ({ clientX, clientY }: MouseEvent) =>
      (document.elementFromPoint(clientX, clientY) as HTMLElement | null)?.dataset.hand;
    grid.onpointerdown = (event) => {
      const hand = handUnder(event);
      stroke = hand === undefined || event.button !== 0 ? undefined : this.toggle(hand);
    };
    grid.onpointermove = (event) => {
      const hand = handUnder(event);
      if (event.buttons !== 1) stroke = undefined;
      if (stroke !== undefined && hand !== undefined) this.paint(hand, stroke);
    };
    grid.onclick = (event) => {
      const { hand } = (event.target as HTMLElement).dataset;
      const isByKeyboard = event.detail === 0;
      if (isByKeyboard && hand !== undefined) this.toggle(hand);
    };
  }

  show(cells: Cells, faces: number[]): void {
    if (faces.length !== this.faces.length) this.layOut(faces);
    this.cells = cells;
    let [held, all] = [0, 0];
    for (const [hand, key] of this.keys) {
      const share = shareOf(cells, hand);
      key.style.setProperty("--fill", String(share));
      key.ariaPressed = share > 0 && share < 1 ? "mixed" : String(share === 1);
      held += share * combosOf(hand);
      all += combosOf(hand);
    }
    const size = `${Number(held.toFixed(1))} of ${all} combos · ${percent(held / all)}`;
    fill(this.summary, held > 0 ? size : "Drag over the hands to paint a range");
  }

  private layOut(faces: number[]): void {
    this.faces = faces;
    this.keys.clear();
    for (const hand of faces.flatMap((row) => faces.map((column) => handAt(row, column)))) {
      const key = element("button", { className: hand.length === 2 ? "pair" : "" }, hand);
      key.dataset.hand = hand;
      this.keys.set(hand, key);
    }
    this.grid.style.setProperty("--columns", String(faces.length));
    fill(this.grid, ...this.keys.values());
    moveByArrows(this.grid, faces.length);
  }

  /** Returns the weight that it painted, which the rest of the drag uses too. */
  private toggle(hand: string): number {
    const weight = this.cells.get(hand) === this.brushWeight() ? 0 : this.brushWeight();
    this.paint(hand, weight);
    return weight;
  }

  private paint(hand: string, weight: number): void {
    if ((this.cells.get(hand) ?? 0) === weight) return;
    if (weight === 0) this.cells.delete(hand);
    else this.cells.set(hand, weight);
    this.show(this.cells, this.faces);
    this.onPaint(rangeText(this.cells, this.faces));
  }
}
