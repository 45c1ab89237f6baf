// Connects the page's controls, and opens the first game.

import { isListOpen, offerChoices } from "./choices.js";
import { find, onClick } from "./dom.js";
import { giveHint } from "./hint.js";
import { press, stopWaiting } from "./keys.js";
import { fromFragment } from "./link.js";
import { offerNewGame, startGame } from "./new-game.js";
import { report } from "./panel.js";
import { offerPaste } from "./paste.js";
import { open, play, togglePencil } from "./play.js";
import { downloadPdf, offerLink } from "./share.js";
import { showAnswer } from "./solve.js";
import { load, savedGames } from "./store.js";

onClick("new-game", offerNewGame);
onClick("paste", offerPaste);
onClick("share", () => play && offerLink(play));
onClick("print", () => play && downloadPdf(play).catch(report("Nothing was printed")));
onClick("pencil", togglePencil);
onClick("erase", () => play?.erase());
onClick("undo", () => play?.undo());
onClick("redo", () => play?.redo());
onClick("hint", () => play && giveHint(play));
onClick("solve", () => play && showAnswer(play).catch(report("No answer")));
onClick("play-typed", () => play && open({ puzzle: play.puzzle }).catch(report("No game")));
for (const close of document.querySelectorAll("[data-close]")) {
  close.addEventListener("click", () => close.closest("dialog")?.close());
}

const board = find("board", HTMLElement);
/** Pressing a cell closes the list, and the click that follows must not open it again. */
let listWasOpen = false;
board.addEventListener("pointerdown", () => {
  listWasOpen = isListOpen();
});
board.addEventListener("click", ({ target }) => {
  const index = play?.board.cells.indexOf(/** @type {HTMLDivElement} */ (target)) ?? -1;
  if (!play || index < 0) return;
  const isSecondClick = index === play.selected && !listWasOpen;
  play.select(index);
  if (isSecondClick) offerChoices(play).catch(report("No list of values"));
});
find("game", HTMLElement).addEventListener("keydown", (event) => play && press(event, play));
document.addEventListener("pointerdown", () => stopWaiting());

document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain");
  if (!text || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  offerPaste(text);
});

window.addEventListener("storage", ({ key }) => {
  const saved = key === play?.key && load(key);
  if (saved) play?.follow(saved.progress);
});
window.addEventListener("hashchange", () => location.hash && openLink());

/** Opens this tab's game, or else the latest, or else a new one. */
async function resume() {
  const saved = load(history.state) ?? savedGames()[0];
  if (!saved) return startGame("easy");
  await open(saved).catch(async (error) => {
    await startGame("easy");
    report("The saved game cannot be opened")(error);
  });
}

async function openLink() {
  try {
    await open(fromFragment(location.hash));
  } catch (error) {
    if (!play) await resume();
    report("The link cannot be opened")(error);
  }
}

(location.hash ? openLink() : resume()).catch(report("No game"));
