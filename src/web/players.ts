// The list of players that the Equity and Showdown views share.

import type { CardField } from "./card_field.js";
import { box, button, element, fill } from "./dom.js";

export const MOST_PLAYERS = 10;

export interface Player {
  field: CardField;
  /** What the view shows beside the field, and below it. */
  beside: HTMLElement;
  below: HTMLElement;
}

/** Seats count from 0, and each has a colour. */
export function seatBadge(seat: number): HTMLElement {
  const className = `badge seat-${seat}`;
  return element("span", { className, title: `Player ${seat + 1}` }, `${seat + 1}`);
}

export class PlayerList<Kind extends Player> {
  all: Kind[] = [];
  rows: HTMLElement[] = [];

  constructor(
    private readonly list: HTMLElement,
    private readonly addButton: HTMLButtonElement,
    private readonly create: () => Kind,
    private readonly onChange: () => void,
  ) {
    addButton.onclick = () => {
      this.change([...this.all, create()]);
      this.all.at(-1)?.field.input.focus();
    };
  }

  get fields(): CardField[] {
    return this.all.map((player) => player.field);
  }

  reset(texts: string[]): void {
    this.all = Array.from(
      { length: Math.min(Math.max(texts.length, 2), MOST_PLAYERS) },
      this.create,
    );
    for (const [seat, field] of this.fields.entries()) field.text = texts[seat] ?? "";
    this.draw();
  }

  private change(players: Kind[]): void {
    this.all = players;
    this.draw();
    this.onChange();
  }

  private draw(): void {
    this.rows = this.all.map((player, seat) => {
      const { field, beside, below } = player;
      const remove = button("remove", "×", () => {
        this.change(this.all.filter((other) => other !== player));
        this.addButton.focus();
      });
      remove.ariaLabel = remove.title = `Remove player ${seat + 1}`;
      remove.disabled = this.all.length <= 2;
      field.rename(`Player ${seat + 1}`);
      const parts = [seatBadge(seat), field.slots, field.input, beside, remove, below];
      return box(`player seat-${seat}`, ...parts);
    });
    fill(this.list, ...this.rows);
    this.addButton.disabled = this.all.length === MOST_PLAYERS;
  }
}
