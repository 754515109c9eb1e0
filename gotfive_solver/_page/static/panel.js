// The sheet that slides over the screen. It has an entry in the history, so that Back closes it.

import { noteChange } from "./aim.js";
import { fill } from "./forms.js";

const dialog = document.getElementById("panel");
const body = document.getElementById("panel-body");
let isGoingBack = false;

export const panel = {
  dialog,
  body,
  shown: null, // The reply on show, with its `path` if it follows the game.
  onClose() {},

  show(reply, { isNews = false } = {}) {
    const isSame = reply.html === this.shown?.html;
    this.shown = reply;
    if (isSame) return;
    noteChange(isNews);
    const keptFocus = fill(body, reply.html, isNews);
    if (!dialog.open) dialog.showModal();
    enterHistory();
    if (!isNews) body.scrollTop = 0;
    if (keptFocus) return;
    (body.querySelector("[autofocus]") ?? document.getElementById("panel-title")).focus({
      preventScroll: true,
    });
  },

  close({ isNews = false } = {}) {
    if (!this.shown) return;
    noteChange(isNews);
    this.shown = null;
    dialog.close();
    body.replaceChildren();
    if (history.state?.panel && !isGoingBack) {
      isGoingBack = true;
      history.back();
    }
    this.onClose();
  },
};

function enterHistory() {
  if (!history.state?.panel && !isGoingBack) history.pushState({ panel: true }, "");
}

addEventListener("popstate", () => {
  const wasOurs = isGoingBack;
  isGoingBack = false;
  if (!wasOurs) panel.close();
  else if (panel.shown) enterHistory();
});
dialog.addEventListener("close", () => dialog.open || panel.close());
if (history.state?.panel) history.replaceState(null, "");
