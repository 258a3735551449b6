/** The open crisis alert, if the service has one. */

import { showBadge } from "./badge.js";
import { callService } from "./service.js";

/** @typedef {{ kind: string, terms: string[], end: string | null }} Alert */

const FRESH_MS = 5 * 60_000;

/** One calm line. @param {Alert} alert */
export function describeAlert({ kind, terms }) {
  const opening =
    kind === "crisis" ? "A major event is in the news" : "One story fills this outlet";
  return `${opening}: ${terms.slice(0, 4).join(", ")}`;
}

/** @returns {Promise<string | null>} */
export async function refreshAlerts() {
  /** @type {{ events: Alert[] }} */
  // With the service down there is no alert to tell of, and the next label says why.
  const { events } = await callService("/v1/alerts?open=true").catch(() => ({ events: [] }));
  const crisis = events.find(({ kind, end }) => kind === "crisis" && !end);
  const alert = crisis ? describeAlert(crisis) : null;
  await chrome.storage.session.set({ crisis: { alert, at: Date.now() } });
  await showBadge({ alert });
  return alert;
}

/** @returns {Promise<string | null>} */
export async function openCrisis() {
  /** @type {{ crisis?: { alert: string | null, at: number } }} */
  const { crisis } = await chrome.storage.session.get("crisis");
  return crisis && Date.now() - crisis.at < FRESH_MS ? crisis.alert : refreshAlerts();
}
