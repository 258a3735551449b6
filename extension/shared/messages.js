/** Typed calls to the background script, which alone talks to the service. */

/** @typedef {typeof import("../background/main.js").handlers} Handlers */

/** A failure worded for the reader. `kind` tells the pages which remedy to offer. */
export class Problem extends Error {
  /** @param {string} message @param {"down" | "slow" | "token" | "barred" | "other"} kind */
  constructor(message, kind = "other") {
    super(message);
    this.kind = kind;
  }
}

/** @param {unknown} error */
export const asProblem = (error) =>
  error instanceof Problem ? error : new Problem(/** @type {Error} */ (error).message);

/**
 * @template {keyof Handlers} Name
 * @param {Name} name
 * @param {Parameters<Handlers[Name]>[0]} [request]
 * @returns {Promise<Awaited<ReturnType<Handlers[Name]>>>}
 */
export async function ask(name, request) {
  const { result, problem } = await chrome.runtime.sendMessage({ name, request });
  if (problem) throw new Problem(problem.message, problem.kind);
  return result;
}
