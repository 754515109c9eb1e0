// Written for browsers too old to read the other scripts. Both features came with the oldest
// browsers that the page works in.
if (!window.HTMLDialogElement || !window.structuredClone) {
  document.getElementById("too-old").removeAttribute("hidden");
  document.getElementById("screen").setAttribute("hidden", "");
}
