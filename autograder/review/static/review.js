// Starts every page.
import { $ } from "./dom.js";
import { startForms } from "./forms.js";
import { startKeys } from "./keys.js";
import { reload, startLinks } from "./leaving.js";
import { startMarking } from "./marking.js";
import { startWatching } from "./server.js";

const YEAR = 365 * 24 * 60 * 60;

function remember(name, value) {
  document.cookie = `${name}=${encodeURIComponent(value)}; path=/; max-age=${YEAR}; SameSite=Lax`;
}

$("#marker")?.addEventListener("input", (event) => remember("marker", event.target.value));
$("#hide").addEventListener("change", (event) => {
  remember("hide", Number(event.target.checked));
  reload();
});

startWatching();
startLinks();
startForms();
if ($("#mark")) startMarking();
startKeys();
