// What the screen is looking at, and keeping it up to date. The view is the address's query, so a reload keeps it.
import { byId } from "../../../present/html/static/dom.js";
import { morph, parsed } from "./morph.js";
import { say } from "../../../present/html/static/words.js";

const POLL = 400;
export const app = byId("app");
export const view = new URLSearchParams(location.search);
let latest = 0;
let busy = 0;
let up = app.dataset.up;
let isTurnAwaited = false;

/** The GM has passed the turn, and wants to see whoever is up, even if they have a phone. */
export const awaitTurn = () => (isTurnAwaited = true);

export const stopped = () => say("lost", { command: "rollbook screen" });
export const isHidden = () => view.has("hidden");

/**
 * Some browsers send no Origin under the page's own referrer policy.
 * @param {string} path @param {URLSearchParams} query @param {unknown} [body]
 */
export function request(path, query, body) {
  const sending = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  return fetch(`${path}?${query}`, { referrerPolicy: "same-origin", ...sending });
}

/** @param {string} problem */
function showProblem(problem) {
  const lost = byId("lost");
  if (lost.textContent !== problem) lost.textContent = problem;
  lost.hidden = !problem;
}

/** @param {string} changes A query. An empty value takes its name away. */
function change(changes) {
  for (const [name, value] of new URLSearchParams(changes)) {
    if (value) view.set(name, value);
    else view.delete(name);
  }
  history.replaceState(null, "", `${location.pathname}?${view}`);
}

/** Only the latest look is shown, so that a slow one cannot bring secrets back. @param {boolean} [onlyNews] */
export async function refresh(onlyNews = false) {
  const mine = ++latest;
  const query = new URLSearchParams(view);
  if (onlyNews) query.set("stamp", app.dataset.stamp ?? "");
  busy += 1;
  try {
    const response = await request("board", query);
    const text = await response.text();
    if (mine !== latest) return;
    if (!response.ok) throw new RangeError(response.status === 403 || isHidden() ? stopped() : text);
    showProblem("");
    if (response.status !== 204) await take(text);
  } catch (error) {
    showProblem(error instanceof RangeError ? error.message : stopped());
    app.dataset.stamp = "stale";
  } finally {
    busy -= 1;
  }
}

/** @param {string} html */
async function take(html) {
  const fresh = parsed(html).firstElementChild;
  if (!(fresh instanceof HTMLElement)) return;
  if (fresh.dataset.session !== app.dataset.session) {
    app.dataset.session = fresh.dataset.session;
    app.dataset.stamp = "stale";
    document.querySelector("#said #reply:has(button[data-line])")?.remove();
    await set("panel=&who=&entry=&evening=&q=&until=&way=&after=&lang=");
  } else if (fresh.dataset.lang !== document.documentElement.lang) {
    location.reload();
  } else {
    morph(app, fresh);
    stayWhereLed();
    document.title = app.dataset.title ?? "";
    document.body.classList.remove("blanked", "going");
    document.body.classList.toggle("no-secrets", isHidden());
    await followTurn();
  }
}

/** It does not take the GM away from other work. */
async function followTurn() {
  const isNew = app.dataset.up !== up && !("upHasPhone" in app.dataset);
  const isFree = ["who", "table"].includes(app.dataset.panel ?? "") && !view.has("after")
    && !document.querySelector("dialog[open], #desk :is(input:not([type=checkbox], [type=radio]), select, textarea):focus");
  const opens = isTurnAwaited || (isNew && isFree);
  [up, isTurnAwaited] = [app.dataset.up, false];
  if (opens && up && view.get("who") !== up) await go(`panel=who&who=${up}`, false, false);
}

/** An empty table opens on adding characters, and should stay there after the first. */
export function stayWhereLed() {
  if (app.dataset.panel === "add" && !isHidden()) change("panel=add");
}

/** @param {string} changes */
export function set(changes) {
  change(changes);
  return refresh();
}

/** Open a panel. @param {string} where @param {boolean} [takesFocus] @param {boolean} [isStep] Whether Back undoes it. */
export async function go(where, takesFocus = true, isStep = true) {
  if (isStep) history.pushState(null, "", location.href);
  // Until the new panel comes, a click would land on the old one.
  document.body.classList.add("going");
  await set(`who=&entry=&evening=&q=&${where}`);
  document.getElementById("desk")?.scrollTo(0, 0);
  if (takesFocus) document.getElementById("desk-title")?.focus();
}

/** All goes blank at once, and stays so until the players' own view has come. */
export function toggleSecrets() {
  if (!isHidden()) {
    document.body.classList.add("blanked", "no-secrets");
    for (const dialog of document.querySelectorAll("dialog")) if (dialog.id !== "room") dialog.close();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }
  return set(isHidden() ? "hidden=" : "hidden=true");
}

export async function follow() {
  if (!busy) await refresh(true);
  setTimeout(follow, POLL);
}

// Only the panel goes back, so that Back cannot show secrets that have been hidden since.
addEventListener("popstate", () => {
  const was = new URLSearchParams(location.search);
  go(["panel", "who", "entry", "evening", "q"].map((name) => `${name}=${encodeURIComponent(was.get(name) ?? "")}`).join("&"), true, false);
});
