// The game on the page: makes each move, saves it, and has it checked.

import { call, isAbort, Latest } from "./api.js";
import { Board, faults } from "./board.js";
import { button, counted, find, paragraphs, sentence } from "./dom.js";
import { BLANK, Game } from "./game.js";
import { upTo } from "./grid.js";
import { closePanel, report } from "./panel.js";
import { newKey, save } from "./store.js";
import { judge } from "./verdict.js";

/**
 * @import { Overlay } from "./board.js"
 * @import { Move, Progress } from "./game.js"
 */

/** A game of this puzzle is how a player types in a puzzle of their own. */
export const EMPTY_GRID = ".".repeat(81);

const status = find("status", HTMLElement);
const verdict = find("verdict", HTMLElement);
const pencil = find("pencil", HTMLButtonElement);
const [checks, verdicts, asides] = [new Latest(), new Latest(), new Latest()];

/** @type {Play | undefined} */
export let play;

/**
 * Puts a game on the page. The one before stays saved under its own key.
 * @param {{ puzzle: string, progress?: Progress, key?: string }} game
 * @param {AbortSignal} [signal]
 */
export async function open({ puzzle, progress, key = newKey() }, signal) {
  play = new Play(new Game(await call("read", { text: puzzle }, signal), progress), key);
  // The key stays with this tab through a reload, and a link's fragment has done its job.
  history.replaceState(key, "", location.pathname);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  play.focus();
}

export const isPencilling = () => pencil.getAttribute("aria-pressed") === "true";

export function togglePencil() {
  pencil.setAttribute("aria-pressed", `${!isPencilling()}`);
}

export class Play {
  /** @type {Overlay} */
  #faults = {};
  /** What a hint or the answer draws, in place of the faults. @type {Overlay | undefined} */
  #aside;
  #isSaved = true;

  /** @param {Game} game @param {string} key */
  constructor(game, key) {
    this.game = game;
    this.key = key;
    this.board = new Board(find("board", HTMLElement), game.sheet);
    this.selected = Math.max(game.sheet.givens.indexOf(0), 0);
    this.isTyping = game.sheet.puzzle === EMPTY_GRID;
    const keys = upTo(game.sheet.size).map((digit) => button(() => this.write(digit), `${digit}`));
    find("keypad", HTMLElement).replaceChildren(...keys);
    find("play-typed", HTMLElement).hidden = !this.isTyping;
    verdict.replaceChildren();
    if (!this.isTyping) this.#judge();
    this.#keep();
    this.#refresh();
  }

  /** The puzzle to solve, print or judge. */
  get puzzle() {
    return this.isTyping ? this.game.position.entries.join("") : this.game.sheet.puzzle;
  }

  /** @param {number} index */
  select(index) {
    this.selected = index;
    this.#draw();
    this.board.cells[index]?.focus();
  }

  focus() {
    this.board.cells[this.selected]?.focus({ preventScroll: true });
  }

  /** Enters `digit` in a cell, or toggles its pencil mark. @param {number} digit */
  write(digit, asMark = isPencilling(), index = this.selected) {
    const { digit: before, marks } = this.game.at(index);
    const others = marks.filter((mark) => mark !== digit);
    const toggled = !before && marks.includes(digit) ? others : [...others, digit];
    const square = asMark ? { digit: 0, marks: toggled.sort((a, b) => a - b) } : { digit, marks };
    this.make([[index, square]]);
  }

  /** Erases the selected cell's digit, or else its pencil marks. */
  erase() {
    const { digit, marks } = this.game.at(this.selected);
    this.make([[this.selected, digit ? { digit: 0, marks } : BLANK]]);
  }

  /** @param {Move} move */
  make(move) {
    this.#moved(this.game.make(move));
  }

  undo() {
    this.#moved(this.game.undo(), true);
  }

  redo() {
    this.#moved(this.game.redo(), true);
  }

  /** Takes over what another tab has done in this game. @param {Progress} progress */
  follow(progress) {
    this.game = new Game(this.game.sheet, progress);
    this.#refresh();
  }

  /** Ends any hint or answer, and returns the signal that ends the next. */
  clearAside() {
    closePanel();
    this.showAside(undefined);
    return asides.next();
  }

  /** @param {Overlay | undefined} overlay */
  showAside(overlay) {
    this.#aside = overlay;
    this.#draw();
  }

  /** @param {Move | undefined} move */
  #moved(move, goThere = false) {
    if (!move) return;
    if (goThere) this.selected = move[0]?.[0] ?? this.selected;
    this.#keep();
    this.#refresh();
    if (this.board.element.contains(document.activeElement)) this.focus();
  }

  #keep() {
    this.#isSaved = save(this.key, this.game);
  }

  #refresh() {
    const { undos, redos } = this.game.progress;
    find("undo", HTMLElement).setAttribute("aria-disabled", `${undos.length === 0}`);
    find("redo", HTMLElement).setAttribute("aria-disabled", `${redos.length === 0}`);
    this.clearAside();
    if (this.isTyping) this.#judge();
    this.#check().catch((error) => {
      if (!isAbort(error)) this.#say("invalid", ["The grid was not checked.", sentence(error)], {});
    });
  }

  #judge() {
    judge(verdict, this.puzzle, verdicts.next()).catch(report("The puzzle was not rated"));
  }

  async #check() {
    const check = await call("check", this.game.position, checks.next());
    const allIsWell = this.isTyping
      ? "Type in the puzzle’s digits, and then choose “Play this puzzle”."
      : `No clashes, and ${counted(this.game.blanks, "cell")} to go.`;
    const sentences = check.status === "incomplete" ? [allIsWell] : check.sentences;
    this.#say(check.status, sentences, faults(check));
  }

  /** @param {string} standing @param {string[]} sentences @param {Overlay} overlay */
  #say(standing, sentences, overlay) {
    const all = this.#isSaved ? sentences : [...sentences, "This browser will not save the game."];
    // A screen reader would read the same words out again.
    if (status.textContent !== all.join("")) status.replaceChildren(...paragraphs(all));
    find("game", HTMLElement).dataset.standing = standing;
    this.#faults = overlay;
    this.#draw();
  }

  #draw() {
    this.board.draw(this.game.progress.squares, this.#aside ?? this.#faults, this.selected);
  }
}
