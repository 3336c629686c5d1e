// Every action draws the whole page again. This keeps one's place in it.

import { all, on, one, onDraw } from "./dom.js";

let order = [];
let focus = null;
let view = null;

const proposal = () => one("#proposal .clauses")?.textContent;
const rowAt = (element) => element.closest("[data-row]");

export function moveRow(step) {
  const rows = all("[data-row]");
  rows[Math.max(rows.indexOf(rowAt(document.activeElement)) + step, 0)]?.focus();
}

on("htmx:beforeSwap", ({ target, detail: { shouldSwap, requestConfig: { elt, verb } } }) => {
  if (!shouldSwap || !target.matches("#frame, #results")) return;
  if (verb === "get" || elt.matches(".mode")) order = [];
  if (one("#editor").contains(elt)) one("#editor").close();
  view = { top: scrollY, proposal: proposal() };
  const active = document.activeElement;
  const typing = active.matches("textarea, input[id]:not([type=checkbox])") && !elt.contains(active);
  // Once a field's text is saved, the keys are the page's again, so that the undo key works.
  if (verb === "post" && elt.contains(active) && active.matches("textarea")) active.blur();
  focus = typing ? { id: active.id } : { row: all("[data-row]").indexOf(rowAt(active)) };
});

// A decision changes the ranking, but rows do not jump about while they are being decided.
function keepOrder() {
  const rows = all("tr[data-row][id]");
  order = [...new Set([...order, ...rows.map((row) => row.id)])];
  const places = new Map(order.map((id, place) => [id, place]));
  for (const body of new Set(rows.map((row) => row.parentElement))) {
    const sorted = [...body.children].sort((a, b) => places.get(a.id) - places.get(b.id));
    if (sorted.some((row, place) => row !== body.children[place])) body.append(...sorted);
  }
}

function keepFocus() {
  const rows = all("[data-row]");
  const again = focus?.id ? document.getElementById(focus.id) : rows[Math.min(focus?.row, rows.length - 1)];
  again?.focus({ preventScroll: true });
  focus = null;
}

function keepView() {
  if (!view) return;
  scrollTo({ top: view.top });
  if (proposal() !== view.proposal) one("#proposal")?.scrollIntoView({ block: "nearest" });
  view = null;
}

// Selections

const boxesOf = (master) => all(`[name="${master.dataset.selectAll}"]`, master.form);

function showWhetherAllAreSelected(root) {
  for (const master of all("[data-select-all]", root)) {
    master.checked = boxesOf(master).every((box) => box.checked);
  }
}

on("change", ({ target }) => {
  if (target.matches("[data-select-all]")) {
    for (const box of boxesOf(target)) {
      box.checked = target.checked;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
  } else if (target.form) showWhetherAllAreSelected(target.form);
});

onDraw(() => {
  keepOrder();
  keepFocus();
  keepView();
  showWhetherAllAreSelected(document);
});
