/** Packs extension/ into one archive for each browser's store, in dist/. */

import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import webExt from "web-ext";

/** Each store warns about the keys that are there for the other browser. */
const FOREIGN_KEYS = {
  chrome: ["browser_specific_settings", "preferred_environment", "scripts"],
  firefox: ["minimum_chrome_version", "preferred_environment", "service_worker"],
};

const manifest = JSON.parse(await readFile("extension/manifest.json", "utf8"));

for (const [browser, foreign] of Object.entries(FOREIGN_KEYS)) {
  const sourceDir = await mkdtemp(join(tmpdir(), "newsgauge-"));
  await cp("extension", sourceDir, { recursive: true });
  const own = JSON.stringify(
    manifest,
    (key, value) => (foreign.includes(key) ? undefined : value),
    2,
  );
  await writeFile(join(sourceDir, "manifest.json"), own);
  const filename = `newsgauge-${browser}-${manifest.version}.zip`;
  await webExt.cmd.build({ sourceDir, artifactsDir: "dist", filename, overwriteDest: true });
  await rm(sourceDir, { recursive: true });
}
