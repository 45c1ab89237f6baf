// Says whether a puzzle has one solution, and how hard it is.

import { call, Unprocessable } from "./api.js";
import { capital, make } from "./dom.js";

export const STATUSES = {
  unique: "One solution",
  multiple: "More than one solution",
  none: "No solution",
  unknown: "Too hard to solve in the time allowed",
};

/**
 * Writes the verdict in `element`: the status at once, and the rating when it comes.
 * @param {HTMLElement} element
 * @param {string} puzzle
 * @param {AbortSignal} signal
 */
export async function judge(element, puzzle, signal) {
  const { status } = await call("solve", { puzzle }, signal);
  const solutions = make("span", { class: status }, STATUSES[status]);
  element.replaceChildren(solutions);
  if (status !== "unique") return status;
  try {
    const { level, rating, technique } = await call("rate", { puzzle }, signal);
    const grade = technique && `Rated ${rating?.toFixed(1)}, ${technique}`;
    if (level) element.prepend(make("b", {}, capital(level)), " ");
    if (grade || !level) element.append(" ", make("span", {}, grade ?? "No time to rate it"));
  } catch (error) {
    if (!(error instanceof Unprocessable)) throw error;
    element.append(" ", make("span", {}, "Only classic 9×9 puzzles are rated"));
  }
  return status;
}
