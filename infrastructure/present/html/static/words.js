// The page's sentences. The template hands them over translated, with named placeholders.

/** A `say` for the sentences that one element carries. @param {HTMLElement} element */
export function sentencesOf(element) {
  /** @type {Record<string, string>} */
  const sentences = JSON.parse(element.dataset.words ?? "{}");
  /** @param {string} key @param {Record<string, unknown>} values */
  return (key, values = {}) => sentences[key].replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

export const say = sentencesOf(document.body);
