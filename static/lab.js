// The lab's pages are rendered by the server. This adds keys, toasts and a few conveniences.

const TOAST_MILLISECONDS = 8000;
const one = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const on = (name, listener) => document.addEventListener(name, listener);

// Toasts

function showFailure(text) {
  const toast = one("#failure").content.firstElementChild.cloneNode(true);
  if (text) one("p", toast).textContent = text;
  const dialog = one("dialog[open]");
  if (dialog) one(".toast", dialog)?.remove();
  if (dialog) dialog.append(toast);
  else one("#toasts").replaceChildren(toast);
}

on("htmx:sendError", () => showFailure(one("#failure").dataset.offline));
on("htmx:responseError", ({ detail: { xhr } }) => {
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  showFailure(explained ? xhr.responseText : "");
});

// A faded toast stays in the page, so that the undo key still reaches its button.
function fadeLater(toast) {
  setTimeout(() => {
    if (toast.matches(":hover, :focus-within")) fadeLater(toast);
    else toast.hidden = true;
  }, TOAST_MILLISECONDS);
}

on("htmx:load", () => all(".toast.success:not([hidden])").forEach(fadeLater));

// Dialogs and forms

on("htmx:afterSwap", ({ target }) => {
  if (target.id === "editor") target.showModal();
});
on("saved", () => one("#editor").close());

on("click", ({ target }) => {
  target.closest("[data-dismiss]")?.closest(".toast").remove();
  target.closest("[data-close]")?.closest("dialog").close();
  const opener = target.closest("[data-dialog]");
  if (opener) one(opener.dataset.dialog).showModal();
  const toggle = target.closest(".menu-toggle");
  if (toggle) toggle.ariaExpanded = String(toggle.ariaExpanded !== "true");
});

on("change", ({ target }) => {
  if (target.matches("[data-select-all]")) {
    for (const box of target.form.elements) {
      if (box.name === target.dataset.selectAll) box.checked = target.checked;
    }
  }
  if (target.matches("[data-submit]")) target.form.requestSubmit();
});

// A half-typed thought outlives every swap of the page, except the one that saves it.
on("htmx:beforeSwap", ({ detail }) => {
  const form = detail.requestConfig.elt;
  if (form.matches("[data-clears]") && !detail.isError) form.reset();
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

on("selectionchange", () => {
  const selection = getSelection();
  const passage = one("[data-quotable]");
  const ends = [selection.anchorNode, selection.focusNode];
  if (!passage || selection.isCollapsed || !ends.every((end) => passage.contains(end))) return;
  const field = one("[data-quote]");
  if (field) field.value = selection.getRangeAt(0).toString();
});

// Keys

function moveRow(step) {
  const rows = all("[data-row]");
  const here = rows.indexOf(document.activeElement.closest("[data-row]"));
  rows[Math.max(here + step, 0)]?.focus();
}

// The page's own control comes first if it is showing, as the bar over a selection is.
function controlFor(key) {
  const controls = all(`[data-key="${CSS.escape(key)}"]`);
  const row = document.activeElement.closest("[data-row]");
  const ofPage = controls.filter((control) => !control.closest("[data-row]"));
  const usable = ofPage.filter((control) => !control.closest(".bulk") || control.offsetParent);
  return usable.at(-1) ?? controls.find((control) => row?.contains(control));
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
  if (!control || event.repeat || one("form.htmx-request")) return;
  event.preventDefault();
  if (control.matches("textarea, [type=search]")) control.focus();
  else control.click();
});
