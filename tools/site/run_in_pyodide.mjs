// node run_in_pyodide.mjs PYODIDE SCRIPT LIBRARY: runs a script on the library that the app will
// have.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, script, library] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });
python.mountNodeFS("/library", library);
python.mountNodeFS(
  python.runPython("import site; site.getsitepackages()[0]"),
  join(library, "site-packages")
);
try {
  python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
