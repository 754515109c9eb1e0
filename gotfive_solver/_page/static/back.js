// The browser's Back closes the panel, or else opens Home. Only after that does it leave the page.
// So the history has an entry of ours for a game on screen, and another for an open panel.

const state = { isInGame: false, hasPanel: false, isLeaving: false };
let travel = null; // Resolves our own move through the history, while one is under way.

const depth = () => history.state?.depth ?? 0;

// An address with a link in it is about to be replaced, and Back must not return to it.
const wantedDepth = () =>
  state.isLeaving ? 0 : Number(state.isInGame && !location.hash) + Number(state.hasPanel);

async function settle() {
  while (depth() > wantedDepth()) {
    await new Promise((resolve) => {
      travel = resolve;
      history.go(wantedDepth() - depth());
    });
    travel = null;
  }
  while (depth() < wantedDepth()) history.pushState({ depth: depth() + 1 }, "");
}

// Changes that come together make one move. The promise is kept once the history is in step.
let settled = Promise.resolve();
export function noteForBack(change) {
  Object.assign(state, change);
  return (settled = settled.then(settle, settle));
}

export function watchBack({ closePanel, openHome }) {
  // Going back to drop a panel's entry might load the page a second time.
  if (depth() > 1) history.replaceState({ depth: 1 }, "");
  addEventListener("popstate", () => {
    if (travel) return travel();
    if (state.hasPanel) return closePanel();
    if (!state.isInGame || location.hash) return;
    noteForBack({ isLeaving: true });
    openHome();
  });
}
