"use strict";
const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];
const numberIn = (field) => (field?.value ? Number(field.value) : null);

// Resolves to the reply, or to null once the page says why nothing was saved.
async function post(address, body) {
  let message = "Is `dimred review` still running?";
  try {
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch(address, { method: "POST", headers, body: JSON.stringify(body) });
    $("#trouble").hidden = reply.ok;
    if (reply.ok) return await reply.json();
    message = (await reply.text()) + (reply.status === 409 ? " Reload the page to see it as it is now." : "");
  } catch {
    $("#trouble").hidden = false;
  }
  $("#trouble").textContent = `Not saved. ${message}`;
  return null;
}

// Saves go one after another, each naming the version that the last one made.
const mark = $("#mark");
let unsaved = false, inFlight = 0, saving = Promise.resolve(), timer;

function save() {
  clearTimeout(timer);
  saving = saving.then(async () => {
    if (!unsaved) return;
    unsaved = false;
    inFlight++;
    const reply = await post(location.pathname, {
      version: Number(mark.dataset.version),
      about: mark.dataset.about,
      items: $$("[name=item]:checked").map((box) => box.value),
      points: numberIn($("#points")),
      text: $("#comment").value,
    });
    inFlight--;
    if (reply) {
      mark.dataset.version = reply.version;
      $("#score").textContent = reply.score === null ? "–" : Number(reply.score.toFixed(2));
    } else unsaved = true;
    $("#saved").textContent = !reply ? "Not saved" : unsaved ? "Saving…" : "✓ Saved";
  });
  return saving;
}

function changed(delay = 0) {
  unsaved = true;
  $("#saved").textContent = "Saving…";
  clearTimeout(timer);
  timer = setTimeout(save, delay);
}

async function whenSaved(action) {
  await save();
  if (!unsaved) action();
}

if (mark) {
  const give = (points, tick) => {
    $$("[name=item]").forEach(tick);
    $("#points").value = points;
    changed();
  };
  $$("[name=item]").forEach((box) => (box.onchange = () => give(box.dataset.worth ? "" : $("#points").value, () => {})));
  $("#nothing").onclick = () => give(0, (box) => (box.checked &&= !(box.dataset.worth > 0)));
  $("#full").onclick = () => give($("#points").max, (box) => (box.checked &&= !(box.dataset.worth < 0)));
  $("#points").oninput = $("#comment").oninput = () => changed(700);
  $("#keep")?.addEventListener("click", () => changed());
  addEventListener("beforeunload", (event) => (unsaved || inFlight) && event.preventDefault());
  $$("a[href^='/']").forEach((link) => (link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    whenSaved(() => location.assign(link.href));
  }));
}

$$("form").forEach((form) => (form.onsubmit = (event) => {
  event.preventDefault();
  const { version, about } = form.dataset;
  const body = { version: Number(version), about, text: form.elements.text?.value ?? "", points: numberIn(form.elements.points) };
  form.inert = true;  // A second press must not add or set aside a second thing.
  whenSaved(() => {}).then(async () => {
    if (!unsaved && (await post(form.dataset.post, body))) location.reload();
    else form.inert = false;
  });
}));
$$("details").forEach((box) => box.querySelector("summary").addEventListener("click", () =>
  setTimeout(() => box.open && box.querySelector("input")?.focus())));

const remember = (name, value) => (document.cookie = `${name}=${encodeURIComponent(value)}; path=/; SameSite=Strict`);
$("#marker").value = decodeURIComponent(document.cookie.match(/(?:^|; )marker=([^;]*)/)?.[1] ?? "");
$("#marker").oninput = (event) => remember("marker", event.target.value);
$("#hide").onchange = (event) => {
  remember("hide", Number(event.target.checked));
  whenSaved(() => location.reload());
};

addEventListener("keydown", (event) => {
  const focused = event.target, modified = event.ctrlKey || event.metaKey;
  const typing = focused.matches("textarea, input:not([type=checkbox])");
  const finishing = event.key === "Enter" && (modified || focused.id === "points");
  if (event.key === "Escape" || (event.key === "Enter" && focused.id === "marker")) return focused.blur();
  if (!finishing && (typing || modified || event.altKey || event.repeat)) return;
  if (event.key === "Enter" && focused.matches(":is(a, button, summary):focus-visible")) return;
  const target = $$("[data-key]").find((each) => each.dataset.key === event.key);
  if (!target) return;
  event.preventDefault();
  if (target.matches("textarea, [type=number]")) target.focus();
  else target.click();
});
// A button that was clicked must not swallow the next Enter.
addEventListener("click", (event) => event.detail && event.target.closest("button, summary")?.blur());
