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

const ready = start();
onmessage = async ({ data: [name, values] }) => {
  try {
    const plain = values.map((value) => (value instanceof Uint8Array ? [...value] : value));
    postMessage(JSON.parse((await ready)(name, JSON.stringify(plain))));
  } catch (error) {
    postMessage({ error: error.message });
  }
};
