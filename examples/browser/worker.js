// Runs `game.py` on Pyodide, and calls its functions for the page.
import { loadPyodide } from "./pyodide/pyodide.mjs";

async function start() {
  const code = fetch("code.zip").then((response) => response.arrayBuffer());
  const pyodide = await loadPyodide({ stdLibURL: new URL("stdlib.zip", location).href });
  pyodide.unpackArchive(await code, "zip");
  return pyodide.pyimport("game").call;
}

const ready = start().catch(() => {
  throw new Error("Python could not be loaded. Reload the page to try again.");
});
self.onmessage = async ({ data: [name, values] }) => {
  try {
    postMessage(JSON.parse((await ready)(name, JSON.stringify(values))));
  } catch (error) {
    console.error(error);
    postMessage({ error: error.message.trim().split("\n").at(-1) });
  }
};
