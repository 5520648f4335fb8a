// The GM's screen: what each click and key does. The server makes every line and every word.
import { byId } from "../../../present/html/static/dom.js";
import { areFilledIn, clearer, filled, keepOneTarget, keepOnlyOne, partsOf, uploadsOf } from "./blanks.js";
import { box, remember } from "./line.js";
import { parsed } from "./morph.js";
import { give, giveAll, send } from "./orders.js";
import { dismiss, showLine, showProblem } from "./replies.js";
import { app, awaitTurn, follow, go, isHidden, request, set, stayWhereLed, stopped, toggleSecrets, view } from "./view.js";
import { say } from "../../../present/html/static/words.js";

const PAUSE = 150;
/** @type {WeakSet<HTMLElement>} */
const atWork = new WeakSet();
let pausing = 0;

/** @param {HTMLElement} button */
function wayOf(button) {
  const { dice } = button.dataset;
  if ((dice === "call" || dice === "odds") && document.querySelector("#odds:checked")) return "odds";
  const way = view.get("way") ?? "roll";
  return dice === "call" || (dice && way === "real") ? way : "roll";
}

/** @param {HTMLElement} button */
async function press(button) {
  const parts = partsOf(button.closest("form"), button.dataset.takes ?? "");
  if (atWork.has(button) || !areFilledIn(parts)) return;
  const blanks = filled(parts, button.dataset), sheet = button.closest("#editing");
  if (sheet && blanks.every(({ kind, texts }) => kind === "pair" && !texts.join("").trim())) {
    sheet.removeAttribute("open"); // Nothing was changed.
    return;
  }
  atWork.add(button);
  clearTimeout(pausing);
  pausing = 0;
  // Under an action for several, each target's own phone rolls the save.
  const by = button.matches("#acting .primary") ? null : button.closest("form")?.querySelector("#by");
  const order = {
    line: button.dataset.line ?? "",
    blanks,
    pressed: true,
    way: wayOf(button),
    by: by instanceof HTMLSelectElement ? by.value : "",
    after: button.closest("#desk")?.querySelector("#forgotten") ? Number(view.get("after")) : null,
    session: app.dataset.session,
    seen: Number(app.dataset.last),
  };
  const clear = clearer(parts);
  const uploads = await uploadsOf(parts).catch(() => showProblem(button, say("unreadable")));
  if (uploads) {
    await give({ ...order, uploads }, button, (answer) => {
      if (answer.kind !== "done") return;
      clear();
      if (answer.line === "next") awaitTurn();
      if (!answer.discreet && !uploads.length) remember(answer.line);
      if ("once" in button.dataset) button.setAttribute("disabled", "");
    });
  }
  atWork.delete(button);
  const focusIsLost = !button.isConnected && document.activeElement === document.body;
  if (focusIsLost) document.getElementById("desk-title")?.focus({ preventScroll: true });
}

/** @param {Element} field */
function enter(field) {
  const button = field.closest("form")?.querySelector(`[data-takes^="${field.getAttribute("data-part")}"]`);
  if (button instanceof HTMLElement) press(button);
}

/** Run the lines of all the buttons whose class this one names. @param {HTMLElement} button */
async function pressEvery(button) {
  if (atWork.has(button)) return;
  atWork.add(button);
  const lines = [...app.querySelectorAll(`button.${button.dataset.every}`)].map((each) => each.getAttribute("data-line") ?? "");
  await giveAll(lines, button);
  atWork.delete(button);
}

/** Add a character to those who are chosen, or take them out. @param {string} id */
function chooseAlso(id) {
  const chosen = new Set(view.get("who")?.split(","));
  if (!chosen.delete(id)) chosen.add(id);
  go(`panel=who&who=${[...chosen].join()}`, false);
}

/** Show what would follow from the line as it has been changed. @param {HTMLElement} form */
function tryOut(form) {
  clearTimeout(pausing);
  const mine = (pausing = setTimeout(async () => {
    const answer = await send({ line: form.dataset.live ?? "", pressed: true, blanks: filled(partsOf(form, "piece")) }).catch(() => null);
    if (!answer || mine !== pausing) return;
    form.querySelector("#whatif")?.replaceChildren(parsed(answer.html ?? ""));
    showLine(answer.line, answer.kind);
  }, PAUSE));
}

