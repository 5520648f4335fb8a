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
  versus: ["aims", "modifier", "edge", "real"],
  area: ["aims", "real"],
  pass: ["words"],
  cut: ["words"],
  dispute: ["words"],
  line: ["words"],
};
/** @type {Record<string, string>} */
const VERBS = { seat: "take", pass: "take", next: "confirm", play: "confirm", form: "confirm", cut: "send", dispute: "send", line: "send" };
/** @type {DOMStringMap} */
let button = {};

/** @param {number} number */
const signed = (number) => (number > 0 ? `+${number}` : String(number));

/** @param {string} name */
const chosen = (name) => /** @type {HTMLSelectElement | null} */ (form.querySelector(`[data-for=${name}] select`))?.selectedOptions[0];

/** @param {Element} blank */
function wordsIn(blank) {
  const control = /** @type {HTMLInputElement | null} */ (blank.querySelector("select, input"));
  const value = control?.type === "checkbox" && !control.checked ? "" : control?.value.trim();
  return value ? `${blank.hasAttribute("data-joined") ? "" : " "}${blank.getAttribute("data-before")}${value}` : "";
}

/** The likeliest first. Of those that share a name, only one can be chosen. @param {DOMStringMap} tapped */
function showTargets({ kind, self, hostile }) {
  const isHostile = hostile !== undefined;
  /** @param {Element} target */
  const rank = (target) => 2 * Number(target.matches(".npc") !== isHostile) + Number(target.matches(".down") === isHostile);
  const targets = Array.from(byId("targets").querySelectorAll("button")).filter((each) => kind === "area" || each.value !== self);
  byId("aims").replaceChildren(...targets.sort((one, other) => rank(one) - rank(other)).map((each) => (
    Object.assign(each.cloneNode(true), { name: kind === "versus" ? "foe" : `target ${each.value}` })
  )));
}

/** @param {string} selector */
const pressed = (selector) => Array.from(form.querySelectorAll(`${selector} [aria-pressed=true]`), (each) => each.getAttribute("value"));

export const lacksTarget = () => "hostile" in button && !pressed("#aims").length;

/** @param {DOMStringMap} tapped */
export function compose(tapped) {
  const kind = tapped.kind ?? "", extras = document.querySelector("#me template");
  button = tapped;
  byId("extras").replaceChildren(extras instanceof HTMLTemplateElement ? extras.content.cloneNode(true) : "");
  let wanted = [...(OPTIONS[kind] ?? [tapped.form]), ...["edge", "real"].filter((name) => name in tapped)];
  if (tapped.joiner === "vs") wanted = ["aims", "points", "real"];
  if ("asks" in tapped) wanted = wanted.filter((name) => name !== "real");
  if (tapped.joiner) showTargets(tapped);
  else byId("aims").replaceChildren();
  if (!tapped.joiner) wanted = wanted.filter((name) => name !== "aims");
  if (kind === "check" && chosen("ladder")) wanted = wanted.filter((name) => name !== "target");
  for (const option of form.querySelectorAll("[data-for]")) {
    option.toggleAttribute("hidden", !wanted.includes(option.getAttribute("data-for") ?? ""));
  }
  words.value = target.value = "";
  words.required = ["cut", "line", "pass"].includes(kind);
  byId("ask").textContent = kind === "seat" ? say("seating") : (tapped.ask ?? "");
  byId("go").textContent = say("asks" in tapped ? "propose" : (VERBS[kind] ?? "roll"));
  [count.value, modifier.value] = ["1", "0"];
  return wanted.includes("words") ? words : byId("go");
}

export function composed() {
  const { kind, line = "", title } = button, text = words.value.trim();
  if (kind === "line") return `${line} ${text}`.trim();
  if (kind === "pass") return text;
  if (kind === "cut") return `${line} "${text.replaceAll('"', '""')}"`;
  if (kind === "dispute") return text ? `${line} # ${text}` : line;
  if (kind === "form") return [line, ...Array.from(form.querySelectorAll(`[data-for=${button.form}]`), wordsIn)].join("");
  return [
    line,
    kind === "dice" && `${count.valueAsNumber}${title}`,
    modifier.valueAsNumber && signed(modifier.valueAsNumber),
    ...pressed("#extras"),
    pressed("#aims").length && [button.joiner, ...pressed("#aims")].join(" "),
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
