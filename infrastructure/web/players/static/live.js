// The players' page: my character, and what just happened.

import { byId } from "../../../present/html/static/dom.js";
import { keepFollowing } from "./following.js";
import { showNotes } from "./notes.js";
import { makeWay, showOutcome, SILENCE, usePass } from "./roller.js";
import { keepRecord, showProof } from "./saving.js";
import { followLink } from "./search.js";
import { deliver, unanswered } from "./seat.js";
import { load, onChange, save, session } from "./store.js";
import { retellEarlier, showEntries, steadily } from "./story.js";
import { ignoreStrayTaps } from "./taps.js";
import { showTicks } from "./ticks.js";
import { chainOf } from "./witness.js";
import { say } from "../../../present/html/static/words.js";

/** @typedef {import("./following.js").View} View */

let shown = 0;
let seat = 0;
/** The entries before this one may be out of date. */
let staleBefore = 0;
let summoned = new Set();

/** @param {HTMLElement} place @param {string} html */
function fill(place, html) {
  const wasOpen = place.querySelector("details[open]"), focused = place.contains(document.activeElement) && document.activeElement;
  place.innerHTML = html;
  if (wasOpen) place.querySelector("details")?.toggleAttribute("open", true);
  const line = focused && focused.getAttribute("data-line");
  if (line) Array.from(place.querySelectorAll("button")).find((button) => button.dataset.line === line)?.focus({ preventScroll: true });
}

/** @param {View} view @param {number} who */
function showTable({ cast, parts, play, heading }, who) {
  const sheets = byId("cast"), ids = cast.map((each) => `who${each}`);
  if (ids.join() !== Array.from(sheets.children, (line) => line.id).join()) {
    sheets.replaceChildren(...ids.map((id) => document.getElementById(id) ?? Object.assign(document.createElement("li"), { id })));
  }
  if (who !== seat) for (const id of ["me", "summons"]) byId(id).replaceChildren();
  if (who && !seat && shown) scrollTo(0, 0);
  seat = who;
  for (const [id, html] of Object.entries(parts)) fill(byId(id), html);
  document.body.classList.toggle("seated", who > 0);
  document.body.classList.toggle("playing", play);
  byId("me").hidden = !byId("me").children.length;
  byId("summons").hidden = !play;
  byId("choose").hidden = !play || who > 0 || !byId("choose").children.length;
  const title = /** @type {HTMLElement} */ (document.querySelector("h1"));
  title.textContent = heading;
  const summons = Array.from(byId("summons").querySelectorAll(".answer, .your-turn"), (each) => each.getAttribute("data-line"));
  const urgent = summons.length ? `${say(summons.some(Boolean) ? "called" : "turn")} · ` : "";
  document.title = `${urgent}${heading} · Rollbook`;
  if (summons.some((each) => !summoned.has(each))) {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
    makeWay();
  }
  summoned = new Set(summons);
}

/** @param {View} view @param {number} who */
async function show(view, who) {
  const isFirst = !shown;
  steadily(() => {
    showTable(view, who);
    showEntries(view);
    shown = parseInt(view.receipt);
    showRemembered();
  });
  if (isFirst) follow();
  byId("farewell").hidden = !(view.ended && who);
  if (who || view.ended) keepRecord(view);
  if (view.whole) staleBefore = view.entries[0][0];
  if (staleBefore && (await retellEarlier(staleBefore))) {
    staleBefore = 0;
    showRemembered();
  }
}

function showRemembered() {
  const chain = chainOf(session), silent = unanswered().filter((sent) => Math.abs(Date.now() - sent.at) > SILENCE);
  showTicks(chain);
  showProof(chain);
  showOutcome(shown);
  showNotes(silent.map(({ body }) => say("silent", { line: body.line ?? body.who })));
}

function follow() {
  usePass();
  followLink();
}

function sendAgain() {
  for (const { body } of unanswered()) deliver(body.id);
  if (unanswered().length) showRemembered();
}

function keepLanguage() {
  const address = new URL(location.href), chosen = load("language");
  byId("languages").addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && save("language", target.lang));
  if (!chosen || chosen === document.documentElement.lang || address.searchParams.has("lang")) return;
  address.searchParams.set("lang", chosen);
  location.replace(address);
}

keepLanguage();
ignoreStrayTaps();
onChange(showRemembered);
showRemembered();
sendAgain();
setInterval(sendAgain, 1000);
addEventListener("hashchange", follow);
new ResizeObserver(() => {
  document.documentElement.style.scrollPaddingTop = `${byId("top").offsetHeight + 4}px`;
}).observe(byId("top"));
keepFollowing(show);
if ("showModal" in byId("roller") && CSS.supports("selector(:has(*))")) byId("too-old").remove();
