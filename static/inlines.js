// Drafts of the admin's inline rows. Their fields are named by position, which moves when a row is
// added elsewhere, so a row is kept whole, by its id, with what it showed when it was typed over.

import { all, on, one } from "./dom.js";
import { draftOf, revise } from "./forms.js";

const rowsOf = (group) => all(".form-row:not(.empty-form)", group);
const fieldsOf = (row) => all("[name]", row).map((field) => [field.name.replace(/^.*?-\d+-/, ""), field]);
const idOf = (row) => one("[name$=-id]", row).value;

function stateOf(field) {
  if (field.type === "checkbox") return { checked: field.checked };
  return { value: field.value, label: field.selectedOptions?.[0]?.text };
}

function keep(group) {
  const rows = rowsOf(group).map((row) => Object.fromEntries(fieldsOf(row).map(([name, field]) => [name, stateOf(field)])));
  revise(group.closest("form"), (draft) => (draft[group.id] = rows));
}

function put(field, { checked, value, label }) {
  if (field.type === "checkbox") return void (field.checked = checked || field.disabled);
  // An autocomplete holds only the option that was chosen.
  if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(label, value));
  field.value = value;
  django.jQuery(field).trigger("change.select2");
}

function restore(group, kept) {
  const blank = rowsOf(group).filter((row) => !idOf(row));
  const added = () => (one(".add-row a", group).click(), rowsOf(group).at(-1));
  for (const states of kept) {
    const id = states.id.value;
    const row = id ? rowsOf(group).find((each) => idOf(each) === id) : (blank.shift() ?? added());
    if (row) fieldsOf(row).forEach(([name, field]) => states[name] && put(field, states[name]));
  }
}

function watch(group) {
  const form = group.closest("form");
  const kept = draftOf(form)[group.id];
  if (one(".errorlist", form)) keep(group);
  else if (kept) restore(group, kept);
  // The autocomplete tells only jQuery of a choice, and the calendar only moves the focus.
  django.jQuery(group).on("input change", () => keep(group));
  django.jQuery(group).on("focusin", ".vDateField", ({ target }) => target.value !== target.defaultValue && keep(group));
  on("formset:removed", () => setTimeout(() => keep(group)));
}

// After the admin's own scripts have added their links and menus.
addEventListener("load", () => window.django?.jQuery(() => all(".inline-group").forEach(watch)));
