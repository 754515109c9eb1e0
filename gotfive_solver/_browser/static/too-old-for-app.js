// Written for browsers too old to read the other scripts. Pyodide needs Safari 16.4, which
// brought DecompressionStream; Firefox 114, which brought module workers; or Chrome 112.
(function () {
  var hasModuleWorkers = false;
  try {
    // A browser that knows of module workers reads `type`. The error keeps any from starting.
    new Worker("", {
      get type() {
        hasModuleWorkers = true;
        throw new Error("only asking");
      },
    });
  } catch (error) {}
  var chrome = /Chrome\/(\d+)/.exec(navigator.userAgent);
  if (hasModuleWorkers && window.DecompressionStream && !(chrome && chrome[1] < 112)) return;
  document.documentElement.setAttribute("data-python", "failed");
  document.documentElement.setAttribute("data-failure", "old");
})();
