// What leaves the page: the game's file, and a link.

import { panel } from "./panel.js";
import { say, words } from "./toast.js";

export async function download(transport) {
  const reply = await transport.request("download");
  if (reply.error) return say(reply.error, true);
  panel.close();
  (transport.save ?? save)("game.json", reply.file);
}

export function save(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = name;
  link.click();
}

// Over plain HTTP there is no clipboard object, only the old command.
export async function copy(button) {
  const { copy: given } = button.dataset;
  const text = given.startsWith("#") ? location.origin + location.pathname + given : given;
  if (navigator.clipboard) await navigator.clipboard.writeText(text);
  else {
    const field = Object.assign(document.createElement("textarea"), { value: text });
    button.after(field);
    field.select();
    document.execCommand("copy");
    field.remove();
  }
  say(words.copied);
}
