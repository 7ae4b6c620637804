// Saving the mark as it is made, and what happens when another marker is at the same answer.
import { isOnThePage, readMark, showMark, startControls, wordsOf } from "./controls.js";
import { $, element } from "./dom.js";
import { dropDraft, keepDraft, readDraft } from "./drafts.js";
import { isLeaving, reloadUnsaved, saveBeforeLeaving } from "./leaving.js";
import { regularly, report, request } from "./server.js";

const PAUSE_IN_TYPING = 700;
const page = $("#mark")?.dataset;
const address = location.pathname;
let version = Number(page?.version);
let changesMade = 0;
let changesSaved = 0;
let theirs = null;
let saving = Promise.resolve();
let timer;

const isSaved = () => changesSaved === changesMade;
const body = () => ({ version, about: page.about, rubric_version: page.rubricVersion, ...readMark() });
const inShort = (mark) => JSON.stringify([mark.items, mark.points, mark.before_deductions, mark.text.trim()]);
const asPoints = (score) => (score === null ? "–" : Number(score.toFixed(2)));

function changed(stillTyping) {
  changesMade++;
  keepDraft(address, body());
  $("#restored").hidden = true;
  $("#saved").textContent = "Saving…";
  clearTimeout(timer);
  timer = setTimeout(save, stillTyping ? PAUSE_IN_TYPING : 0);
}

// Saves go one after another, each naming the version that the last one made.
async function save() {
  clearTimeout(timer);
  saving = saving.then(send);
  await saving;
  return isSaved();
}

async function send() {
  if (isSaved()) return;
  const sent = changesMade;
  const problem = $("#points").validationMessage;
  const reply = problem ? { message: `Points: ${problem}` } : await request(address, body());
  report(reply);
  if (reply.status === 409 && reply.data) showConflict(reply.data);
  if (reply.status !== 200) {
    $("#saved").textContent = "Not saved";
    return;
  }
  version = reply.data.version;
  changesSaved = sent;
  $("#score").textContent = asPoints(reply.data.score);
  $("#again")?.remove();
  if (isSaved()) {
    dropDraft(address);
    $("#saved").textContent = "✓ Saved";
  } else keepDraft(address, body());
}

function showConflict(conflict) {
  theirs = conflict;
  $("#their-name").textContent = conflict.who;
  const score = `${asPoints(conflict.score)} / ${Number($("#points").max)}`;
  $("#their-score").textContent = conflict.score === null ? "no score yet" : score;
  $("#their-items").replaceChildren(...conflict.mark.items.map((item) => element("li", wordsOf(item))));
  $("#their-comment").textContent = conflict.mark.text;
  $("#conflict").hidden = false;
  $("#conflict").scrollIntoView({ block: "nearest" });
}

function settleConflict() {
  version = theirs.version;
  $("#conflict").hidden = true;
  changed(false);
}

// Both may have started from the same comment, which is then not said twice.
function joined(first, second) {
  if (first.includes(second)) return first;
  if (second.includes(first)) return second;
  return `${first}\n${second}`;
}

function keepTheirs() {
  const text = joined(theirs.mark.text ?? "", readMark().text.trim());
  if (!theirs.mark.items.every(isOnThePage)) {
    // They ticked an item that is newer than this page, which would save their mark without it.
    keepDraft(address, { ...theirs.mark, text, version: theirs.version, about: page.about });
    return reloadUnsaved();
  }
  showMark({ ...theirs.mark, text });
  settleConflict();
}

function restoreDraft(draft) {
  // The page may have been closed between a save and its reply.
  if (draft.about === page.about && inShort(draft) === inShort(readMark())) return dropDraft(address);
  if (draft.about === page.about) {
    showMark(draft);
    version = draft.version;
    changesMade++;
  } else $("#comment").value = draft.text; // Its points were for another text.
  $("#restored").hidden = false;
  $("#saved").textContent = "Not saved";
}

function discardDraft() {
  dropDraft(address);
  reloadUnsaved();
}

function showCompany({ here, elsewhere }) {
  $("#here").hidden = !here.length;
  $("#here").textContent = `This answer is also open with: ${here.join(", ")}.`;
  $("#elsewhere").textContent = elsewhere.length ? `· also marking: ${elsewhere.join(", ")}` : "";
}

async function keepOpen() {
  if (isLeaving()) return;
  const reply = await request(page.keepOpen, {});
  if (reply.status !== 200) return;
  showCompany(reply.data.company);
  $("#new-rubric").hidden = reply.data.rubric_version === Number(page.rubricVersion);
}

export function startMarking() {
  showMark(JSON.parse(page.given));
  showCompany(JSON.parse(page.company));
  const draft = readDraft(address);
  if (draft) restoreDraft(draft);
  startControls(changed);
  $("#keep")?.addEventListener("click", () => changed(false));
  $("#save-draft").addEventListener("click", () => changed(false));
  $("#drop-draft").addEventListener("click", discardDraft);
  $("#use-mine").addEventListener("click", settleConflict);
  $("#keep-theirs").addEventListener("click", keepTheirs);
  saveBeforeLeaving(save);
  addEventListener("beforeunload", (event) => !isSaved() && !isLeaving() && event.preventDefault());
  regularly(keepOpen);
}
