// The receipt: its place in the queue, until the result arrives.
import { showLocalTimes } from "./times.js";

const FIRST_PAUSE = 200;
const LONGEST_PAUSE = 4000;
// A class that asked often would slow the queue that it waits in.
const PAUSE_PER_PLACE = 100;
const LONGEST_PAUSE_IN_A_QUEUE = 15000;
const status = document.querySelector("#progress[data-ask]");

function say(words) {
  if (status.textContent !== words) status.textContent = words; // Or a screen reader would repeat it.
}

// In place, so that the keyboard's focus and a chosen file stay.
async function showResults() {
  const reply = await fetch(location.pathname);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const results = page.querySelector("#results");
  showLocalTimes(results);
  document.querySelector("#results").replaceWith(results);
  status.className = "unseen";
  say(page.querySelector("#progress").textContent);
}

async function look(pause) {
  let inQueue = 0;
  try {
    const reply = await fetch(status.dataset.ask);
    const progress = await reply.json();
    if (progress.state === "done") return await showResults();
    say(progress.message ?? progress.error);
    if (reply.status === 401) return;
    inQueue = Math.min((progress.place ?? 0) * PAUSE_PER_PLACE, LONGEST_PAUSE_IN_A_QUEUE);
  } catch {
    say("The server does not answer just now. Your work is stored, and this page keeps trying.");
  }
  setTimeout(look, Math.max(pause, inQueue), Math.min(1.3 * pause, LONGEST_PAUSE));
}

export function watchQueue() {
  if (status) setTimeout(look, FIRST_PAUSE, FIRST_PAUSE);
}
