// The page's sentences. The template hands them over translated, with named placeholders.

/** @type {Record<string, string>} */
const sentences = JSON.parse(document.body.dataset.words ?? "{}");

/** @param {string} key @param {Record<string, unknown>} values */
export const say = (key, values = {}) =>
  sentences[key].replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
