// Shows the game whose id is in the address's hash, or else the start screen.
import { Playing } from "./playing.js";
import * as shelf from "./shelf.js";
import { showShelf, tell } from "./start.js";

const byId = (id) => document.getElementById(id);
let playing;

async function followAddress() {
  const id = location.hash.slice(1);
  if (playing?.id === id) return;
  if (playing && !(await playing.leave())) return history.pushState(null, "", `#${playing.id}`);
  const hasLeft = Boolean(playing);
  const game = id ? await shelf.find(id) : undefined;
  playing = game && new Playing(game);
  if (!game) await showShelf();
  tell(id && !game ? "That game is not kept in this browser." : "", { trouble: true });
  byId("start").hidden = Boolean(game);
  byId("playing").hidden = !game;
  markUnkept();
  if (game) {
    for (const log of byId("kept-screen").querySelectorAll(".cr-log")) {
      log.scrollTop = log.scrollHeight;
    }
  } else if (hasLeft) {
    document.querySelector("h1").focus();
  }
}

function markUnkept() {
  document.body.classList.toggle("has-unkept", !shelf.allAreKept());
  byId("playing").classList.toggle("has-unkept", !shelf.isKept(playing?.id));
}

let navigation = shelf.adoptOldGames().then(followAddress);
addEventListener("hashchange", () => (navigation = navigation.then(followAddress, followAddress)));
addEventListener("beforeunload", (event) => {
  if (!shelf.allAreKept()) event.preventDefault();
});
for (const kind of ["change", "elsewhere"]) {
  shelf.events.addEventListener(kind, () => {
    markUnkept();
    if (!playing) showShelf();
  });
}
