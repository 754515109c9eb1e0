// Replaces only the parts of the play screen that have changed. Laying it all out again is the
// slowest part of a tap.

const FRAMES = "header, main, nav, div";

// What was last put in each container, before any script marked it.
const drawn = new WeakMap();

export function put(container, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const [before, after] = [drawn.get(container), template.content];
  drawn.set(container, after);
  if (before?.querySelector(".play") && after.querySelector(".play"))
    patch(container, before, after);
  else container.replaceChildren(document.importNode(after, true));
}

function patch(live, before, after) {
  const nodes = [...live.childNodes];
  if (nodes.length !== before.childNodes.length || nodes.length !== after.childNodes.length) {
    return live.replaceChildren(...document.importNode(after, true).childNodes);
  }
  nodes.forEach((node, place) => {
    const [was, now] = [before.childNodes[place], after.childNodes[place]];
    if (was.isEqualNode(now)) return;
    if (was.matches?.(FRAMES) && was.cloneNode().isEqualNode(now.cloneNode()))
      patch(node, was, now);
    else node.replaceWith(document.importNode(now, true));
  });
}
