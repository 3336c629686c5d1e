// The lab's pages are rendered by the server. This adds keys, toasts and a few conveniences.

const TOAST_MILLISECONDS = 8000;
const one = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function showFailure(text) {
  const toast = one("#failure").content.firstElementChild.cloneNode(true);
  if (text) one("p", toast).textContent = text;
  one("#toasts").replaceChildren(toast);
}

document.addEventListener("htmx:sendError", () => showFailure(one("#failure").dataset.offline));
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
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

document.addEventListener("htmx:load", () => all(".toast.success:not([hidden])").forEach(fadeLater));

document.addEventListener("click", ({ target }) => {
  target.closest("[data-dismiss]")?.closest(".toast").remove();
  const opener = target.closest("[data-dialog]");
  if (opener) one(opener.dataset.dialog).showModal();
  const toggle = target.closest(".menu-toggle");
  if (toggle) toggle.ariaExpanded = String(toggle.ariaExpanded !== "true");
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-select-all]")) {
    for (const box of target.form.elements) {
      if (box.name === target.dataset.selectAll) box.checked = target.checked;
    }
  }
  if (target.matches("[data-submit]")) target.form.requestSubmit();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && (event.ctrlKey || event.metaKey)) return target.form?.requestSubmit();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || one("dialog[open]")) return;
  const typing = target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (typing && key !== "Escape") return;
  if (typing) target.blur();
  const control = one(`[data-key="${CSS.escape(key)}"]`, (typing && target.form) || document);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input, textarea")) control.focus();
  else control.click();
});
