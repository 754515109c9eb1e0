// An iPhone gives the reader's text size to one font alone, which is 17px by default.
// Every other browser puts it in `rem` by itself.
if (window.CSS && CSS.supports("(-webkit-touch-callout: none) and (font: -apple-system-body)")) {
  const follow = () => {
    const sample = document.body.appendChild(document.createElement("p"));
    sample.style.font = "-apple-system-body";
    const scale = parseFloat(getComputedStyle(sample).fontSize) / 17;
    sample.remove();
    document.documentElement.style.fontSize = `${100 * Math.min(Math.max(scale, 1), 2)}%`;
  };
  follow();
  document.addEventListener("visibilitychange", follow);
}
