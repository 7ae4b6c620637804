// What was typed and is not yet saved. The browser keeps it through a reload, a crash or a refusal.
import { withinSite } from "./dom.js";

const PREFIX = `${document.body.dataset.drafts}:`;
const FRAGMENT = "#drafts=";
const keyOf = (address) => PREFIX + withinSite(address);

export const readDraft = (address) => JSON.parse(localStorage.getItem(keyOf(address)));
export const keepDraft = (address, draft) => localStorage.setItem(keyOf(address), JSON.stringify(draft));
export const dropDraft = (address) => localStorage.removeItem(keyOf(address));

// A browser keeps each port's storage apart, so drafts reach a restarted server in the address's fragment.
export function draftsAsFragment() {
  const drafts = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
  return FRAGMENT + encodeURIComponent(JSON.stringify(drafts));
}

if (location.hash.startsWith(FRAGMENT)) {
  const drafts = JSON.parse(decodeURIComponent(location.hash.slice(FRAGMENT.length)));
  for (const [key, draft] of drafts) localStorage.setItem(key, draft);
  history.replaceState(null, "", location.pathname);
}
