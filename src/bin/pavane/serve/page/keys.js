// Play by keyboard.

import { offerChoices } from "./choices.js";
import { giveHint } from "./hint.js";
import { report } from "./panel.js";
import { isPencilling, togglePencil } from "./play.js";

/** @import { Play } from "./play.js" */

/** How long a 1 waits to become a number such as 12, in milliseconds. */
const SECOND_DIGIT_WAIT = 700;

/** @type {{ tens: number, timer: number, write: (digit: number) => void } | undefined} */
let waiting;

/** @param {KeyboardEvent} event @param {Play} play */
export function press(event, play) {
  const action = actionOf(event, play);
  if (!action) return;
  event.preventDefault();
  action();
}

/** @param {KeyboardEvent} event @param {Play} play */
function actionOf(event, play) {
  const key = event.key.toLowerCase();
  if (event.altKey || key === "shift") return undefined;
  const hasControl = event.ctrlKey || event.metaKey;
  // On some layouts a digit needs Shift, and then Shift does not mean a pencil mark.
  const isDigit = /^\d$/.test(key);
  const digit = isDigit ? key : /^Digit(\d)$/.exec(event.code)?.[1];
  if (digit && !hasControl) {
    return () => type(Number(digit), isPencilling() !== (event.shiftKey && !isDigit), play);
  }
  stopWaiting();
  if (hasControl) {
    if (key === "y" || (key === "z" && event.shiftKey)) return () => play.redo();
    return key === "z" ? () => play.undo() : undefined;
  }
  if (key === "enter" || key === " ") {
    const isOnCell = event.target === play.board.cells[play.selected];
    return isOnCell ? () => offerChoices(play).catch(report("No list of values")) : undefined;
  }
  const { size } = play.game.sheet;
  return {
    arrowup: () => step(play, -1, 0),
    arrowdown: () => step(play, 1, 0),
    arrowleft: () => step(play, 0, -1),
    arrowright: () => step(play, 0, 1),
    home: () => step(play, 0, -size),
    end: () => step(play, 0, size),
    backspace: () => play.erase(),
    delete: () => play.erase(),
    escape: () => play.clearAside(),
    p: togglePencil,
    h: () => giveHint(play),
  }[key];
}

/** @param {Play} play @param {number} down @param {number} right */
function step(play, down, right) {
  const { size } = play.game.sheet;
  const within = (/** @type {number} */ line) => Math.min(Math.max(line, 0), size - 1);
  const [row, column] = [Math.floor(play.selected / size), play.selected % size];
  play.select(within(row + down) * size + within(column + right));
}

/** @param {number} digit @param {boolean} asMark @param {Play} play */
function type(digit, asMark, play) {
  const [{ size }, index] = [play.game.sheet, play.selected];
  const write = (/** @type {number} */ number) => play.write(number, asMark, index);
  if (waiting && waiting.tens * 10 + digit <= size) {
    stopWaiting(waiting.tens * 10 + digit);
    return;
  }
  stopWaiting();
  if (digit === 0) {
    play.erase();
  } else if (digit * 10 <= size) {
    waiting = { tens: digit, write, timer: window.setTimeout(stopWaiting, SECOND_DIGIT_WAIT) };
  } else if (digit <= size) {
    write(digit);
  }
}

/** Writes the digit that is waiting, or the `number` that it has become. @param {number} [number] */
export function stopWaiting(number) {
  if (!waiting) return;
  clearTimeout(waiting.timer);
  waiting.write(number ?? waiting.tens);
  waiting = undefined;
}
