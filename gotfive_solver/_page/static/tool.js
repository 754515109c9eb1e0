// The switch that says what a tap on a number does. It moves only at the player's own tap.

import { memory } from "./memory.js";

const positions = () => [...document.querySelectorAll("#screen [name=tool]")];

export const toolInHand = () => positions().find((input) => input.checked)?.value;

// Its position is kept, and not its name: at another level of help, Cross stands where Why stood.
export function keepTool(game) {
  if (!toolInHand()) return;
  memory.set("tool", `${game} ${positions().findIndex((input) => input.checked)}`);
  document.querySelector("#screen .play").dataset.tool = toolInHand();
}

// After the screen is drawn anew, or the page is reloaded. Another game starts from the first.
export function restoreTool(game) {
  const [keptFor, place] = (memory.get("tool") ?? "").split(" ");
  if (!positions().length) return memory.set("tool", "");
  (positions()[keptFor === String(game) ? place : 0] ?? positions()[0]).checked = true;
  keepTool(game);
}

export function takeTool(name, game) {
  const input = positions().find(({ value }) => value === name);
  if (input) input.checked = true;
  keepTool(game);
}
