// Keeps the screen on. The browser lets go of the lock whenever the page is hidden.

let isWanted = false;
let lock = null;
let changing = Promise.resolve();

function adjust() {
  changing = changing
    .then(async () => {
      const isHeld = lock && !lock.released;
      if (isHeld && !isWanted) await lock.release();
      else if (!isHeld && isWanted && !document.hidden)
        lock = await navigator.wakeLock?.request("screen");
    })
    .catch(() => {}); // Refused on a low battery, or before a first tap.
}

export function keepAwake(wanted) {
  isWanted = wanted;
  adjust();
}

document.addEventListener("visibilitychange", adjust);
