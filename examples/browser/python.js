// Calls the functions of `game.py`. They run in a worker, so the page answers while a bot thinks.

const worker = new Worker("worker.js", { type: "module" });
const broken = new Promise((resolve) => {
  worker.onerror = () =>
    resolve({ error: "Python could not be loaded. Reload the page to try again." });
});
const waiting = [];
worker.onmessage = ({ data }) => waiting.shift()(data);

export async function python(name, values) {
  worker.postMessage([name, values]);
  const answer = new Promise((resolve) => waiting.push(resolve));
  const { result, error } = await Promise.race([answer, broken]);
  if (error) throw new Error(error);
  return result;
}
