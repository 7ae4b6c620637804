// Shortcuts: a key does what the visible element with that `data-key` does.
import { $$ } from "./dom.js";
import { openBox } from "./forms.js";
import { isLeaving } from "./leaving.js";

function use(target) {
  if (target.matches("summary")) return openBox(target.parentElement);
  if (!target.matches("textarea, [type=number]")) return target.click();
  target.focus();
  if (target.matches("textarea")) target.setSelectionRange(target.value.length, target.value.length);
  else target.select(); // So that typing replaces the number.
}

function stopTyping(field) {
  field.blur();
  field.closest("details")?.removeAttribute("open");
}

function onKey(event) {
  const focused = event.target;
  const isEnter = event.key === "Enter";
  const modified = event.ctrlKey || event.metaKey;
  const typing = focused.matches("textarea, select, input:not([type=checkbox])");
  if (event.isComposing) return;
  if (isLeaving()) {
    // Escape stops the next page from loading, and would leave this one frozen.
    if (event.key === "Escape") event.preventDefault();
    return;
  }
  if (event.key === "Escape" || (isEnter && focused.id === "marker")) return stopTyping(focused);
  if (isEnter && event.repeat && !focused.matches("textarea")) return event.preventDefault();
  const finishing = isEnter && (modified || focused.id === "points");
  if (!finishing && (typing || modified || event.altKey || event.repeat)) return;
  if (isEnter && focused.matches(":is(a, button, summary):focus-visible")) return;
  const target = $$("[data-key]").find((each) => each.dataset.key === event.key && !each.closest("[hidden]"));
  if (!target) return;
  event.preventDefault();
  use(target);
}

export function startKeys() {
  addEventListener("keydown", onKey);
  // A button that was clicked must not swallow the next Enter.
  addEventListener("click", (event) => event.detail && event.target.closest("button, summary")?.blur());
}
