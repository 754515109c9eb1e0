// Putting new HTML in place without losing what someone is in the middle of.

import { put } from "./patch.js";

const identity = ({ dataset }) => dataset.key ?? dataset.tile ?? dataset.open ?? dataset.do;
const scope = (input) => identity(input.closest("[data-key], form") ?? input);
const fieldOf = (input) =>
  `${scope(input)} ${input.name} ${input.type === "text" ? "" : input.value}`;

const nameOf = (control) => (control.matches("input") ? fieldOf(control) : identity(control));
const ticks = new Set(); // Of a checklist, which is left for a correction and then opened again.

export const forgetTicks = () => ticks.clear();
export const focusedIn = (container) =>
  container.contains(document.activeElement) && nameOf(document.activeElement);

// Once a person has touched a form, all of it is theirs: no later default replaces any part.
export function noteInput(input, revision) {
  if ("remember" in input.dataset)
    return input.checked ? ticks.add(input.value) : ticks.delete(input.value);
  if (input.form) input.form.dataset.touched ??= revision;
}

// Returns whether the focus was kept.
export function fill(container, html, keepsInput) {
  const focused = focusedIn(container);
  const all = (selector) => [...container.querySelectorAll(selector)];
  const inputs = () => all("input:not([type=file])");
  const isTheirs = (i) =>
    i.form?.dataset.touched || i.checked !== i.defaultChecked || i.value !== i.defaultValue;
  const typed = new Map(
    inputs()
      .filter(isTheirs)
      .map((input) => [fieldOf(input), input])
  );
  const titleOf = (part) => part.querySelector("summary").textContent;
  const unfolded = new Map(all("details").map((part) => [titleOf(part), part.open]));
  put(container, html);
  if (keepsInput) {
    for (const part of all("details")) part.open = unfolded.get(titleOf(part)) ?? part.open;
    for (const input of inputs()) restore(input, typed.get(fieldOf(input)));
  }
  for (const input of all("[data-remember]")) input.checked = ticks.has(input.value);
  for (const key of all("[data-grid] button:not([tabindex])")) key.tabIndex = -1;
  for (const grid of all("[data-grid]")) {
    if (!grid.querySelector("[tabindex='0']"))
      grid.querySelector("button")?.setAttribute("tabindex", 0);
  }
  all("form").forEach(showProgress);
  return focusOn(container, focused);
}

function restore(input, earlier) {
  if (!earlier) return;
  if (earlier.form?.dataset.touched) input.form.dataset.touched = earlier.form.dataset.touched;
  if (input.type === "text") return (input.value = earlier.value);
  input.checked = earlier.checked;
  if (input.checked && !input.defaultChecked) input.closest("details")?.setAttribute("open", "");
}

export function focusOn(container, name) {
  const same =
    name &&
    [...container.querySelectorAll("button:enabled, input")].find((c) => nameOf(c) === name);
  if (same && same !== document.activeElement) focusKey(same, { preventScroll: true });
  return Boolean(same);
}

// A grid is one stop for Tab; the arrows move within it.
function focusKey(key, options) {
  const keys = key.closest("[data-grid]")?.querySelectorAll("button") ?? [];
  for (const other of keys) other.tabIndex = other === key ? 0 : -1;
  key.focus(options);
}

export function moveInGrid(event) {
  const grid = event.target.closest("[data-grid]");
  const width = Number(grid?.dataset.grid);
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (!grid || !step) return;
  event.preventDefault();
  const keys = [...grid.querySelectorAll("button")];
  focusKey(keys[keys.indexOf(event.target) + step] ?? event.target);
}

// What a form showed about its first choice is no longer true of another.
export function showProgress(form) {
  const isChanged = [...form.querySelectorAll("[type=radio]")].some(
    (r) => r.checked !== r.defaultChecked
  );
  form.classList.toggle("changed", isChanged);
  offerWhatIsAccepted(form);
  // Each tile that is picked takes its place in the tray, in order.
  for (const place of form.querySelectorAll("[data-shows]")) {
    const picked = new FormData(form).getAll(place.dataset.shows);
    place.dataset.picked = picked.join(" ");
    place.style.order = picked[0] ?? "";
  }
}

function offerWhatIsAccepted(form) {
  for (const group of form.querySelectorAll("[data-at-least-one]")) {
    if (!group.querySelector(":checked")) group.elements[0].checked = true;
  }
  for (const choice of form.querySelectorAll("[data-needs]")) {
    const input = choice.querySelector("input");
    input.disabled = !form.elements[choice.dataset.needs].checked;
    if (input.disabled && input.checked) choice.closest("fieldset").elements[0].checked = true;
  }
  const named =
    [...form.querySelectorAll(".names input")].findLastIndex((field) => field.value.trim()) + 1;
  for (const count of form.querySelectorAll("[name=players]")) {
    count.disabled = Number(count.value) < named;
    if (Number(form.elements.players.value) < named) form.elements.players.value = named;
  }
}

export function fillNames({ form, dataset }) {
  const names = JSON.parse(dataset.fill);
  form
    .querySelectorAll(".names input")
    .forEach((field, place) => (field.value = names[place] ?? ""));
  form.elements.players.value = Math.min(names.length, 4);
  showProgress(form);
}

// Fields named "tiles.0", "tiles.1" make a list. They go into the action's event, if it has one.
export function valuesOf(form, submitter, into = {}) {
  const fields = [...new FormData(form)];
  if (submitter?.name) fields.push([submitter.name, submitter.value]);
  for (const [name, value] of fields) {
    const [key, place] = name.split(".");
    if (place === undefined) into[key] = value;
    else (into[key] ??= []).push(value);
  }
  return into;
}

// Things are put in order by tapping them in turn; with nothing to pick, it starts again.
export function pick(button) {
  const { form } = button;
  const order = form.querySelector("[data-order]");
  const keys = [...form.querySelectorAll("[data-pick]")].filter((key) => key.dataset.pick);
  if (!button.dataset.pick) {
    order.replaceChildren();
    return keys.forEach((key) => (key.disabled = false));
  }
  const field = {
    type: "hidden",
    name: `${order.dataset.order}.${order.children.length}`,
    value: button.dataset.pick,
  };
  order.append(
    button.firstElementChild.cloneNode(true),
    Object.assign(document.createElement("input"), field)
  );
  button.disabled = true;
  const left = keys.filter((key) => !key.disabled);
  if (left.length === 1) pick(left[0]);
  else if (left.length) left[0].focus({ preventScroll: true });
  else submit(form);
}

// Safari has no requestSubmit before version 16.
export function submit(form) {
  form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
}
