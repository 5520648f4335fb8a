// The line box, with Tab to complete and the arrows for earlier lines. Its history is kept for this tab alone.
import { byId } from "../../../present/html/static/dom.js";
import { give } from "./orders.js";
import { request, view } from "./view.js";

const MOST_KEPT = 200;
const MOST_SHOWN = 60;
export const box = byId("line", HTMLInputElement);
const list = byId("choices");
const earlier = stored();
let place = earlier.length;
let draft = "";
/** @type {string[]} */
let pasted = [];
/** @type {{head: string, tail: string, words: string[], at: number} | null} */
let menu = null;

/** @returns {string[]} */
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem("lines") ?? "[]");
  } catch {
    return [];
  }
}

/** @param {string} line */
export function remember(line) {
  if (earlier.at(-1) !== line) earlier.push(line);
  earlier.splice(0, earlier.length - MOST_KEPT);
  place = earlier.length;
  try {
    sessionStorage.setItem("lines", JSON.stringify([...stored(), line].slice(-MOST_KEPT)));
  } catch {
    // Without storage, the history lasts until a reload.
  }
}

function showMenu() {
  list.hidden = !menu;
  box.setAttribute("aria-expanded", String(!!menu));
  const items = (menu?.words ?? []).map((word, at) => {
    const item = document.createElement("li");
    item.id = `choice-${at}`;
    item.textContent = word;
    item.setAttribute("role", "option");
    item.setAttribute("aria-selected", String(at === menu?.at));
    item.addEventListener("mousedown", (event) => {
      event.preventDefault();
      pick(at);
      closeMenu();
    });
    return item;
  });
  list.replaceChildren(...items);
  if (menu && menu.at >= 0) box.setAttribute("aria-activedescendant", `choice-${menu.at}`);
  else box.removeAttribute("aria-activedescendant");
}

function closeMenu() {
  menu = null;
  showMenu();
}

/** @param {number} at */
function pick(at) {
  if (!menu) return;
  menu.at = (at + menu.words.length) % menu.words.length;
  const start = menu.head + menu.words[menu.at];
  box.value = start + menu.tail;
  box.setSelectionRange(start.length, start.length);
  showMenu();
}

async function complete() {
  const whole = box.value;
  const before = whole.slice(0, box.selectionStart ?? whole.length);
  const response = await request("complete", view, before).catch(() => null);
  if (!response?.ok) return;
  /** @type {{word: string, choices: string[]}} */
  const { word, choices } = await response.json();
  // A quick typist may be on the next word already.
  const typedOn = box.value !== whole;
  if (!choices.length || (typedOn && (choices.length > 1 || !box.value.startsWith(before)))) return;
  const head = before.slice(0, before.length - word.length);
  if (typedOn) return box.setRangeText(choices[0], head.length, before.length, "preserve");
  menu = { head, tail: whole.slice(before.length), words: choices.slice(0, MOST_SHOWN), at: -1 };
  if (choices.length > 1) return showMenu();
  pick(0);
  closeMenu();
}

/** @param {number} step */
function recall(step) {
  if (place === earlier.length) draft = box.value;
  place = Math.max(0, Math.min(earlier.length, place + step));
  box.value = earlier[place] ?? draft;
}

// A box of one line would run pasted lines together. They come up in it one after another instead.
box.addEventListener("paste", (event) => {
  const lines = (event.clipboardData?.getData("text") ?? "").split(/[\r\n]+/).filter((line) => !/^\s*(#|$)/.test(line));
  if (lines.length < 2) return;
  event.preventDefault();
  box.setRangeText(lines[0], box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
  pasted = lines.slice(1);
});
box.addEventListener("input", () => {
  closeMenu();
  if (!box.value) pasted = [];
});
box.addEventListener("blur", closeMenu);
box.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.isComposing) return;
  if (event.key === "Tab" && menu) pick(event.shiftKey ? Math.max(menu.at, 0) - 1 : menu.at + 1);
  else if (event.key === "Tab" && !event.shiftKey && box.value) complete();
  else if (step && menu) pick(step < 0 ? Math.max(menu.at, 0) - 1 : menu.at + 1);
  else if (step) recall(step);
  else if (event.key === "Escape" && menu) closeMenu();
  else return;
  event.preventDefault();
});

// The box is emptied at once, so that the next line can be typed. One that is not recorded comes back.
byId("line-form").addEventListener("submit", async () => {
  const line = box.value.trim();
  if (!line) return;
  closeMenu();
  box.value = "";
  let back = line;
  await give({ line }, box, (answer) => {
    if (answer.kind === "refused") return;
    back = answer.kind === "restate" ? answer.line : "";
    if (!back && !answer.discreet) remember(line);
  });
  if (!box.value) box.value = back || (pasted.shift() ?? "");
  else if (back) earlier.push(back);
  place = earlier.length;
});
