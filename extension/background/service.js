/** The only place that makes a request, and only ever to the chosen service. */

import { sitePattern } from "../shared/address.js";
import { Problem } from "../shared/messages.js";
import { isGranted, loadSettings } from "../shared/settings.js";

// Under the 30 seconds after which Chrome puts a waiting worker to sleep.
const PATIENCE_MS = 15_000;

/**
 * @param {string} path
 * @param {object} [body] Makes it a POST.
 * @returns {Promise<any>}
 */
export async function callService(path, body) {
  const { service, token } = await loadSettings();
  if (!(await isGranted([sitePattern(service)]))) {
    throw new Problem(`The browser does not allow the extension to reach ${service}.`, "barred");
  }
  let response, text;
  try {
    response = await fetch(service + path, {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body, wellFormed),
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      cache: "no-store",
      credentials: "omit",
      redirect: "error",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    text = await response.text();
  } catch (error) {
    throw /** @type {Error} */ (error).name === "TimeoutError"
      ? new Problem(`The service at ${service} is taking too long to answer.`, "slow")
      : new Problem(`The service is not running at ${service}.`, "down");
  }
  if (response.status === 401) {
    throw new Problem(
      token ? "The service refused the token." : "The service needs a token.",
      "token",
    );
  }
  const reply = parsed(text);
  if (reply && response.ok) return reply;
  throw new Problem(reply?.error ?? `What answers at ${service} is not a newsgauge service.`);
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Pages hold halves of emoji, which are not valid text. @param {string} _ @param {unknown} value */
const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);
