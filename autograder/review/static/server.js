// Requests, and saying what became of the server when they fail.
import { $, withinSite } from "./dom.js";
import { draftsAsFragment } from "./drafts.js";

const SECONDS_BETWEEN_LOOKS = 5;
const NO_REPLY = { status: 0 };
let lastHeard = 0;

// Resolves to the status and the body. The status is 0 if the server is gone, which the page then says.
export async function request(address, body) {
  const options = body && {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": document.body.dataset.csrf ?? "" },
    body: JSON.stringify(body),
  };
  try {
    const reply = await fetch(address, options);
    if (reply.status === 404) return showGone("restarted");
    const isJson = reply.headers.get("Content-Type") === "application/json";
    const content = isJson ? { data: await reply.json() } : { message: await reply.text() };
    $("#gone").hidden = true;
    lastHeard = Date.now();
    return { status: reply.status, ...content };
  } catch {
    return showGone("stopped");
  }
}

function showGone(how) {
  lastHeard = 0;
  $("#gone").className = how;
  $("#gone").hidden = false;
  return NO_REPLY;
}

// Says why a request to save was refused, or clears what was said of the last.
export function report(reply) {
  $("#trouble").hidden = !reply.message;
  $("#trouble b").textContent = `Not saved. ${reply.message}`;
  $("#reload").hidden = reply.status !== 409;
}

export async function isAlive() {
  if (Date.now() - lastHeard < 1000) return true;
  return (await request(document.body.dataset.alive)) !== NO_REPLY;
}

export function regularly(look) {
  setInterval(look, 1000 * SECONDS_BETWEEN_LOOKS);
  addEventListener("focus", look);
}

export function startWatching() {
  regularly(isAlive);
  $("#move")?.addEventListener("submit", (event) => {
    event.preventDefault();
    const pasted = new URL($("#address").value);
    const token = pasted.pathname.split("/")[1];
    // In a new tab, so that a mistyped address costs nothing.
    open(`${pasted.origin}/${token}/${withinSite(location.pathname)}${draftsAsFragment()}`);
  });
}
