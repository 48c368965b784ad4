// The page around the table. Python runs in a worker, so the page answers while a bot thinks.
import { mount } from "./table.js";

const byId = (id) => document.getElementById(id);
const worker = new Worker("worker.js", { type: "module" });
const waiting = [];
worker.onmessage = ({ data }) => waiting.shift()(data);
worker.onerror = () => (byId("status").textContent = "Python could not be loaded.");

async function python(name, ...values) {
  worker.postMessage([name, values]);
  const { result, saved, error } = await new Promise((resolve) => waiting.push(resolve));
  if (error) throw new Error(error);
  if (saved) keep(saved);
  return result;
}

// Each tab keeps its own game, and a new tab starts from the game that was played last.
function keep(saved) {
  try {
    for (const store of [sessionStorage, localStorage]) store.setItem("cardrites", saved);
  } catch {
    byId("status").textContent = "This browser will not keep the game, so use Save.";
  }
}

async function telling(work) {
  try {
    await work();
  } catch (error) {
    byId("status").textContent = error.message;
  }
}

async function begin(name, ...values) {
  await python(name, ...values);
  byId("status").textContent = "";
  mount(byId("table"), (request) => python("click", request));
}

async function download(name) {
  const [file, text] = await python(name);
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: file }).click();
}

const mayReplace = async () =>
  !(await python("has_writing")) || confirm("This replaces what you have written. Have you saved it?");
const deal = () => begin("deal", ...byId("game").value.split(" "));

byId("new").onclick = () => telling(async () => (await mayReplace()) && deal());
byId("save").onclick = () => telling(() => download("save"));
byId("journal").onclick = () => telling(() => download("journal"));
byId("open").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) =>
  telling(async () => {
    const bytes = new Uint8Array(await target.files[0].arrayBuffer());
    target.value = "";
    if (await mayReplace()) await begin("load", bytes);
  });

const kept = sessionStorage.getItem("cardrites") ?? localStorage.getItem("cardrites");
telling(() => (kept ? begin("load", new TextEncoder().encode(kept)) : deal()));
