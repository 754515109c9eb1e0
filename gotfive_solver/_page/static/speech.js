// What a screen reader hears: each part of the screen that has changed, once.

let heard = [];

export function announceChanges(screen) {
  const parts = [...screen.querySelectorAll("[data-spoken]")].map((p) =>
    p.textContent.trim().replace(/\s+/g, " ")
  );
  const news = parts.filter((part) => !heard.includes(part));
  heard = parts;
  // By then the tap's own panel has closed. One that is still open silences all that is behind it.
  if (news.length) setTimeout(() => region().replaceChildren(news.join(". ")));
}

function region() {
  return document.querySelector("dialog[open] > [aria-live]") ?? document.getElementById("spoken");
}

const inPanel = document.getElementById("spoken").cloneNode();
inPanel.id = "spoken-in-panel";
document.getElementById("panel").append(inPanel);
document.getElementById("panel").addEventListener("close", () => inPanel.replaceChildren());
