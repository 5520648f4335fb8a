// Moving through an exported evening. Every state was worked out beforehand: no game rule is here.
import { byId } from "./dom.js";
import { watchReceipts } from "./receipts.js";
import { say } from "./words.js";

const entries = Array.from(document.querySelectorAll(".entry"));
const { steps, sheets } = JSON.parse(byId("timeline").textContent);
const slider = byId("slider");
let now = entries.length - 1;

let groups, applied = Infinity;
function sheetsAfter(entry) {
  if (applied > entry + 1) [groups, applied] = [[[], [], []], 0];
  for (; applied <= entry; applied++) for (const [group, who, sheet] of steps[applied]) groups[group][who] = sheet;
  return groups.flat().map((sheet) => sheets[sheet] ?? "").join("");
}

function moveTo(wanted, scroll = true) {
  const next = Math.max(0, Math.min(entries.length - 1, wanted));
  for (let at = Math.min(now, next); at <= Math.max(now, next); at++) {
    entries[at].classList.toggle("later", at > next);
    entries[at].classList.toggle("now", at === next);
  }
  now = next;
  slider.value = now + 1;
  slider.setAttribute("aria-valuetext", say("entry", { entry: entries[now].dataset.entry }));
  byId("moment").textContent = entries[now].dataset.entry;
  byId("sheets").innerHTML = sheetsAfter(now);
  if (scroll) entries[now].scrollIntoView({ block: matchMedia("(min-width: 52rem)").matches ? "nearest" : "start" });
}

function step(by) {
  let next = now + by;
  while (entries[next]?.hidden) next += by;
  if (entries[next]) moveTo(next);
}

function followLink() {
  const at = entries.indexOf(document.getElementById(location.hash.slice(1)));
  if (at < 0) return;
  entries[at].querySelector("details").open = true;
  moveTo(at);
}

let texts;
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
function filter() {
  texts ??= entries.map((entry) => fold(entry.querySelector(".told").textContent));
  const person = byId("person").value, words = fold(byId("search").value).split(/\s+/).filter(Boolean);
  let found = 0;
  entries.forEach((entry, at) => {
    const fits = words.every((word) => texts[at].includes(word))
      && (!person || JSON.parse(entry.dataset.people).includes(person));
    found += fits;
    entry.hidden = !fits && !(entry.matches(".kind-scene") && !words.length);
  });
  for (const part of document.querySelectorAll(".story")) part.hidden = !part.querySelector(".entry:not([hidden])");
  byId("found").textContent = person || words.length ? say("found", { found, total: entries.length }) : "";
}

for (const id of ["filters", "time"]) byId(id).hidden = false;
byId("table").open = matchMedia("(min-width: 52rem)").matches;
slider.addEventListener("input", () => moveTo(slider.value - 1));
slider.addEventListener("input", () => { byId("table").open = true; }, { once: true });
byId("back").addEventListener("click", () => step(-1));
byId("forward").addEventListener("click", () => step(1));
byId("filters").addEventListener("input", filter);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
watchReceipts(async () => byId("record").textContent.trim().split("\n").map((line) => JSON.parse(line)));
document.querySelector("main").addEventListener("click", ({ target }) => {
  if (target.closest("summary")) moveTo(entries.indexOf(target.closest(".entry")), false);
});
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.target.matches("input, select") || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  step(by);
});
addEventListener("beforeprint", () => { byId("table").open = true; });
addEventListener("hashchange", followLink);
moveTo(now, false);
followLink();
