// Searching the whole evening, and jumping to an entry, whether or not the page holds it yet.

import { byId } from "../../../present/html/static/dom.js";
import { session } from "./store.js";
import { entryFrom, fetchEntries, showDock } from "./story.js";
import { showTicks } from "./ticks.js";
import { chainOf } from "./witness.js";
import { say } from "../../../present/html/static/words.js";

const MOST_FOUND = 200;
const search = byId("search", HTMLInputElement), results = byId("results"), found = byId("found");
let latest = 0;
let typing = 0;

async function find() {
  const text = search.value.trim(), turn = ++latest, number = /^#?(\d{1,9})$/.exec(text)?.[1];
  clearTimeout(typing);
  results.replaceChildren();
  results.hidden = !text;
  byId("story").hidden = Boolean(text);
  byId("older").hidden = Boolean(text) || Boolean(document.getElementById("e1"));
  found.textContent = text && say("searching");
  showDock();
  for (let before = 0; text && before !== 1 && results.children.length < MOST_FOUND;) {
    const told = await fetchEntries(number ? { numbers: number } : { q: text, before });
    if (turn !== latest) return;
    if (!told) {
      found.textContent = say("unreachable");
      return;
    }
    results.append(...told.entries.reverse().map(([, html]) => entryFrom(html, told.receipt, true)));
    showTicks(chainOf(session));
    before = told.before ?? 1;
  }
  const count = results.children.length;
  if (text) found.textContent = say("found", { count: count < MOST_FOUND ? count : `${count}+` });
  if (number) open(results.firstElementChild);
}

/** @param {Element | null} entry */
const open = (entry) => entry?.querySelector("details")?.toggleAttribute("open", true);

/** @param {string} number */
function jumpTo(number) {
  const entry = document.getElementById(`e${number}`);
  search.value = entry ? "" : number;
  find();
  open(entry);
  (entry ?? byId("tale")).scrollIntoView();
}

/** @param {string} address */
const entryIn = (address) => /#e(\d{1,9})$/.exec(address)?.[1];

byId("finder").hidden = false;
byId("finder").addEventListener("submit", (event) => {
  event.preventDefault();
  find();
});
search.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(find, 250);
});
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a"), number = link && entryIn(link.href);
  if (link === byId("fresh")) {
    search.value = "";
    find();
  }
  if (!number) return;
  event.preventDefault();
  byId("roller", HTMLDialogElement).close();
  jumpTo(number);
});

export function followLink() {
  const number = entryIn(location.hash);
  if (number) jumpTo(number);
}
