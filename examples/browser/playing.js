// One game of the shelf, on the table.
import { python } from "./python.js";
import * as shelf from "./shelf.js";
import { mount } from "./table.js";

const byId = (id) => document.getElementById(id);
const CATCH_UP_PAUSE = 400;

export class Playing {
  #game;
  #table;
  #isLoaded = false;
  #isBehind = false;
  #catchUpTimer;
  #leaving = new AbortController();

  constructor(game) {
    this.id = game.id;
    this.#game = game;
    // With several people, the kept screen is the one that asks who is looking.
    byId("kept-screen").innerHTML = game.screen ?? "";
    byId("table-status").textContent = "Loading Python. You can play in a few seconds.";
    byId("table").hidden = true;
    this.#table = mount(byId("table"), (request) => this.#send(request), {
      key: game.id,
      again: () => byId("back").click(),
    });
    const { signal } = this.#leaving;
    shelf.events.addEventListener("elsewhere", () => this.#catchUp(), { signal });
    // A tab that was asleep has heard nothing.
    document.addEventListener("visibilitychange", () => this.#catchUp(), { signal });
  }

  // Says whether the game was left, which the writer may refuse if some text is not kept.
  async leave() {
    byId("table").querySelector("[data-do=skip]")?.click();
    const allSent = !this.#isLoaded || (await this.#table.flush());
    if (!allSent && !confirm("Some of your writing is not kept. Leave the game anyway?")) {
      return false;
    }
    this.#leaving.abort();
    clearTimeout(this.#catchUpTimer);
    for (const id of ["kept-screen", "table"]) byId(id).replaceChildren();
    return true;
  }

  // A busy table ignores `refresh`, so this tries until the table has asked what is new.
  #catchUp() {
    this.#isBehind = true;
    clearTimeout(this.#catchUpTimer);
    const again = () => {
      if (!this.#isBehind) return;
      this.#table.refresh();
      this.#catchUpTimer = setTimeout(again, CATCH_UP_PAUSE);
    };
    again();
  }

  async #send(request) {
    if (request.do === "poll") this.#isBehind = false;
    try {
      const reply = await this.#storedReply(request);
      if (!this.#isLoaded && !this.#leaving.signal.aborted) this.#showTable();
      return reply;
    } catch (error) {
      if (!this.#isLoaded && !this.#leaving.signal.aborted) {
        byId("table-status").textContent = error.message;
      }
      throw error;
    }
  }

  // A request starts from the game as it is stored. If another tab stores first, it starts again.
  async #storedReply(request) {
    for (;;) {
      // If another tab has deleted the game, playing on puts it back.
      const before = (await shelf.find(this.id)) ?? this.#game;
      const { save, pack, screen } = before;
      const { reply, changes } = await python("answer", {
        save,
        pack,
        request,
        is_listed: Boolean(screen),
      });
      this.#game = changes ? { ...before, ...changes, played: Date.now() } : before;
      // A game that could not be stored is tried again, since there may be room now.
      const isStored = !changes && shelf.isKept(this.id);
      if (isStored || (await shelf.replace(before, this.#game))) {
        return shelf.isKept(this.id) ? reply : { ...reply, unstored: "yes" };
      }
    }
  }

  #showTable() {
    this.#isLoaded = true;
    for (const id of ["kept-screen", "table-status"]) byId(id).replaceChildren();
    byId("table").hidden = false;
    if (document.activeElement !== byId("back")) byId("table").querySelector(".cr-screen").focus();
  }
}
