// Runs `game.py` on Pyodide, and calls its functions for the page.
import { loadPyodide } from "./pyodide/pyodide.mjs";

async function start() {
  const pyodide = await loadPyodide();
  for (const wheel of ["attrs.whl", "cardrites.whl"]) {
    pyodide.unpackArchive(await (await fetch(wheel)).arrayBuffer(), "wheel");
  }
  pyodide.runPython(await (await fetch("game.py")).text());
  return pyodide.globals.get("call");
}

const ready = start().catch(() => {
  throw new Error("Python could not be loaded. Reload the page to try again.");
});
onmessage = async ({ data: [name, values] }) => {
  try {
    postMessage(JSON.parse((await ready)(name, JSON.stringify(values))));
  } catch (error) {
    console.error(error);
    postMessage({ error: error.message.trim().split("\n").at(-1) });
  }
};
