// A field for cards: a text input, the cards that it spells, and a picker that writes to it.

import { formatCards, type Game, HandrankError } from "../js/index.js";
import { cardFace, cardsIn, deckGrid, deckOf, facesOf } from "./cards.js";
import { box, button, byId, element, fill, moveByArrows } from "./dom.js";

interface FieldSettings {
  label: string;
  placeholder: string;
  game(): Game;
  /** The most cards that the field takes, and the fewest card slots that it shows. */
  size(): { most: number; places: number };
  /** The fields whose cards are out of the deck; this one may be among them. */
  others(): CardField[];
  onChange(): void;
}

export class CardField {
  readonly input: HTMLInputElement;
  readonly slots = button("slots", "", () => this.pick());

  constructor(private readonly settings: FieldSettings) {
    const { label, placeholder } = settings;
    this.input = element("input", { placeholder, spellcheck: false, autocomplete: "off" });
    this.input.autocapitalize = "off";
    this.input.oninput = settings.onChange;
    // An input would drop the line breaks of a pasted range, and so join its terms.
    this.input.onpaste = (event) => {
      const text = event.clipboardData?.getData("text").trim() ?? "";
      if (!/[\r\n]/.test(text)) return;
      event.preventDefault();
      const { selectionStart, selectionEnd } = this.input;
      this.input.setRangeText(onOneLine(text), selectionStart ?? 0, selectionEnd ?? 0, "end");
      settings.onChange();
    };
    this.rename(label);
  }

  rename(label: string): void {
    this.input.ariaLabel = label;
    this.slots.ariaLabel = this.slots.title = `${label}: pick cards`;
  }

  get text(): string {
    return this.input.value;
  }

  set text(text: string) {
    this.input.value = onOneLine(text);
  }

  get cards(): number[] {
    const cards = cardsIn(this.text, this.settings.game());
    return cards.length <= this.settings.size().most ? cards : [];
  }

  /** Shows the cards of the text, or card backs for text such as a range. */
  draw(): void {
    const { cards } = this;
    const blank = cards.length === 0 && this.text.trim() !== "" ? "card back" : "card empty";
    const length = Math.max(0, this.settings.size().places - cards.length);
    const blanks = Array.from({ length }, () => element("span", { className: blank }));
    fill(this.slots, ...cards.map((card) => cardFace(card)), ...blanks);
    this.input.setAttribute("aria-invalid", "false");
  }

  private pick(): void {
    const dialog = byId<HTMLDialogElement>("picker");
    const game = this.settings.game();
    const { most } = this.settings.size();
    const others = this.settings.others().filter((field) => field !== this);
    const taken = others.flatMap((field) => field.cards);

    const choose = (cards: number[]) => {
      this.text = formatCards(cards, { game });
      this.settings.onChange();
      mark();
      if (cards.length === most) dialog.close();
    };
    const toggle = (card: number) => {
      const { cards } = this;
      if (cards.includes(card)) choose(cards.filter((other) => other !== card));
      else if (!taken.includes(card)) choose(cards.length < most ? [...cards, card] : [card]);
    };
    const keys = deckOf(game).map((card) => {
      const key = button("", cardFace(card), () => toggle(card));
      key.ariaDisabled = String(taken.includes(card));
      return { card, key };
    });
    const mark = () => {
      const { cards } = this;
      for (const { card, key } of keys) key.ariaPressed = String(cards.includes(card));
    };

    const buttons = keys.map(({ key }) => key);
    const deck = deckGrid(game, buttons);
    moveByArrows(deck, facesOf(game).length);
    fill(byId("picker-title"), this.input.ariaLabel ?? "");
    fill(byId("picker-deck"), deck);
    byId("picker-clear").onclick = () => choose([]);
    dialog.onclick = (event) => event.target === dialog && dialog.close();
    mark();
    dialog.showModal();
    keys[0]?.key.focus();
  }
}

function onOneLine(text: string): string {
  return text.replace(/,?[\r\n]+/g, ",");
}

/** Shows a failure in `place`, and marks the field that it names. */
export function showFault(
  place: HTMLElement,
  failure: Error,
  fields: Record<string, CardField | undefined>,
  players: CardField[],
): void {
  let text = failure.message;
  if (failure instanceof HandrankError) {
    const seat = /^players\[(\d+)\]/.exec(failure.input)?.[1];
    const input = (seat === undefined ? fields[failure.input] : players[Number(seat)])?.input;
    if (input !== undefined) {
      input.setAttribute("aria-invalid", "true");
      text = `${input.ariaLabel}, character ${failure.column}: ${failure.reason}`;
    }
  }
  fill(place, box("fault", text));
}
