// Starts every page for students. Each works without it, but for the sign-in link.
import { startDropping } from "./dropping.js";
import { watchQueue } from "./progress.js";
import { showLocalTimes } from "./times.js";

function signInByLink() {
  const form = document.querySelector("#sign-in");
  if (!form || location.pathname !== new URL(form.action).pathname || !location.hash) return;
  form.key.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  form.submit();
}

signInByLink();
addEventListener("hashchange", signInByLink);
showLocalTimes(document);
startDropping();
watchQueue();
