// The character's box and the search box, and what the page says while they hide part of the story.
import { byId } from "./dom.js";
import { quotedIn } from "./quoting.js";
import { finder } from "./search.js";
import { say } from "./words.js";

/** @typedef {import("./entries.js").Entry} Entry */
/** @typedef {{ person: string, words: string }} Filter */

const people = byId("person", HTMLSelectElement);
const search = byId("search", HTMLInputElement);

export const NO_FILTER = { person: "", words: "" };

/** @returns {Filter} */
export const typedFilter = () => ({ person: people.value, words: search.value });

/**
 * Makes the boxes and the story agree with a filter, and gives the entries that are left.
 * @param {import("./entries.js").Story} story @param {Filter} filter
 */
export function applyFilter(story, { person, words }) {
  people.value = person;
  if (search.value !== words) search.value = words;
  const place = Number(people.selectedOptions[0]?.dataset.place);
  const hasWords = finder(words);
  const found = new Set(story.entries.filter((entry) => (!person || entry.people.includes(place)) && hasWords(entry)));
  const shown = story.entries.filter((entry) => found.has(entry) || (entry.isScene && !words.trim()));
  story.showOnly(shown);
  describe({ person, words: words.trim() }, found.size, story.entries.length);
  const { excuse = "" } = quotedIn(words, story.entries);
  byId("elsewhere").textContent = excuse;
  byId("nothing").hidden = found.size > 0 || Boolean(excuse);
  return shown;
}

/** @param {Filter} filter @param {number} found @param {number} total */
function describe({ person, words }, found, total) {
  const isOn = Boolean(person || words);
  const sentence = person && words ? "only_both" : person ? "only_person" : "only_words";
  byId("narrowed").hidden = byId("extract").hidden = !isOn;
  byId("hint").hidden = isOn;
  byId("found").textContent = isOn ? say("found", { found, total }) : "";
  byId("extract").textContent = isOn ? say(sentence, { person, words, found, total }) : "";
}
