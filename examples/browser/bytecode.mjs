// Runs `bytecode.py` on Pyodide: node bytecode.mjs PYODIDE SOURCES SITE
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, sources, site] = process.argv.slice(2).map((path) => resolve(path));
const { loadPyodide } = await import(pathToFileURL(resolve(folder, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/sources", sources);
pyodide.mountNodeFS("/site", site);
try {
  pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf-8"));
} catch (error) {
  // Left to itself, node would print all of Pyodide's source with the error.
  console.error(error.message);
  process.exitCode = 1;
}
