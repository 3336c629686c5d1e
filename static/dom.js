export const one = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const on = (name, listener, options) => document.addEventListener(name, listener, options);

// Runs once the page is there, and again after each part of it is drawn anew.
export function onDraw(listener) {
  on("DOMContentLoaded", listener);
  on("htmx:afterSettle", listener);
}
