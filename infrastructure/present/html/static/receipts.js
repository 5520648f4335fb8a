// The box in which a player checks receipts. Its markup and sentences are in receipts.html.
import { receiptsIn } from "./chat.js";
import { byId } from "./dom.js";
import { alteredBefore, eveningsOf, judge, receiptFor } from "./verdicts.js";
import { sentencesOf } from "./words.js";

/** @typedef {import("./verdicts.js").Evening} Evening */
/** @typedef {import("./verdicts.js").Judged} Judged */
/** @typedef {ReturnType<typeof sentencesOf>} Say */

/** @param {string} tag @param {string} text */
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {Judged} judged @param {Say} say */
function itemFor({ given, verdict, evening, entry, altered }, say) {
  const meant = evening && entry && receiptFor(entry, evening.links[entry - 1] ?? "");
  const values = { evening: evening?.name, entry, altered: altered?.name, meant };
  const isPlaced = evening && (verdict === "slip" || verdict === "changed");
  const sentence = isPlaced ? `${verdict}_at` : verdict === "other_evening" && !entry ? "other_evening_unplaced" : verdict;
  const item = document.createElement("li");
  Object.assign(item.dataset, { verdict }, evening && { evening: evening.name }, entry && { entry });
  item.append(element("code", given.text), " ", element("span", say(sentence, values)));
  return item;
}

/** What is wrong with the record itself, whatever the receipts. @param {Evening[]} evenings @param {Say} say */
function damageOf(evenings, say) {
  for (const evening of evenings) {
    if (evening.damage) return say("damaged", { evening: evening.name, entry: evening.damage });
    const altered = alteredBefore(evening, evenings);
    if (altered) return say("unlinked", { evening: evening.name, altered: altered.name });
  }
  return "";
}

/** The answer's code, its sentence, and any milder tone. @param {Judged[]} judged @param {Evening[]} evenings @param {Say} say */
function overall(judged, evenings, say) {
  const bad = judged.filter(({ verdict }) => verdict !== "matches"), damage = damageOf(evenings, say);
  if (damage) return ["failed", damage];
  if (!bad.length) return ["passed", say(judged.length > 1 ? "all_pass" : "one_passes", { count: judged.length })];
  if (bad.length < judged.length && bad.every(({ verdict }) => verdict === "other_evening")) {
    /** @param {string} where @param {number} count */
    const counted = (where, count) => say(`${count > 1 ? "many" : "one"}_${where}`, { count });
    return ["failed", `${counted("here", judged.length - bad.length)}; ${counted("elsewhere", bad.length)}. ${say("not_shown_here")}`, "elsewhere"];
  }
  return ["failed", say(judged.length > 1 ? "some_fail" : "one_fails", { count: bad.length, total: judged.length })];
}

/** @param {() => Promise<import("./verdicts.js").Line[]>} evenings The record's lines, in file order. */
export function watchReceipts(evenings) {
  const form = byId("check", HTMLFormElement), pasted = byId("receipt", HTMLTextAreaElement);
  const answer = byId("checked"), list = byId("receipts-found"), say = sentencesOf(byId("receipts"));
  /** @type {Promise<Evening[]> | undefined} */
  let record;

  /** @param {string} code @param {string} sentence @param {Judged[]} judged */
  function show(code, sentence, judged = [], tone = "") {
    Object.assign(answer.dataset, { answer: code, tone });
    answer.textContent = sentence;
    list.replaceChildren(...judged.map((each) => itemFor(each, say)));
  }

  async function check() {
    const text = pasted.value, receipts = receiptsIn(text);
    if (!receipts.length) return show("none", say("none"));
    show("", say("checking"));
    const known = await (record ??= Promise.resolve().then(evenings).then(eveningsOf)).catch(() => []);
    if (pasted.value !== text) return;
    if (!known.length) return show("failed", say("unreadable"));
    const judged = judge(receipts, known), [code, sentence, tone] = overall(judged, known, say);
    show(code, sentence, judged, tone);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  pasted.addEventListener("input", (event) => {
    show("", "");
    if (event instanceof InputEvent && event.inputType === "insertFromPaste") check();
  });
  pasted.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    check();
  });
  form.hidden = false;
}
