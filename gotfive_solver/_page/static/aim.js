// A tap counts only for the control that it was aimed at. People take about half a second to see
// that the screen has changed, so for that long it matters what stood there before.

const REACTION = 600;
const SAME_SPOT = 40;
const DOUBLE_TAP = 500;
const CONTROLS = "button, label, summary";

let changes = [];
let lastTap = { at: -Infinity, x: 0, y: 0 };

function meaning(control) {
  if (!control) return "";
  const { key, tile, open } = control.dataset;
  const input = control.querySelector("input");
  const form = control.form?.dataset.do ?? "";
  const own =
    key ?? control.dataset.do ?? open ?? (input ? input.name + input.value : control.textContent);
  return form + (tile ? `${tile} ${control.classList.contains("seen")}` : own);
}

// To be called just before the screen or the panel changes. `isNews`: not by this device's tap.
export function noteChange(isNews) {
  const at = performance.now();
  const dialog = document.querySelector("dialog[open]");
  const layer = dialog ?? document.getElementById("screen");
  const controls = [...layer.querySelectorAll(CONTROLS)].map((c) => [
    c.getBoundingClientRect(),
    meaning(c),
  ]);
  changes = changes.filter((change) => at - change.at < REACTION);
  changes.push({ at, isNews, controls, hadPanel: Boolean(dialog) });
}

// "aimed"; "double" for the second half of a double tap; "moved" where news came in between.
export function judge({ detail, target, clientX: x, clientY: y }) {
  if (!detail) return "aimed"; // A key press, which follows the focus.
  const at = performance.now();
  const control = target.closest(CONTROLS);
  const now = meaning(control);
  const hasPanel = Boolean(document.querySelector("dialog[open]"));
  const isSameSpot = Math.hypot(x - lastTap.x, y - lastTap.y) < SAME_SPOT;
  if (control?.matches("button") && now === lastTap.now && at - lastTap.at < DOUBLE_TAP)
    return "double";
  for (const change of changes) {
    if (at - change.at >= REACTION || !(change.isNews || isSameSpot)) continue;
    const before = change.controls.find(
      ([r]) => x >= r.left && x <= r.right && y >= r.top && y <= r.bottom
    );
    const isOther =
      change.hadPanel !== hasPanel || (before ? before[1] !== now : now && isSameSpot);
    if (isOther) return change.isNews ? "moved" : "double";
  }
  lastTap = { at, x, y, now };
  return "aimed";
}
