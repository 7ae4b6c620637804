export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

export function element(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

// The part of an address that stays the same when the server is started again.
export const withinSite = (address) => address.slice(document.body.dataset.root.length);
