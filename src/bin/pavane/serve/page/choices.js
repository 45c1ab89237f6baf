// The drop-down list of a cell's possible values.

import { call, Latest } from "./api.js";
import { make } from "./dom.js";
import { nameOf } from "./grid.js";

/** @import { Play } from "./play.js" */

const requests = new Latest();

export const isListOpen = () => document.querySelector(".choices") !== null;

/** Drops the list down from the selected cell. @param {Play} play */
export async function offerChoices(play) {
  const { game, selected } = play;
  const { size, givens } = game.sheet;
  if (givens[selected]) return;
  // A cell's own entry does not limit what else it could hold.
  const { puzzle, entries } = game.position;
  const position = { puzzle, entries: entries.with(selected, 0) };
  const digits = (await call("candidates", position, requests.next())).candidates[selected] ?? [];
  if (document.activeElement !== play.board.cells[selected]) return;

  const { digit: entry, marks } = game.at(selected);
  const option = (/** @type {string} */ label, /** @type {() => void} */ action, isSet = false) => {
    const item = make(
      "div",
      { role: "option", tabindex: "-1", "aria-selected": `${isSet}` },
      label,
    );
    item.addEventListener("click", () => {
      play.focus();
      action();
    });
    return item;
  };
  const values = digits.map((digit) =>
    option(`${digit}`, () => play.write(digit), digit === entry),
  );
  const pencilAll = () => play.make([[selected, { digit: 0, marks: digits }]]);
  const commands = [
    digits.length ? option("Pencil all", pencilAll) : option("None fits", () => play.focus()),
    ...(entry || marks.length ? [option("Erase", () => play.erase())] : []),
  ];
  for (const command of commands) command.className = "command";

  const label = `Possible values for ${nameOf(selected, size)}`;
  const options = [...values, ...commands];
  const list = make("div", { class: "choices", role: "listbox", "aria-label": label }, ...options);
  const [row, column] = [Math.floor(selected / size), selected % size];
  // Dragging its scroll bar must not move the focus out of it.
  list.tabIndex = -1;
  list.style.setProperty("--row", `${row}`);
  list.style.setProperty("--column", `${column}`);
  list.classList.toggle("upward", row > size / 2);
  list.classList.toggle("leftward", column > size / 2);
  list.addEventListener("keydown", (event) => steer(event, options, play));
  list.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && list.contains(relatedTarget))) list.remove();
  });
  play.board.element.after(list);
  (values[digits.indexOf(entry)] ?? options[0])?.focus();
}

/** @param {KeyboardEvent} event @param {HTMLElement[]} options @param {Play} play */
function steer(event, options, play) {
  const at = options.findIndex((option) => option.matches(":focus"));
  const next = { ArrowDown: (at + 1) % options.length, ArrowUp: at - 1, Home: 0, End: -1 }[
    event.key
  ];
  if (next !== undefined) {
    options.at(next)?.focus();
  } else if (event.key === "Enter" || event.key === " ") {
    options[at]?.click();
  } else if (event.key !== "Shift") {
    // Any other key closes the list, and then does what it would have done in the cell.
    play.focus();
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}
