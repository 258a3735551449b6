/** Which headlines the reader's settings cover, and how. */

/** @import { Settings, Treatment } from "./settings.js" */
/** @import { Verdict } from "./verdict.js" */
/** @typedef {{ treatment: Treatment, reason: string }} Ruling */

const ESCAPED = /[\\^$.*+?()[\]{}|/]/g;

/** @param {Settings} settings @param {Date} now */
export function isQuiet({ quiet, quietFrom, quietUntil }, now) {
  const time = now.toTimeString().slice(0, 5);
  const [started, ended] = [time >= quietFrom, time >= quietUntil];
  return quiet && (quietFrom <= quietUntil ? started && !ended : started || !ended);
}

/** @param {string} text */
const fold = (text) => text.normalize("NFKC").replace(/[‘’]/g, "'");

/**
 * Matches whole words and their plurals: "war" mutes "wars" but not "award".
 * @param {string[]} words
 */
function wordPattern(words) {
  const choices = words.map((word) => fold(word).replace(ESCAPED, "\\$&")).join("|");
  return choices && new RegExp(`(?<![\\p{L}\\p{N}])(${choices})(e?s)?(?![\\p{L}\\p{N}])`, "iu");
}

/**
 * @param {Settings} settings
 * @param {Date} now
 * @returns {(title: string, verdict: Verdict | undefined) => Ruling | null}
 */
export function rulesFor(settings, now) {
  const muted = wordPattern(settings.mutedWords);
  const treatment = isQuiet(settings, now) ? "hide" : settings.treatment;
  // A mark leaves a story readable, which is not what muting asks for.
  const muting = treatment === "mark" ? "blur" : treatment;
  const needed = settings.certainty / 100;

  return (title, verdict) => {
    if (muted && muted.test(fold(title))) return { treatment: muting, reason: "Muted word" };
    if (!verdict?.probabilities) return null;
    const wish = settings.subjects[verdict.subject ?? ""];
    if (wish === "show") return null;
    if (wish === "mute") return { treatment: muting, reason: "Muted subject" };
    const { bad, neutral } = verdict.probabilities;
    if (bad >= needed) return { treatment, reason: "Bad news" };
    if (settings.goodOnly && bad + neutral >= needed) return { treatment, reason: "Not good news" };
    return null;
  };
}
