/** The settings page. Each control is named after the setting that it changes. */

import { byId, element, fill } from "../shared/dom.js";
import { asProblem } from "../shared/messages.js";
import { changeSettings, loadSettings, switchSite } from "../shared/settings.js";
import { onChange } from "../shared/storage.js";
import { SUBJECTS } from "../shared/verdict.js";
import { bindConnection } from "./connection.js";
import { bindAllSites } from "./controls.js";

/** @import { Settings } from "../shared/settings.js" */

const WISHES = { "": "By verdict", mute: "Mute", show: "Always show" };

/** @param {HTMLInputElement} control */
function valueOf({ type, value, checked }) {
  if (type === "checkbox") return checked;
  if (type === "textarea") return value.split(/[,\n]/).flatMap((word) => word.trim() || []);
  return type === "number" || type === "range" ? Number(value) : value;
}

/** @param {HTMLInputElement} control @param {unknown} value */
function bindControl(control, value) {
  if (control.type === "checkbox") control.checked = value === true;
  else if (control.type === "radio") control.checked = control.value === value;
  else control.value = Array.isArray(value) ? value.join(", ") : String(value);
  // On every keystroke, so that closing the tab loses nothing.
  control.addEventListener("input", () => {
    if (control.validity.valid) changeSettings(() => ({ [control.name]: valueOf(control) }));
  });
  control.addEventListener("change", () => control.reportValidity());
}

/** @param {string} subject @param {Settings} settings */
function subjectField(subject, settings) {
  const options = Object.entries(WISHES).map(([value, name]) => element("option", { value }, name));
  const select = element("select", { id: `subject-${subject}` }, ...options);
  select.value = settings.subjects[subject] ?? "";
  select.addEventListener("change", () =>
    changeSettings(({ subjects }) => {
      const wish = select.value;
      delete subjects[subject];
      return {
        subjects: wish === "mute" || wish === "show" ? { ...subjects, [subject]: wish } : subjects,
      };
    }),
  );
  return element(
    "div",
    { class: "field" },
    element("label", { for: select.id }, SUBJECTS[subject]),
    select,
  );
}

/** A site stays listed until the page is closed, so that it can be switched back. @param {string} pattern */
function siteSwitch(pattern) {
  const listed = /** @type {HTMLInputElement | null} */ (byId(pattern));
  if (listed) return listed;
  const input = element("input", {
    id: pattern,
    class: "switch",
    type: "checkbox",
    role: "switch",
  });
  input.addEventListener("change", () => switchSite(pattern, input.checked));
  const name = pattern.replace(/^https:\/\/|\/\*$/g, "");
  byId("sites").append(element("label", { class: "field" }, element("span", {}, name), input));
  return input;
}

/** @param {Settings} settings */
function showChanging({ sites, allSites, certainty }) {
  const listed = [...byId("sites").querySelectorAll("input")].map(({ id }) => id);
  for (const pattern of [...listed, ...Object.keys(sites).sort()]) {
    siteSwitch(pattern).checked = sites[pattern] ?? allSites;
  }
  fill(byId("certainty"), `${certainty}%`);
}

async function showShortcuts() {
  const rows = (await chrome.commands.getAll()).map(({ description, shortcut }) =>
    element(
      "p",
      { class: "field" },
      element("span", {}, description || "Label this article"),
      element("kbd", {}, shortcut || "not set"),
    ),
  );
  fill(byId("shortcuts"), ...rows);
}

/** @param {Settings} settings */
function start(settings) {
  for (const [name, value] of Object.entries(settings)) {
    for (const control of document.getElementsByName(name)) {
      bindControl(/** @type {HTMLInputElement} */ (control), value);
    }
  }
  fill(
    byId("subjects"),
    ...Object.keys(SUBJECTS).map((subject) => subjectField(subject, settings)),
  );
  showChanging(settings);
  onChange("settings", () => loadSettings().then(showChanging));
  bindAllSites();
  bindConnection(settings);
  showShortcuts();
}

loadSettings().then(start, (error) => fill(byId("failure"), asProblem(error).message));
