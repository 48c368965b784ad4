// Carries a table's requests between a notebook's output and its kernel.

export default {
  render({ model, el }) {
    // Each view of the widget hears every reply, so a request has a name of its own.
    const waiting = new Map();
    const send = (request) =>
      new Promise((resolve, reject) => {
        const id = String(Math.random());
        waiting.set(id, { resolve, reject });
        try {
          model.send({ id, request });
        } catch (error) {
          error.advice = "This table's kernel has stopped. Run its cell again.";
          reject(error);
        }
      });
    el.style.setProperty("--cr-height", "min(100dvh - 10rem, 46rem)");
    el.classList.toggle("cr-replay", model.get("_replays"));
    const table = mount(el, send, { key: model.get("_key"), again: () => send({ do: "again" }) });
    model.on("msg:custom", ({ id, reply, error }) => {
      if (!waiting.has(id) && reply?.at) table.refresh();
      if (error) waiting.get(id)?.reject(new Error(error));
      else waiting.get(id)?.resolve(reply);
      waiting.delete(id);
    });
  },
};
