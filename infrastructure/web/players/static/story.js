// The entries: the latest on top, earlier ones on demand, and the newest kept in sight.

import { byId } from "../../../present/html/static/dom.js";
import { element } from "./notes.js";
import { request } from "./server.js";
import { session } from "./store.js";
import { showTicks } from "./ticks.js";
import { chainOf } from "./witness.js";
import { say } from "../../../present/html/static/words.js";

/** @typedef {{receipt: string, entries: [number, string][], before?: number}} Told */

const STEP = 30;
const MOST_AT_ONCE = 100;
/** A correction has the server tell again every entry that a page holds, so one left open lets the old ones go. */
const MOST_HELD = 2 * STEP;
const story = byId("story"), older = byId("older"), dock = byId("dock");
/** @type {WeakMap<Element, string>} Each entry as it was sent, which is what a copy is made from. */
const sources = new WeakMap();
let shown = byId("top").dataset.receipt ?? "";
let unseen = 0;

/** @param {Element | null} entry */
const numberOf = (entry) => Number(entry?.getAttribute("data-entry") ?? 0);

/** @param {string} selector */
const all = (selector) => Array.from(/** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector)));

/** @param {string} html @param {string} receipt @param {boolean} isCopy */
export function entryFrom(html, receipt, isCopy) {
  const holder = Object.assign(document.createElement("template"), { innerHTML: html });
  const entry = /** @type {HTMLElement} */ (holder.content.firstElementChild);
  if (isCopy) entry.removeAttribute("id");
  entry.dataset.asOf = receipt;
  sources.set(entry, html);
  return entry;
}

/** Never from a log older than the page. @param {Record<string, string | number | undefined>} query */
export async function fetchEntries(query) {
  for (let tries = 3; ; tries--) {
    /** @type {Told | undefined} */
    const told = (await request("entries", { session, ...query })).data;
    if (!told || !tries || !(parseInt(told.receipt) < parseInt(shown))) return told;
  }
}

/** @param {number} number */
export async function copyOf(number) {
  const html = sources.get(document.getElementById(`e${number}`) ?? story);
  const told = html ? { receipt: shown, entries: [[number, html]] } : await fetchEntries({ numbers: number });
  return told?.entries.length ? entryFrom(String(told.entries[0][1]), told.receipt, true) : null;
}

/** Wherever they are on the page. @param {Told} told */
function retell({ entries, receipt }) {
  for (const [number, html] of entries) {
    for (const old of all(`.entry[data-entry="${number}"]`)) {
      const entry = entryFrom(html, receipt, !old.id), details = entry.querySelector("details");
      if (details && old.querySelector("details[open]")) {
        details.lastElementChild?.replaceChildren(...(old.querySelector(".explanation")?.childNodes ?? []));
        details.open = true;
      }
      old.replaceWith(entry);
    }
  }
}

const underHeader = () => byId("top").getBoundingClientRect().bottom;
const isScrolledInto = () => story.getBoundingClientRect().top < underHeader() && !story.hidden;

/** What is being read stays where it is, whatever is added above it. @param {() => void} change */
export function steadily(change) {
  const anchor = isScrolledInto() && all("#story > li, #proof").find((each) => each.getBoundingClientRect().bottom > underHeader());
  const was = anchor ? anchor.getBoundingClientRect().top : 0;
  change();
  const now = anchor && document.getElementById(anchor.id);
  if (now) scrollBy(0, now.getBoundingClientRect().top - was);
}

/** @param {Told & {whole: boolean}} told */
export function showEntries(told) {
  const first = told.entries[0]?.[0] ?? 0, last = parseInt(told.receipt), had = numberOf(story.firstElementChild);
  const isApart = told.whole && (first > had + 1 || first < numberOf(story.lastElementChild));
  const oldest = isScrolledInto() ? 0 : last - MOST_HELD;
  for (const entry of all("#story > li")) if (isApart || numberOf(entry) > last || numberOf(entry) <= oldest) entry.remove();
  retell(told);
  for (const [number, html] of told.entries) {
    if (number > numberOf(story.firstElementChild)) story.prepend(entryFrom(html, told.receipt, false));
  }
  if (shown !== told.receipt || !byId("newest").children.length) {
    if (shown) unseen += Math.max(0, last - had);
    const newest = sources.get(story.firstElementChild ?? story);
    if (newest) byId("newest").replaceChildren(entryFrom(newest, told.receipt, true));
  }
  shown = told.receipt;
  older.hidden = story.hidden || numberOf(story.lastElementChild) <= 1;
  showDock();
}

/** After a change that may have reached any entry. Says whether it got them all. @param {number} before */
export async function retellEarlier(before) {
  const numbers = Array.from(new Set(all(".entry").map(numberOf))).filter((number) => number < before);
  for (let at = 0; at < numbers.length; at += MOST_AT_ONCE) {
    const told = await fetchEntries({ numbers: numbers.slice(at, at + MOST_AT_ONCE).join() });
    if (!told) return false;
    steadily(() => retell(told));
  }
  return true;
}

export function showDock() {
  const place = story.firstElementChild?.getBoundingClientRect();
  const top = underHeader();
  dock.hidden = !story.hidden && Boolean(place && place.top >= top - 8 && place.top < innerHeight - 110);
  if (dock.hidden) unseen = 0;
  const isReading = story.hidden || Boolean(place && place.top < top);
  dock.classList.toggle("slim", isReading);
  if (isReading && !unseen) dock.hidden = true;
  if (!isReading) unseen = 0;
  byId("fresh").textContent = unseen ? say("fresh", { count: unseen }) : say("latest");
}

/** @param {HTMLElement} entry */
async function explain(entry) {
  const box = /** @type {HTMLElement} */ (entry.querySelector(".explanation")), wasEmpty = !box.childNodes.length;
  const number = numberOf(entry), { data } = await request(`explain/${number}`, { session }, { asText: true });
  if (data) box.innerHTML = data;
  else box.textContent = say("unreachable");
  const dispute = element("button", say("dispute"), "if-seated");
  Object.assign(dispute.dataset, { kind: "dispute", line: `dispute ${number}`, title: say("disputing", { entry: number }), ask: say("reason") });
  box.append(dispute);
  // Whoever is still typing a number keeps the search box, and a long explanation does not push out what it explains.
  if (!wasEmpty || document.activeElement === byId("search")) return;
  for (const part of [box, entry.querySelector(".told")]) part?.scrollIntoView({ block: "nearest" });
}

older.addEventListener("click", async (event) => {
  event.preventDefault();
  const oldest = numberOf(story.lastElementChild);
  const numbers = Array.from({ length: Math.min(STEP, oldest - 1) }, (_, at) => oldest - 1 - at);
  const told = await fetchEntries({ numbers: numbers.join() });
  if (!told || numberOf(story.lastElementChild) !== oldest) return;
  story.append(...told.entries.map(([, html]) => entryFrom(html, told.receipt, false)));
  older.hidden = numberOf(story.lastElementChild) <= 1;
  showTicks(chainOf(session));
});
document.addEventListener("toggle", ({ target }) => {
  if (target instanceof HTMLDetailsElement && target.open && target.parentElement?.matches(".entry")) explain(target.parentElement);
}, true);
for (const name of ["scroll", "resize"]) addEventListener(name, showDock, { passive: true });
for (const entry of all("#story > li")) {
  sources.set(entry, entry.outerHTML);
  entry.dataset.asOf = shown;
}
