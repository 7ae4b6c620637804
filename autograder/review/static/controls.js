// The boxes, buttons and fields that make up a mark. How they add up is the server's to say.
import { $, $$ } from "./dom.js";

const boxes = $$("[name=item]");
const worth = (box) => Number(box.dataset.worth);
const isDeduction = (box) => worth(box) < 0;
const ticked = () => boxes.filter((box) => box.checked);
let beforeDeductions = null;

const boxOf = (item) => boxes.find((box) => box.value === item);
export const isOnThePage = (item) => Boolean(boxOf(item));
export const wordsOf = (item) => boxOf(item)?.dataset.text ?? "An item that they have just added";

export function readMark() {
  return {
    items: ticked().map((box) => box.value),
    points: $("#points").value ? Number($("#points").value) : null,
    before_deductions: beforeDeductions,
    text: $("#comment").value,
  };
}

export function showMark(mark) {
  for (const box of boxes) box.checked = mark.items.includes(box.value);
  setPoints(mark.points, mark.before_deductions);
  $("#comment").value = mark.text ?? "";
}

function setPoints(points, start = null) {
  $("#points").value = points ?? "";
  setStart(start);
}

function setStart(start) {
  beforeDeductions = start;
  $("#start").hidden = start === null;
  $("#start b").textContent = start;
}

function afterTick(box) {
  if (worth(box) > 0) return setPoints(null);
  if (!isDeduction(box)) return;
  const given = readMark().points ?? beforeDeductions;
  if (!ticked().some(isDeduction)) return setPoints(given);
  // Where no item earns anything, a deduction can only mean "from full marks".
  const fallback = boxes.some((each) => worth(each) > 0) ? null : Number($("#points").max);
  setPoints(null, given ?? fallback);
}

function give(points, contradicts) {
  for (const box of boxes.filter(contradicts)) box.checked = false;
  setPoints(points);
}

function repeat() {
  const previous = JSON.parse($("#repeat").dataset.mark);
  showMark({ ...previous, text: $("#comment").value || previous.text });
}

// `changed` is told whether the marker is still typing.
export function startControls(changed) {
  function on(target, event, action) {
    target?.addEventListener(event, () => {
      action();
      changed(event === "input");
    });
  }
  for (const box of boxes) on(box, "change", () => afterTick(box));
  on($("#nothing"), "click", () => give(0, (box) => worth(box) > 0));
  on($("#full"), "click", () => give(Number($("#points").max), isDeduction));
  on($("#repeat"), "click", repeat);
  on($("#points"), "input", () => setStart(null));
  $("#comment").addEventListener("input", () => changed(true));
}
