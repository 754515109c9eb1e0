// The sheet that slides over the screen.

import { noteChange } from "./aim.js";
import { noteForBack } from "./back.js";
import { fill } from "./forms.js";

const dialog = document.getElementById("panel");
const body = document.getElementById("panel-body");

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
    noteForBack({ hasPanel: true });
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
    noteForBack({ hasPanel: false });
    this.onClose();
  },
};

dialog.addEventListener("close", () => dialog.open || panel.close());
