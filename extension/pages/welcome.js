/** The first-run page. It keeps checking until the service is up. */

import { byId, element, fill } from "../shared/dom.js";
import { bindAllSites, checkService } from "./controls.js";

async function waitForService() {
  if (!(await checkService())) setTimeout(waitForService, 2000);
}

waitForService();
bindAllSites();

const commands = await chrome.commands.getAll();
const shortcut = commands.find(({ name }) => name === "_execute_action")?.shortcut;
if (shortcut) fill(byId("shortcut"), ", or press ", element("kbd", {}, shortcut));
