// Handing in: a file dropped anywhere on the page is sent at once.
const form = document.querySelector("#hand-in");

function say(words) {
  document.querySelector("#sending").textContent = words;
  form.scrollIntoView({ block: "nearest" });
}

function beforeSending(event) {
  const [file] = form.file.files;
  const { megabytes } = form.dataset;
  if (file.size > megabytes * 2 ** 20) {
    event.preventDefault();
    return say(`Not handed in: the file is over ${megabytes} MB. Clear its largest outputs, and save it.`);
  }
  form.querySelector("button").disabled = true; // A double click would hand it in twice.
  say(`Sending ${file.name}. It is not handed in until you see a receipt.`);
}

function onDrop(event) {
  event.preventDefault();
  document.body.classList.remove("dragging");
  const { files, items } = event.dataTransfer;
  if (files.length !== 1 || items[0].webkitGetAsEntry()?.isDirectory) {
    return say("Not handed in: drop one file at a time, or a zip of several.");
  }
  form.file.files = files;
  form.requestSubmit();
}

export function startDropping() {
  if (!form) return;
  form.addEventListener("submit", beforeSending);
  addEventListener("drop", onDrop);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  // For a page that the browser brings back from memory.
  addEventListener("pageshow", () => (form.querySelector("button").disabled = false));
}
