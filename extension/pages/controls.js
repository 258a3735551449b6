/** Controls that the first-run page and the settings share. */

import { byId, element, fill, inputById } from "../shared/dom.js";
import { asProblem, ask } from "../shared/messages.js";
import { loadSettings, switchAllSites } from "../shared/settings.js";
import { onChange } from "../shared/storage.js";
import { remedy } from "../shared/widgets.js";

/** Say whether the service answers and, if not, what to do. */
export async function checkService() {
  const status = byId("connection-status");
  const problem = await ask("check").then(() => null, asProblem);
  const { service } = await loadSettings();
  const text = problem?.message ?? `The service is running at ${service}.`;
  const mark = element(
    "b",
    { class: `sign ${problem ? "bad" : "good"}`, "aria-hidden": "true" },
    problem ? "✕ " : "✓ ",
  );
  // Unchanged words are left alone, or a screen reader would repeat them at every check.
  if (!status.textContent.includes(text))
    fill(status, element("p", {}, mark, text), problem && remedy(problem));
  return !problem;
}

export function bindAllSites() {
  const input = inputById("allSites");
  const refresh = async () => (input.checked = (await loadSettings()).allSites);
  input.addEventListener("change", () => switchAllSites(input.checked));
  onChange("settings", refresh);
  refresh();
}
