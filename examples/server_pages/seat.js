import { mount } from "/table.js";

const clock = document.getElementById("clock-bar");

async function send(request) {
  const response = await fetch(location.pathname, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal: AbortSignal.timeout(request.do === "poll" ? 8000 : 60000),
  });
  const reply = await response.json();
  // Sending the same text again would not help, so the writer is told why.
  if (response.status === 413 && request.do === "write") return { refused: reply.detail };
  if (!response.ok) throw new Error(reply.detail);
  if (clock) showClock(reply);
  return reply;
}

function showClock({ lent, seconds, finished }) {
  const [timer, status, button] = clock.children;
  const { seat, names, turn } = clock.dataset;
  const absent = lent.split(" ").filter(Boolean);
  const named = (seats) =>
    seats.map((each) => (each === seat ? "you" : JSON.parse(names)[each])).join(", ");
  const others = named(absent);
  button.hidden = !absent.includes(seat);
  let words = others && `A bot is playing for ${others}.`;
  if (!button.hidden) words = "You were away, so a bot is playing for you.";
  if (finished) words = `A bot finished this game for ${named(finished.split(" "))}.`;
  if (status.textContent !== words) status.textContent = words;
  timer.textContent = seconds ? `Your turn: ${timeLeft(seconds)}.` : `Turn clock: ${turn}.`;
  timer.hidden = Boolean(words) && !seconds;
}

function timeLeft(seconds) {
  if (seconds === "0") return "time is up";
  if (seconds < 120) return `${seconds} s left`;
  if (seconds < 7200) return `${Math.round(seconds / 60)} min left`;
  return `${Math.round(seconds / 3600)} h left`;
}

const table = mount(document.getElementById("table"), send, { again: () => location.assign("/") });
// Any request that only a person makes takes the seat back, and this one does nothing else.
clock?.querySelector("button").addEventListener("click", () =>
  send({ do: "panel" })
    .catch(() => {})
    .then(table.refresh),
);
(async function poll() {
  await table.refresh().catch(() => {});
  setTimeout(poll, 700);
})();
