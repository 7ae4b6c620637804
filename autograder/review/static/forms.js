// The small forms: rubric items, overrides and holds. Each posts its fields, and the page is then read again.
import { $$, element } from "./dom.js";
import { dropDraft, keepDraft, readDraft } from "./drafts.js";
import { leave } from "./leaving.js";
import { report, request } from "./server.js";

const typedFields = (form) => [...form.querySelectorAll("input:not([type=hidden]), select, textarea")];

function bodyOf(form) {
  const filled = [...new FormData(form)].filter(([, value]) => value);
  const { version, about } = form.dataset;
  const agreed = form.querySelector(".effects") ? effectsShown(form) : undefined;
  return { version, about, agreed, ...Object.fromEntries(filled) };
}

const effectsShown = (form) => [...form.querySelectorAll(".effects p")].map((line) => line.textContent);
const clearEffects = (form) => form.querySelector(".effects")?.remove();

function showEffects(form, lines) {
  clearEffects(form);
  const box = document.createElement("div");
  box.className = "effects advice";
  box.role = "alert";
  const cancel = element("button", "No");
  cancel.type = "button";
  cancel.onclick = () => clearEffects(form);
  box.append(...lines.map((line) => element("p", line)), element("button", "Yes, do it"), " ", cancel);
  form.append(box);
}

async function submit(form, address) {
  const reply = await request(form.dataset.post, bodyOf(form));
  report(reply);
  if (reply.status !== 200) return false;
  if (reply.data.effects) {
    showEffects(form, reply.data.effects);
    return false;
  }
  dropDraft(address);
  location.reload();
  return true;
}

function startForm(form) {
  const address = `${form.dataset.post} ${form.dataset.about}`;
  const box = form.closest("details");
  const fields = typedFields(form);
  const draft = readDraft(address);
  if (draft && fields.length) {
    for (const field of fields) field.value = draft[field.name];
    box?.classList.add("drafted");
  }
  form.addEventListener("input", () => {
    clearEffects(form);
    keepDraft(address, Object.fromEntries(new FormData(form)));
  });
  form.addEventListener("reset", () => {
    clearEffects(form);
    dropDraft(address);
    box.classList.remove("drafted");
    box.open = false;
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // A double click on a button that removes is not a yes to effects that nobody has read.
    if (!fields.length && !event.submitter.matches(".effects *")) clearEffects(form);
    leave(() => submit(form, address));
  });
}

// At once, so that no letter that follows is taken for a shortcut.
export function openBox(box) {
  box.open = true;
  typedFields(box)[0]?.focus();
}

export function startForms() {
  $$("form[data-post]").forEach(startForm);
  for (const summary of $$("summary")) {
    summary.addEventListener("click", (event) => {
      if (summary.parentElement.open) return;
      event.preventDefault();
      openBox(summary.parentElement);
    });
  }
}
