// Where an answer is shown: beside whatever caused it, and in the foot of the page.
import { byId } from "../../../present/html/static/dom.js";
import { parsed } from "./morph.js";
import { say } from "../../../present/html/static/words.js";

const reply = document.createElement("div");
reply.id = "reply";
reply.dataset.own = "";

export const dismiss = () => reply.remove();

/** @param {Element | null} cause @param {string | Node} content HTML from the server, or a node. */
export function showBeside(cause, content) {
  const close = document.createElement("button");
  close.type = "button";
  close.className = "dismiss";
  close.textContent = "×";
  close.setAttribute("aria-label", say("close"));
  close.addEventListener("click", dismiss);
  reply.replaceChildren(close, typeof content === "string" ? parsed(content) : content);
  ((cause?.isConnected && cause.closest("[data-beside]")) || byId("said")).append(reply);
  reply.scrollIntoView({ block: "nearest" });
}

/** @param {Element | null} cause @param {string} text */
export function showProblem(cause, text) {
  const problem = document.createElement("p");
  problem.className = "refusal";
  problem.setAttribute("role", "alert");
  problem.textContent = text;
  showBeside(cause, problem);
}

/** @param {string} line @param {string} kind */
export function showLine(line, kind) {
  const code = document.createElement("code");
  code.textContent = line;
  code.title = line;
  byId("ran").className = kind;
  byId("ran").replaceChildren(code);
}
