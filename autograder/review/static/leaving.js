// Going to another page. From the moment that is asked for, no key or click changes this one.
import { $, $$ } from "./dom.js";
import { isAlive } from "./server.js";

let leaving = false;
let save = async () => true;

export const isLeaving = () => leaving;

// `saver` resolves to whether all is saved.
export function saveBeforeLeaving(saver) {
  save = saver;
}

function freeze(frozen) {
  leaving = frozen;
  for (const part of $$("nav, main")) part.inert = frozen;
}

// `go` resolves to whether the page is on its way out.
export async function leave(go) {
  if (leaving) return;
  const focused = document.activeElement;
  freeze(true);
  if ((await save()) && (await go())) return;
  freeze(false);
  focused.focus(); // Or the rest of a sentence would be taken for shortcuts.
}

function navigate(action) {
  return leave(async () => {
    if (!(await isAlive())) return false;
    action();
    return true;
  });
}

export const reload = () => navigate(() => location.reload());

// For when saving is what failed. The drafts come back with the page.
export function reloadUnsaved() {
  freeze(true);
  location.reload();
}

export function startLinks() {
  for (const link of $$("a[href^='/']:not([download])")) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      navigate(() => location.assign(link.href));
    });
  }
  $("#reload").addEventListener("click", reloadUnsaved);
  // A page that the browser brings back from memory is frozen, and out of date.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
