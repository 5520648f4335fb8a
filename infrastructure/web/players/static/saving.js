// The one file that a player saves: the record, and then a line with what this phone witnessed.

import { receipt } from "../../../present/html/static/chain.js";
import { byId } from "../../../present/html/static/dom.js";
import { unhex } from "./joint.js";
import { element, warnings, worded } from "./notes.js";
import { allSent } from "./seat.js";
import { request } from "./server.js";
import { isLasting, session } from "./store.js";
import { chainOf, lastEntry, lastReceipt } from "./witness.js";
import { say } from "../../../present/html/static/words.js";

/** @typedef {import("./witness.js").Chain} Chain */

const unrecorded = () => allSent().filter(({ route, body }) => route === "play" && body.session === session);

/** One history's receipts and no other's: the earliest that the record does not bear out. @param {Chain} chain @param {string} record */
function receiptsFor(chain, record) {
  const links = Array.from(record.matchAll(/"link":"([0-9a-f]{64})"[^\n{[\]]*\}$/gm), (found) => found[1]);
  const histories = [...chain.former, ...(chain.doubted ? [chain.doubted] : []), chain];
  const denied = histories.find((history) => {
    const last = lastReceipt(history) ?? "", entry = parseInt(last);
    return receipt(entry, unhex(links[entry - 1] ?? "")) !== last;
  });
  return (denied ?? chain).receipts;
}

/** @type {string[]} The record's lines, for when the GM's laptop has closed. */
let held = [];
let isFetching = false;

const fetchRecord = async () => (await request("export.jsonl", { session }, { asText: true, patience: 60000 })).data;

/** @param {import("./witness.js").News} news */
export async function keepRecord({ after, records }) {
  if (after <= held.length && (held.length || !after)) held = [...held.slice(0, after), ...records];
  else if (!isFetching) {
    isFetching = true;
    held = (await fetchRecord())?.trimEnd().split("\n") ?? held;
    isFetching = false;
  }
}

async function saveRecord() {
  // Read before the record is asked for, which therefore holds every receipt.
  const chain = chainOf(session), sent = unrecorded();
  const isWhole = chain && held.length >= lastEntry(chain);
  const data = (await fetchRecord()) ?? (isWhole ? held.map((line) => `${line.trimEnd()}\n`).join("") : "");
  const witness = {
    receipts: chain ? receiptsFor(chain, data) : [],
    unrecorded: sent.filter(({ body }) => !data.includes(`"id":"${body.id}"`)).map(({ body, at }) => (
      { line: body.line, sent: new Date(at).toISOString().replace(/\.\d+/, ""), after: body.receipt }
    )),
    warnings: warnings().filter((note) => note.session === session).map(worded),
  };
  const href = URL.createObjectURL(new Blob([data, JSON.stringify({ witness }), "\n"], { type: "application/x-ndjson" }));
  Object.assign(document.createElement("a"), { href, download: "rollbook.jsonl" }).click();
  byId("saved").textContent = data ? "" : say("onlyReceipts");
}

/** @param {Chain | null} chain */
export function showProof(chain) {
  if (!chain?.receipts.length) return;
  const kept = say("holds", { count: chain.receipts.length, first: chain.first });
  byId("latest").textContent = lastReceipt(chain) ?? "";
  byId("kept").textContent = isLasting() ? kept : `${kept} ${say("unstored")}`;
  byId("unrecorded").replaceChildren(...unrecorded().filter(({ state }) => state === "refused").map(({ body, at }) => {
    const time = new Date(at).toTimeString().slice(0, 5);
    return element("li", say("unrecorded", { line: body.line, time }));
  }));
}

for (const button of document.querySelectorAll("[data-save]")) {
  button.addEventListener("click", (event) => {
    event.preventDefault();
    saveRecord();
  });
}
