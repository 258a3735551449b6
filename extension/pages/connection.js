/** The service's address and token. */

import { isWebAddress, sitePattern } from "../shared/address.js";
import { byId, fill, inputById } from "../shared/dom.js";
import { asProblem } from "../shared/messages.js";
import { changeSettings } from "../shared/settings.js";
import { checkService } from "./controls.js";

/** @param {string} typed */
function serviceAddress(typed) {
  const url = URL.parse(typed.includes("://") ? typed : `http://${typed}`);
  if (!url || !isWebAddress(url.href) || /\s/.test(typed) || url.username || url.search) {
    throw new Error("Not saved: the address should look like http://127.0.0.1:8417.");
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}

async function saveConnection() {
  const service = serviceAddress(inputById("service").value.trim());
  const token = inputById("token").value.trim();
  if (/[^!-~]/.test(token)) throw new Error("Not saved: a token has no spaces or accents.");
  if (!(await chrome.permissions.request({ origins: [sitePattern(service)] }))) {
    throw new Error(`Not saved: the browser was not allowed to reach ${service}.`);
  }
  await changeSettings(() => ({ service, token }));
  inputById("service").value = service;
}

/** @param {import("../shared/settings.js").Settings} settings */
export function bindConnection({ service, token }) {
  const status = byId("connection-status");
  inputById("service").value = service;
  inputById("token").value = token;
  byId("connection").addEventListener("submit", (event) => {
    event.preventDefault();
    fill(status, "Checking…");
    saveConnection().then(checkService, (error) => fill(status, asProblem(error).message));
  });
  checkService();
}
