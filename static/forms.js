// What is typed or ticked stays in its tab until it is saved, and a double click counts as one.
// The lab and the admin both load this.

import { all, on, onDraw } from "./dom.js";

const FIELDS = "textarea, select, input:not([type=hidden], [type=file], [type=password], [type=submit])";
const UNKEPT = "[data-unkept], [data-submit], [data-select-all], .inline-group, #changelist-form";
const ASKED = "?asked";

const isBox = (field) => field.matches("[type=checkbox], [type=radio]");
const keyOf = (field) => (field.type === "checkbox" ? `${field.name}=${field.value}` : field.name);
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
const isKept = (field) =>
  field.matches(FIELDS) && field.form?.getAttribute("method") === "post" && !field.closest(UNKEPT);

// A draft belongs to the address that saves it, and a selection to the page that lists its rows.
function placeOf(form) {
  if (form.matches("[data-selection]")) return `selection:${location.pathname}`;
  return new URL(form.getAttribute("action") ?? "", location.href).pathname;
}

export const draftOf = (form) => JSON.parse(sessionStorage.getItem(placeOf(form))) ?? {};

export function revise(form, change) {
  const draft = draftOf(form);
  change(draft);
  sessionStorage.setItem(placeOf(form), JSON.stringify(draft));
}

on("input", ({ target: field }) => {
  if (!isKept(field)) return;
  revise(field.form, (draft) => {
    if (draft[keyOf(field)] !== valueOf(field)) delete draft[ASKED];
    draft[keyOf(field)] = valueOf(field);
    // It was typed over what the form showed then, which may no longer hold when it is saved.
    draft.shown ??= field.form.elements.shown?.value;
  });
});

function restore(form) {
  // The browser's own memory of a form would outlast saving it, and signing out.
  if (!form.matches("[data-unkept]")) form.setAttribute("autocomplete", "off");
  const { shown } = form.elements;
  if (form.querySelector(".errorlist")) {
    return revise(form, (draft) => (draft.shown = shown?.value));
  }
  const draft = draftOf(form);
  const asked = draft[ASKED];
  if (shown && draft.shown) shown.value = draft.shown;
  let outdated = form.dataset.asks === "unanswered";
  for (const field of [...form.elements].filter(isKept)) {
    const kept = draft[keyOf(field)];
    if (kept === undefined || !put(field, kept)) continue;
    outdated = true;
    field.closest("details")?.setAttribute("open", "");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  // An answer is not kept but asked for again, so that it follows the mode and the rules. So is a
  // question that was sent while an earlier one was being answered.
  if (asked && outdated && form.dataset.asks !== "asking") {
    form.dataset.asks = "asking";
    form.requestSubmit();
  }
}

// Whether that changed the field.
function put(field, kept) {
  const [property, value] = isBox(field)
    ? ["checked", field.type === "radio" ? field.value === kept : kept]
    : ["value", kept];
  const gone = field.options && ![...field.options].some((option) => option.value === kept);
  if (gone || field[property] === value) return false;
  field[property] = value;
  return value !== false || field.type !== "radio";
}

// The server names the address at which it last saved a form.
function dropSaved() {
  const saved = document.cookie.match(/(?:^|; )mind_saved=([^;]+)/);
  if (!saved) return;
  sessionStorage.removeItem(decodeURIComponent(saved[1]));
  document.cookie = "mind_saved=; max-age=0; path=/";
}

onDraw(() => {
  dropSaved();
  all("form[method=post]:not(dialog:not([open]) *)").forEach(restore);
});

// A box that was cleared stays so: its row was left out of the decision, to wait.
on("htmx:beforeSwap", ({ detail: { isError, requestConfig: { elt: form } } }) => {
  if (isError || !form.matches("[data-selection]")) return;
  revise(form, (draft) => all(":checked", form).forEach((box) => delete draft[keyOf(box)]));
});

on("change", ({ target }) => {
  if (target.matches("[data-submit]")) target.form.requestSubmit(target.form.elements.preview);
});

// Signing out or erasing leaves no text in any tab.

const tabs = new BroadcastChannel("mind");
tabs.onmessage = ({ data: signedOut }) => {
  sessionStorage.clear();
  if (signedOut) location.replace("/lab/sign-in/");
};

on("submit", ({ target: form }) => {
  if (form.matches("[data-asks]")) revise(form, (draft) => (draft[ASKED] = true));
  const signsOut = form.matches("#logout-form");
  if (signsOut || form.matches("[data-erases]")) {
    sessionStorage.clear();
    tabs.postMessage(signsOut);
  }
});

on("click", (event) => {
  const discards = event.target.closest("[data-discard]");
  if (discards) sessionStorage.removeItem(placeOf(discards.closest("form")));
  // By its second click, another rule may have moved under the pointer.
  if (event.detail > 1 && event.target.closest("button:not(.menu-toggle), [type=submit]")) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });
