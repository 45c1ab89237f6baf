// The dialog that starts a game at some level, or goes back to a saved one.

import { call, isAbort, Latest } from "./api.js";
import { button, counted, find, make, sentence } from "./dom.js";
import { open, play } from "./play.js";
import { savedGames } from "./store.js";

const dialog = find("new-game-dialog", HTMLDialogElement);
const status = find("new-game-status", HTMLElement);
const attempts = new Latest();
const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} level @param {AbortSignal} [signal] */
export async function startGame(level, signal) {
  const { puzzle } = await call("generate", { level }, signal);
  await open({ puzzle }, signal);
}

export function offerNewGame() {
  const earlier = savedGames().filter(({ key }) => key !== play?.key);
  const buttons = earlier.map((game) =>
    button(
      () => attempt((signal) => open(game, signal)),
      make("b", {}, DATES.format(game.savedAt)),
      " ",
      make("span", {}, game.written ? `${counted(game.written, "cell")} written in` : "Not begun"),
    ),
  );
  find("earlier-games", HTMLElement).replaceChildren(...buttons);
  find("earlier", HTMLElement).hidden = earlier.length === 0;
  status.textContent = "";
  dialog.showModal();
}

/** @param {(signal: AbortSignal) => Promise<void>} opening */
function attempt(opening) {
  status.textContent = "One moment…";
  opening(attempts.next()).catch((error) => {
    if (!isAbort(error)) status.textContent = sentence(error);
  });
}

dialog.addEventListener("close", () => attempts.next());
for (const level of find("levels", HTMLElement).querySelectorAll("button")) {
  level.addEventListener("click", () => attempt((signal) => startGame(level.value, signal)));
}
