// What a player can't read or can't tap, on the screen or the panel that is on top.
({ notch, homeBar }) => {
  const faults = new Set();
  const layer = document.querySelector("dialog[open]") ?? document.getElementById("screen");
  const name = (node) =>
    (node.textContent.trim() || node.ariaLabel || node.className).replace(/\s+/g, " ").slice(0, 50);
  const isShown = (part) =>
    part.checkVisibility({ visibilityProperty: true }) &&
    !part.closest(".unseen, .confetti, svg, details:not([open]) > :not(summary)");
  const safeArea = { left: 0, right: innerWidth, top: notch, bottom: innerHeight - homeBar };
  const outX = (own, box) => Math.max(box.left - own.left, own.right - box.right) > 1;
  const outY = (own, box) => Math.max(box.top - own.top, own.bottom - box.bottom) > 1;

  function isClipped(rect, parent) {
    // A line's box is taller than its letters.
    let own = new DOMRect(rect.x, rect.y + rect.height * 0.2, rect.width, rect.height * 0.6);
    for (let box = parent; box !== document.body; box = box.parentElement) {
      const edges = box.getBoundingClientRect();
      if (box.matches(".recent") && own.left >= edges.right) return false; // Left out whole, for want of room.
      if (box.matches(".page, #panel-body")) own = new DOMRect(own.x, edges.y + 2, own.width, 1);
      if (box.matches(".pool > .long")) own = new DOMRect(edges.x, own.y, 1, own.height);
      const holdsItsText =
        getComputedStyle(box).overflow !== "visible" || box.matches("button, .option > span, .bar");
      if (holdsItsText && (outX(own, edges) || outY(own, edges))) return true;
      if (box === layer) break;
    }
    return outX(own, safeArea) || outY(own, safeArea);
  }

  const texts = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode());) {
    if (!isShown(text.parentElement)) continue;
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\p{N}]+|\S/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const rects = [...range.getClientRects()].filter((rect) => rect.width);
      if (rects.some((rect) => isClipped(rect, text.parentElement)))
        faults.add(`clipped: ${name(text)}`);
      const isALink = text.data.includes("://") || text.parentElement.closest("[role=img]");
      if (!isALink && rects.some((rect) => rect.top > rects[0].top + 2))
        faults.add(`broken in mid-word: ${word}`);
    }
  }

  const veils = [...document.querySelectorAll(".toast, #pending, #stale")];
  for (const veil of veils) veil.style.pointerEvents = "auto";
  const scroller = layer.querySelector(".page, #panel-body");
  const start = scroller?.scrollTop;
  for (const control of layer.querySelectorAll("h1, button, label, summary, a, input[type=text]")) {
    if (!isShown(control)) continue;
    if (control.closest(".page, #panel-body, .pool > .long"))
      control.scrollIntoView({ block: "center", inline: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    if (!width) continue;
    if (outY(control.getBoundingClientRect(), safeArea))
      faults.add(`outside the safe area: ${name(control)}`);
    for (const [across, down] of [
      [0.5, 0.5],
      [0.2, 0.2],
      [0.8, 0.2],
      [0.2, 0.8],
      [0.8, 0.8],
    ]) {
      const onTop = document.elementFromPoint(x + across * width, y + down * height);
      if (!control.contains(onTop)) faults.add(`covered: ${name(control)}`);
    }
  }
  const close = layer.querySelector(".close");
  for (let top = 0; close && top < scroller.scrollHeight; top += 20) {
    scroller.scrollTop = top;
    const { x, y, width, height } = close.getBoundingClientRect();
    const below = document
      .elementsFromPoint(x + width / 2, y + height / 2)
      .find((part) => !close.contains(part));
    if (below.closest("button, label, summary"))
      faults.add(`under the close button: ${name(below)}`);
  }
  for (const veil of veils) veil.style.pointerEvents = "";
  for (const pool of layer.querySelectorAll(".pool > .long")) pool.scrollLeft = 0;
  if (scroller) scroller.scrollTop = start;
  return [...faults];
};
