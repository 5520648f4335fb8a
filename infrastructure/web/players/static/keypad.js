// Typing real faces. The server says which is missing, and what it can be.

import { byId } from "../../../present/html/static/dom.js";
import { element } from "./notes.js";
import { say } from "../../../present/html/static/words.js";

/** @typedef {{wanted: string, new_side: boolean, kind: string, words: string[]}} Needs */
/** @typedef {[string, boolean][]} Faces Each with whether it starts a new side. */

const keys = byId("keys"), face = byId("face", HTMLInputElement), enter = byId("enter");
/** @type {Record<string, string>} */
const SIGNS = { s: "♠", h: "♥", d: "♦", c: "♣" };
/** @type {{faces: Faces, needs: Needs | null, tryWith: (faces: Faces) => Promise<void>, record: () => void}} */
let now = { faces: [], needs: null, async tryWith() {}, record() {} };
/** @type {string[]} The face that the server is being asked about, and those tapped since. */
let tapped = [];

/** @param {string} word */
function pictured(word) {
  if (word === "joker") return keys.dataset.joker ?? word;
  return word.replace(/^-$/, "−").replace(/^(\d+|[AJQK])([shdc])$/, (_, rank, suit) => rank + SIGNS[suit]);
}

/** Fingers can be quicker than the network, so each face waits its turn. @param {string} word */
async function add(word) {
  const queue = tapped;
  if (queue.push(word) > 1) return;
  for (const each of queue) {
    const before = now;
    if (!before.needs || queue !== tapped) break;
    await before.tryWith([...before.faces, [each, before.needs.new_side]]);
    if (now === before) break;
  }
  queue.length = 0;
}

/** With no `needs`, the faces are complete. @param {typeof now} state */
export function showKeypad(state) {
  const { faces, needs } = (now = state), typed = faces.filter(([word]) => word);
  if (!typed.length) tapped = [];
  byId("wanted").textContent = needs ? say("wanted", { face: needs.wanted }) : say("complete");
  byId("typed").replaceChildren(...typed.map(([word, isNew]) => element("b", pictured(word), isNew ? "apart" : "")));
  byId("auto").hidden = !(needs?.new_side && typed.length);
  byId("erase").hidden = !typed.length;
  keys.className = `keys-${needs?.kind}`;
  keys.replaceChildren(...(needs?.words ?? []).map((word) => {
    const key = Object.assign(element("button", pictured(word)), { type: "button", value: word });
    key.addEventListener("click", () => add(word));
    return key;
  }));
  face.hidden = face.disabled = !needs || needs.words.length > 0;
  Object.assign(face, { value: "", inputMode: needs?.kind === "number" ? "numeric" : "text" });
  enter.hidden = Boolean(needs?.words.length);
  enter.textContent = needs ? (enter.dataset.next ?? "") : say("record");
  (face.hidden ? (keys.querySelector("button") ?? enter) : face).focus();
}

byId("auto").addEventListener("click", () => add("auto"));
byId("erase").addEventListener("click", () => now.tryWith(now.faces.slice(0, -1)));
byId("keypad").addEventListener("submit", (event) => {
  event.preventDefault();
  if (now.needs) add(face.value.trim());
  else now.record();
});
