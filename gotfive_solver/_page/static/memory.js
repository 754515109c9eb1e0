// localStorage, or where that is blocked the tab's own name, which outlasts a reload.

function inName() {
  try {
    return { ...JSON.parse(window.name) };
  } catch {
    return {};
  }
}

export const memory = {
  get(key) {
    try {
      return inName()[key] ?? localStorage.getItem(key);
    } catch {
      return null;
    }
  },

  // Returns whether the value will outlast the tab.
  set(key, value) {
    try {
      localStorage.setItem(key, value);
      return true;
    } catch {
      window.name = JSON.stringify({ ...inName(), [key]: value });
      return false;
    }
  },
};
