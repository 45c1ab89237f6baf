// Keeps games in the browser, one to a key, so that no tab or link overwrites another's game.
// Every later release must open what this one saves: a new format needs a new version.

/**
 * @import { Game, Progress } from "./game.js"
 * @typedef {{ version: 1, savedAt: number, puzzle: string, progress: Progress }} Saved
 */

const PREFIX = "pavane.game.";
const MOST_GAMES = 20;

export const newKey = () => PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Returns whether the browser allowed it. @param {string} key @param {Game} game */
export function save(key, { sheet, progress }) {
  /** @type {Saved} */
  const saved = { version: 1, savedAt: Date.now(), puzzle: sheet.puzzle, progress };
  try {
    if (localStorage.getItem(key) === null) makeRoom();
    localStorage.setItem(key, JSON.stringify(saved));
    return true;
  } catch {
    return false;
  }
}

/** The saved games, latest first. What this release cannot read, it leaves alone. */
export function savedGames() {
  const games = keys().flatMap((key) => load(key) ?? []);
  return games.sort((one, other) => other.savedAt - one.savedAt);
}

/** @param {string} key */
export function load(key) {
  try {
    /** @type {Saved} */
    const { version, savedAt, puzzle, progress } = JSON.parse(localStorage.getItem(key) ?? "");
    if (version !== 1) return undefined;
    const written = progress.squares.filter(({ digit, marks }) => digit || marks.length).length;
    return { key, savedAt, puzzle, progress, written };
  } catch {
    return undefined;
  }
}

function keys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/** Games that were never begun go first, and then the oldest. */
function makeRoom() {
  const games = savedGames().sort((one, other) => Number(!one.written) - Number(!other.written));
  for (const { key } of games.slice(MOST_GAMES - 1)) localStorage.removeItem(key);
}
