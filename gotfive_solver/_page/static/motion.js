// Marks what a change of the screen has brought as `fresh`, for motion.css to set it moving.

const PARTS = ".pool .tile, [data-chip], .my-rack .tile.own, .sheet-keys button, #last, .guide";

function stateOf(part) {
  const { key, chip, tile } = part.dataset;
  return tile
    ? `${tile} ${part.classList[0]}`
    : (key ?? (chip ? `chip ${chip}` : part.textContent));
}

export const statesIn = (screen) => new Set([...screen.querySelectorAll(PARTS)].map(stateOf));

export function markFresh(screen, before) {
  for (const part of screen.querySelectorAll(PARTS))
    part.classList.toggle("fresh", !before.has(stateOf(part)));
}
