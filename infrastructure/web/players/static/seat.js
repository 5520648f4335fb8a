// This phone's seat, and the requests that it has sent and not yet seen in the log.

import { hmac, unhex } from "./joint.js";
import { notify } from "./notes.js";
import { pause, request } from "./server.js";
import { campaign, load, loadAll, save, session } from "./store.js";
import { hex, sha256 } from "../../../present/html/static/sha256.js";

/** @typedef {{line?: string, receipt?: string, bits?: string, commitment?: string, plan?: string, who?: string, pass?: string}} Fields */
/**
 * @typedef {object} Sent
 * @property {"seat" | "play"} route
 * @property {Fields & {id: string, session: string, secret: string}} body
 * @property {{command: any, call: number | null, after: number} | null} told What `try` said, and how far the log went.
 * @property {number} at
 * @property {"waiting" | "answered" | "refused"} state
 */

const encoder = new TextEncoder();

/** @param {number} bytes */
export const random = (bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

/** @returns {{secret: string, holder: string, stamp: string} | null} The stamp never leaves this phone. */
export const ownSeat = () => load(`seat:${campaign}`);

export function newSeat() {
  const secret = random(32);
  save(`seat:${campaign}`, { secret, holder: hex(sha256(encoder.encode(secret))), stamp: random(32) });
}

/** @param {string} nonce @param {string} evening @param {Fields} fields */
function idFor(nonce, evening, { line, receipt, bits, commitment, plan }) {
  const text = JSON.stringify([nonce, evening, line, receipt, bits, commitment, plan].map((each) => each ?? ""));
  return nonce + hex(hmac(unhex(ownSeat()?.stamp ?? ""), encoder.encode(text))).slice(0, 32);
}

/**
 * An id is stamped over its request, so any tab can tell what this phone sent, however long ago.
 * @param {string} evening @param {Fields & {id: string}} recorded
 */
export const isOurs = (evening, recorded) => recorded.id === idFor(recorded.id.slice(0, 16), evening, recorded);

/** @param {string} id @returns {Sent | null} */
export const sentAs = (id) => load(`sent:${campaign}:${id}`);

/** @param {string} id @param {Sent | null} sent */
export const keepSent = (id, sent) => save(`sent:${campaign}:${id}`, sent);

/** @returns {Sent[]} */
export const allSent = () => loadAll(`sent:${campaign}:`).sort((one, other) => one.at - other.at);

export const unanswered = () => allSent().filter((sent) => sent.state === "waiting");

/** @type {Map<string, Promise<string>>} */
const deliveries = new Map();

/**
 * It is stored before it is sent, so that a reload cannot roll it again.
 * @param {Sent["route"]} route @param {Fields} fields @param {Sent["told"]} told
 */
export function send(route, fields, told = null) {
  const id = idFor(random(8), session, fields), body = { ...fields, id, session, secret: ownSeat()?.secret ?? "" };
  keepSent(id, { route, body, told, at: Date.now(), state: "waiting" });
  return { id, refusal: deliver(id) };
}

/** Sends the same request until it is answered. Gives the words of a refusal, if it gets one. @param {string} id */
export function deliver(id) {
  const delivery = deliveries.get(id) ?? untilAnswered(id);
  deliveries.set(id, delivery);
  return delivery;
}

/** @param {string} id */
async function untilAnswered(id) {
  for (let sent = sentAs(id); sent?.state === "waiting"; sent = sentAs(id)) {
    const { data, refusal, retry } = await request(sent.route, {}, { body: sent.body });
    if (sentAs(id)?.state !== "waiting") return refusal?.error ?? "";
    if (data) {
      keepSent(id, { ...sent, state: "answered" });
    } else if (refusal) {
      // Once bits have gone, the GM may have seen the faces.
      if (sent.body.bits) notify(sent.body.session, "refused", { line: sent.body.line, reason: refusal.error, id });
      keepSent(id, sent.body.bits ? { ...sent, state: "refused" } : null);
      return refusal.error;
    } else {
      await pause(retry ?? 0);
    }
  }
  return "";
}
