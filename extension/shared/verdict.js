/** The vocabulary of verdicts, as the service gives them and as people read them. */

/** @typedef {"good" | "neutral" | "bad"} Label */
/**
 * @typedef {object} Verdict
 * @property {Label | null} label Null where the service can give none.
 * @property {Record<Label, number> | null} [probabilities]
 * @property {string | null} [subject]
 * @property {boolean} [corrected] The label is the reader's own.
 */

/** @type {Label[]} */
export const LABELS = ["good", "neutral", "bad"];

export const NAMES = { good: "Good", neutral: "Neutral", bad: "Bad" };

/** Shapes that tell the labels apart without colour. */
export const SIGNS = { good: "▲", neutral: "●", bad: "▼" };

/** @type {Record<string, string>} */
export const SUBJECTS = {
  war: "War and terrorism",
  disaster: "Disasters and accidents",
  crime: "Crime and courts",
  health: "Health",
  death: "Deaths and obituaries",
  rights: "Rights and protest",
  economy: "Economy",
  politics: "Politics",
  environment: "Environment",
  science: "Science and technology",
  sport: "Sport",
  life: "Culture and daily life",
};

/** @param {string | null | undefined} subject */
export const subjectName = (subject) => SUBJECTS[subject ?? ""] ?? "Other";
