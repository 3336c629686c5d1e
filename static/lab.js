// The lab's pages are rendered by the server. This adds keys, toasts and a few conveniences.

import { all, on, one, onDraw } from "./dom.js";
import "./forms.js";
import { moveRow } from "./rows.js";

const TOAST_MILLISECONDS = 8000;

// Toasts

function showFailure(text) {
  const toast = one("#failure").content.firstElementChild.cloneNode(true);
  if (text) one("p", toast).textContent = text;
  const dialog = one("dialog[open]");
  if (dialog) one(".toast", dialog)?.remove();
  if (dialog) dialog.append(toast);
  else one("#toasts").replaceChildren(toast);
}

function showBeside(field, text) {
  const refusal = one("#refusal").content.firstElementChild.cloneNode(true);
  refusal.textContent = text;
  field.after(refusal);
  field.ariaInvalid = "true";
  field.focus();
}

on("htmx:beforeRequest", ({ target }) => {
  for (const refusal of all("[data-refusal]", target.closest("form") ?? target)) {
    refusal.previousElementSibling.ariaInvalid = null;
    refusal.remove();
  }
});
on("htmx:sendError", () => showFailure(one("#failure").dataset.offline));
on("htmx:responseError", ({ target, detail: { xhr } }) => {
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const field = one(`[name="${xhr.getResponseHeader("Mind-Field")}"]:not([type=hidden], [type=checkbox], button)`, target.closest("form") ?? target);
  if (field) showBeside(field, xhr.responseText);
  else showFailure(explained ? xhr.responseText : "");
});

// A page with nothing to say leaves the last toast, and so its Undo, where it is.
on("htmx:oobBeforeSwap", ({ detail }) => {
  all("#toasts .error").forEach((toast) => toast.remove());
  detail.shouldSwap = detail.fragment.querySelector(".toast") !== null;
});

// A faded toast stays in the page, so that the undo key still reaches its button.
function fadeLater(toast) {
  setTimeout(() => {
    if (toast.matches(":hover, :focus-within")) fadeLater(toast);
    else toast.hidden = true;
  }, TOAST_MILLISECONDS);
}

onDraw(() => all(".toast.success:not([hidden])").forEach(fadeLater));

// Dialogs and forms

on("htmx:afterSwap", ({ target }) => {
  if (target.id === "editor") target.showModal();
});

on("click", ({ target }) => {
  target.closest("[data-dismiss]")?.closest(".toast").remove();
  target.closest("[data-close]")?.closest("dialog").close();
  const opener = target.closest("[data-dialog]");
  if (opener) one(opener.dataset.dialog).showModal();
  const toggle = target.closest(".menu-toggle");
  if (toggle) toggle.ariaExpanded = String(toggle.ariaExpanded !== "true");
});

// A form that comes back with its mistakes marked is a page like any other.
on("htmx:beforeSwap", ({ detail }) => {
  const isPage = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/html");
  if (detail.xhr.status === 400 && isPage) Object.assign(detail, { shouldSwap: true, isError: false });
});

// Filters that are not set stay out of the address.
on("htmx:configRequest", ({ target, detail: { formData: values } }) => {
  if (!target.closest("[role=search]")) return;
  for (const name of new Set(values.keys())) {
    const set = values.getAll(name).filter(Boolean);
    values.delete(name);
    set.forEach((value) => values.append(name, value));
  }
});

// A triple click selects up to the start of whatever follows the passage.
on("selectionchange", () => {
  const [selection, passage, field] = [getSelection(), one("[data-quotable]"), one("[data-quote]")];
  if (!field || !passage || !selection.rangeCount) return;
  const words = selection.getRangeAt(0).cloneRange();
  if (!words.intersectsNode(passage)) return;
  if (!passage.contains(words.startContainer)) words.setStart(passage, 0);
  if (!passage.contains(words.endContainer)) words.setEnd(passage, passage.childNodes.length);
  if (!words.toString().trim()) return;
  field.value = words.toString();
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

// Keys

// A selection comes before the row that has the focus: that of its table, or else the first.
function controlFor(key) {
  const controls = all(`[data-key="${CSS.escape(key)}"]`);
  const [row, table] = ["[data-row]", "[data-selection]"].map((part) => document.activeElement.closest(part));
  const ofSelection = (control) =>
    control.closest(".bulk") && one("[data-row] :checked", control.form) && (table ?? control.form) === control.form;
  return (
    controls.find(ofSelection) ??
    controls.findLast((control) => !control.closest("[data-row], .bulk")) ??
    controls.find((control) => row?.contains(control))
  );
}

on("keydown", (event) => {
  const { target } = event;
  const key = event.key.toLowerCase();
  if (key === "enter" && (event.ctrlKey || event.metaKey)) return target.form?.requestSubmit();
  if (event.ctrlKey || event.metaKey || event.altKey || one("dialog[open]")) return;
  if (target.matches("textarea, select, input:not([type=checkbox], [type=radio])")) {
    if (key === "escape") target.blur();
    return;
  }
  if (key === "j" || key === "k") return moveRow(key === "j" ? 1 : -1);
  const control = controlFor(key);
  if (!control || event.repeat || one(".htmx-request:is(form, button)")) return;
  event.preventDefault();
  if (control.matches("textarea, [type=search]")) control.focus();
  else control.click();
});
