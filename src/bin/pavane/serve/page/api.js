// Calls the server, which alone knows the rules of Sudoku.

/**
 * @typedef {string} Cell A name such as `r1c2`.
 * @typedef {{ cell: Cell, digit: number }} Candidate
 * @typedef {{ unit: string, index: number }} UnitName
 * @typedef {{ from: Candidate, to: Candidate, strong: boolean }} Link
 * @typedef {"unique" | "multiple" | "none" | "unknown"} Status
 *
 * @typedef {object} Sheet
 * @property {string} puzzle
 * @property {number} size
 * @property {number[]} givens
 * @property {number[][] | null} marks
 * @property {(UnitName & { cells: Cell[] })[]} units
 * @property {{ sum: number, cells: Cell[] }[]} cages
 * @property {string[]} notes
 *
 * @typedef {object} Check
 * @property {"solved" | "incomplete" | "invalid"} status
 * @property {(UnitName & { cells: Cell[] })[]} conflicts
 * @property {{ index: number }[]} wrong_sums
 * @property {Cell[]} dead_cells
 * @property {Cell[]} [ruled_out]
 *
 * @typedef {({ kind: "clash" } & Check)
 *   | { kind: "contradiction", givens: Candidate[] }
 *   | { kind: "ambiguity", differing_cells: Cell[] }} Diagnosis
 *
 * @typedef {object} Step
 * @property {string} technique
 * @property {string} look
 * @property {string} reason
 * @property {string} action
 * @property {UnitName[]} units
 * @property {Cell[]} cells
 * @property {Candidate[]} pattern
 * @property {Link[]} links
 * @property {Candidate[]} eliminations
 * @property {number[][]} candidates
 *
 * @typedef {{ text: string, wrong: Candidate[], steps: Step[], placement: Candidate | null }} Hint
 * @typedef {{ rating: number | null, level: string | null, technique: string | null }} Rated
 *
 * @typedef {object} Answer
 * @property {Status} status
 * @property {string | null} solution
 * @property {number} time_ns
 * @property {number} guesses
 * @property {boolean} cut_off
 *
 * @typedef {{ puzzle: string, entries?: number[] }} Position
 *
 * @typedef {object} Calls Each call's request and reply.
 * @property {[{ text: string, boxes?: number[], diagonal?: boolean, windoku?: boolean }, Sheet]} read
 * @property {[{ level: string }, { puzzle: string }]} generate
 * @property {[Position, Check & { sentences: string[] }]} check
 * @property {[Position, { candidates: number[][] }]} candidates
 * @property {[Position, { diagnosis: Diagnosis | null, sentences: string[] }]} diagnose
 * @property {[Position, Rated]} rate
 * @property {[Position, Hint]} hint
 * @property {[{ puzzle: string, engine?: string }, Answer]} solve
 */

/** The server understood the request, and cannot do it for this puzzle. */
export class Unprocessable extends Error {}

/** @param {string} name @param {object} request @param {AbortSignal | null} signal */
export async function post(name, request, signal = null) {
  const headers = { "Content-Type": "application/json" };
  const options = { method: "POST", headers, body: JSON.stringify(request), signal };
  const response = await fetch(`api/${name}`, options).catch(() => {
    signal?.throwIfAborted();
    throw new Error("the server does not answer; check that “pavane serve” is still running");
  });
  if (response.ok) return response;
  const { error } = await response.json();
  throw response.status === 422 ? new Unprocessable(error) : new Error(error);
}

/**
 * Never returns once `signal` is aborted, so a late reply cannot be drawn over a newer one.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Calls[Name][1]>}
 */
export async function call(name, request, signal) {
  const reply = await (await post(name, request, signal)).json();
  signal?.throwIfAborted();
  return reply;
}

/** @param {unknown} error */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/** A kind of work of which only the latest matters. */
export class Latest {
  #controller = new AbortController();

  /** Aborts the work before, and returns the signal for the next. */
  next() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
