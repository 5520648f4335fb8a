// Warnings, which an honest table never causes, and notices, which it may. Both outlast a reload.

import { byId } from "../../../present/html/static/dom.js";
import { campaign, load, loadAll, save, session } from "./store.js";
import { say } from "../../../present/html/static/words.js";

/**
 * @typedef {object} Note
 * @property {string} key @property {string} session @property {string} code @property {Record<string, unknown>} values
 * @property {boolean} isWarning @property {number} at @property {boolean} [isRead]
 */

/** Notes are kept in no order, so those made within one millisecond must still differ in time. */
let latest = 0;

/** @param {boolean} isWarning */
const noting = (isWarning) => (/** @type {string} */ evening, /** @type {string} */ code, values = {}) => {
  const key = `note:${campaign}:${evening}:${code}:${JSON.stringify(values)}`;
  if (load(key)) return;
  latest = Math.max(Date.now(), latest + 1);
  save(key, { key, session: evening, code, values, isWarning, at: latest });
};
export const warn = noting(true);
export const notify = noting(false);

/** @returns {Note[]} */
const notes = () => loadAll(`note:${campaign}:`).sort((one, other) => one.at - other.at);

export const warnings = () => notes().filter((note) => note.isWarning);

/** @param {Note} note */
export const worded = (note) => say(note.code, note.values);

/** One from another evening says which. @param {Note} note */
function placed(note) {
  const evening = note.session !== session && !note.values.session && document.querySelector(`#evenings [href*="${CSS.escape(note.session)}"]`);
  return evening ? `${evening.textContent}: ${worded(note)}` : worded(note);
}

/** @param {string} tag @param {string} textContent @param {string} className */
export const element = (tag, textContent, className = "") =>
  Object.assign(document.createElement(tag), { textContent, className });

/** @param {Note} note */
const markRead = (note) => note.isRead || save(note.key, { ...note, isRead: true });

/** For notices that are no longer true. @param {string} code @param {number} [entry] */
export const withdraw = (code, entry) =>
  notes().filter((note) => note.code === code && (!entry || note.values.entry === entry)).forEach(markRead);

/** Play can go back to an evening, and leave it again. @param {Record<string, string>} names By each evening's id. */
export function noteLeftBehind(names) {
  for (const note of notes()) if (note.code === "left" && !names[note.session]) save(note.key, null);
  for (const [evening, name] of Object.entries(names)) notify(evening, "left", { session: name });
}

const alarm = byId("alarm", HTMLDetailsElement);
let drawn = "";

/** @param {string[]} passing Those that last only while they are true. */
export function showNotes(passing) {
  const all = notes(), found = all.filter((note) => note.isWarning);
  const wanted = JSON.stringify([all, passing]);
  if (drawn === wanted) return;
  drawn = wanted;
  alarm.hidden = !found.length;
  alarm.open = found.some((note) => !note.isRead);
  byId("warnings").replaceChildren(...found.map((note) => element("li", placed(note))));
  const notices = all.filter((note) => !note.isWarning && !note.isRead).reverse().map((note) => {
    const notice = element("p", "", "notice"), dismiss = element("button", "×");
    const link = note.session === session && note.values.by && { href: `#e${note.values.entry ?? note.values.by}` };
    notice.append(link ? Object.assign(element("a", placed(note)), link) : placed(note));
    dismiss.setAttribute("aria-label", say("dismiss"));
    dismiss.addEventListener("click", () => markRead(note));
    notice.append(dismiss);
    return notice;
  });
  byId("notices").replaceChildren(...passing.map((text) => element("p", text, "notice")), ...notices);
}

alarm.querySelector("summary")?.addEventListener("click", () => alarm.open && setTimeout(() => warnings().forEach(markRead)));