/** A link would leave the screen's address in the saved file's history. @param {HTMLElement} button */
async function download(button) {
  const ticked = [...(button.closest("form")?.querySelectorAll("input") ?? [])].filter((each) => each.checked);
  const query = new URLSearchParams([view, button.dataset.download, ...ticked.map((each) => each.value)].join("&"));
  query.set("session", app.dataset.session ?? "");
  const response = await request("download", query).catch(() => null);
  if (!response?.ok) return showProblem(button, response ? await response.text() : stopped());
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? "");
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  showLine(say("saved", { file: link.download }), "done");
}

/** @param {HTMLElement} button @param {boolean} isRepeat The second half of a double click. */
function clicked(button, isRepeat) {
  const data = button.dataset;
  if (data.go) go(data.go);
  else if (data.also) chooseAlso(data.also);
  else if (data.set) set(data.set).then(() => data.set?.startsWith("until") && byId("entries").scrollTo(0, 0));
  else if (isRepeat) return;
  else if (data.line) press(button);
  else if (data.every) pressEvery(button);
  else if (data.download) download(button);
  else if ("room" in data) byId("room", HTMLDialogElement).showModal();
  else if ("close" in data) button.closest("dialog")?.close();
  else if (button.id === "secrecy") set(view.has("secret") ? "secret=" : "secret=true");
  else if (button.id === "hide-secrets") toggleSecrets();
}

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const button = event.target.closest("button");
  if (button) return clicked(button, event.detail > 1);
  const linked = event.target.closest("a[href^='#']")?.getAttribute("href")?.match(/e([0-9]+)$/)?.[1];
  const entry = linked ?? event.target.closest("[data-entry]")?.getAttribute("data-entry");
  if (!entry) return;
  event.preventDefault();
  const evening = event.target.closest("[data-evening]")?.getAttribute("data-evening") ?? "";
  if (!isHidden()) go(`${new URLSearchParams({ panel: "entry", entry, evening })}`);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const sought = event.target instanceof Element && event.target.id === "find" && event.target.querySelector("input");
  if (!sought || !sought.reportValidity()) return;
  const [, evening = "", entry] = sought.value.trim().match(/^(?:(.+):)?#?([1-9][0-9]{0,8})$/) ?? [];
  if (entry) go(`${new URLSearchParams({ panel: "entry", entry, evening, until: evening ? "" : `${Number(entry) + 3}` })}`);
  else go(`${new URLSearchParams({ panel: "search", q: sought.value })}`);
  sought.value = "";
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.dataset.one && target.checked) keepOnlyOne(target);
  if (target instanceof Element) keepOneTarget(target);
  if (target instanceof HTMLSelectElement && target.id === "language") set(`lang=${target.value}`);
  if (target instanceof HTMLInputElement && target.id === "seek") set(`q=${encodeURIComponent(target.value)}`);
  const live = target instanceof Element && target.closest("[data-live]");
  if (live instanceof HTMLElement) tryOut(live);
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea, select");
  const field = event.target instanceof Element && event.target.closest("[data-enters]");
  const isAsked = document.querySelector("dialog[open]");
  if (event.repeat && (event.key === "F2" || event.key === "Enter")) return event.preventDefault();
  if (event.defaultPrevented) return;
  if (event.key === "F2" && app.dataset.session) toggleSecrets();
  else if (event.key === "Enter" && field) enter(field);
  else if (event.key === "/" && !isTyping && !isAsked) box.focus();
  else if (event.key === "Escape" && !isAsked && document.getElementById("reply")) dismiss();
  else if (event.key === "Escape" && !isAsked) {
    const back = document.querySelector(".who[aria-current]") ?? document.getElementById("cast");
    if (back instanceof HTMLElement) back.focus();
  } else return;
  event.preventDefault();
});

stayWhereLed();
follow();
