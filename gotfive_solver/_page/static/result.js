// A result goes to the phone's share sheet, where there is one. If not, the page copies it.

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("[data-share]");
    if (!button || !navigator.share) return;
    event.stopPropagation();
    navigator.share({ text: button.dataset.copy }).catch(() => {});
  },
  true
);
