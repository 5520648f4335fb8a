// From a button and the options chosen for it to a line. The words come from the server, and are only put in order here.

import { byId } from "../../../present/html/static/dom.js";
import { say } from "../../../present/html/static/words.js";

const form = byId("compose"), words = byId("words", HTMLInputElement), target = byId("target", HTMLInputElement);
const count = byId("count", HTMLInputElement), modifier = byId("modifier", HTMLInputElement);
/** @type {Record<string, string[]>} The options of each kind of button. */
const OPTIONS = {
  check: ["modifier", "points", "edge", "ladder", "target", "real"],
  roll: ["modifier", "target", "real"],
  dice: ["count", "modifier", "target", "real"],
  call: ["points", "real"],
  cut: ["words"],
  dispute: ["words"],
  line: ["words"],
};
/** @type {Record<string, string>} */
const VERBS = { seat: "take", play: "confirm", form: "confirm", cut: "send", dispute: "send", line: "send" };
/** @type {DOMStringMap} */
let button = {};

/** @param {number} number */
const signed = (number) => (number > 0 ? `+${number}` : String(number));

/** @param {string} name */
const chosen = (name) => /** @type {HTMLSelectElement | null} */ (form.querySelector(`[data-for=${name}] select`))?.selectedOptions[0];

/** @param {Element} blank */
function wordsIn(blank) {
  const value = /** @type {HTMLInputElement | null} */ (blank.querySelector("select, input"))?.value.trim();
  return value && blank.getAttribute("data-before") + value;
}

/** @param {DOMStringMap} tapped */
export function compose(tapped) {
  const kind = tapped.kind ?? "", extras = document.querySelector("#me template");
  button = tapped;
  byId("extras").replaceChildren(extras instanceof HTMLTemplateElement ? extras.content.cloneNode(true) : "");
  let wanted = [...(OPTIONS[kind] ?? [tapped.form]), ...("edge" in tapped ? ["edge"] : [])];
  if (kind === "check" && chosen("ladder")) wanted = wanted.filter((name) => name !== "target");
  for (const option of form.querySelectorAll("[data-for]")) {
    option.toggleAttribute("hidden", !wanted.includes(option.getAttribute("data-for") ?? ""));
  }
  words.value = target.value = "";
  words.required = kind === "cut" || kind === "line";
  byId("ask").textContent = kind === "seat" ? say("seating") : (tapped.ask ?? "");
  byId("go").textContent = say(VERBS[kind] ?? "roll");
  [count.value, modifier.value] = ["1", "0"];
  return wanted.includes("words") ? words : byId("go");
}

export function composed() {
  const { kind, line = "", title } = button, text = words.value.trim();
  if (kind === "line") return text;
  if (kind === "cut") return `${line} "${text.replaceAll('"', '""')}"`;
  if (kind === "dispute") return text ? `${line} # ${text}` : line;
  if (kind === "form") return [line, ...Array.from(form.querySelectorAll(`[data-for=${button.form}]`), wordsIn)].filter(Boolean).join(" ");
  return [
    line,
    kind === "dice" && `${count.valueAsNumber}${title}`,
    modifier.valueAsNumber && signed(modifier.valueAsNumber),
    ...Array.from(form.querySelectorAll("[aria-pressed=true]"), (toggle) => toggle.getAttribute("value")),
    chosen("ladder")?.value,
    target.value && `vs ${target.value}`,
  ].filter(Boolean).join(" ");
}

form.addEventListener("click", ({ target: tapped }) => {
  if (!(tapped instanceof HTMLButtonElement)) return;
  const wasOn = tapped.getAttribute("aria-pressed");
  if (tapped.dataset.step) tapped.parentElement?.querySelector("input")?.stepUp(Number(tapped.dataset.step));
  if (wasOn === null) return;
  for (const toggle of form.querySelectorAll("button")) {
    if (toggle.name === tapped.name) toggle.setAttribute("aria-pressed", String(toggle === tapped && wasOn === "false"));
  }
});
