// Shows a seat's screen, and passes its clicks and typing back. It knows no rule.

const TYPING_PAUSE = 250;
const RETRY_PAUSE = 2000;
const PATIENCE = 5000;
const FRAME_PAUSE = 400;
const SENTENCE_PAUSE = 200;

export function mount(element, send, { key = location.pathname } = {}) {
  const table = new Screen(element, send, key);
  return { refresh: () => table.refresh(), flush: () => table.flush() };
}

class Screen {
  #last = {};
  #queue = Promise.resolve();
  #requests = 0;
  #pictures = new Pictures();
  #written = new Set();
  #isUnstored = false;
  #places = new Map();
  #strays = new Strays();
  #trouble = "";
  #told = "";
  #isAdvancing = false;
  #sending = Promise.resolve();
  #troubleTimer;
  #typingTimer;
  #skip = null;

  constructor(element, send, key) {
    this.send = send;
    this.drafts = new Drafts(key);
    this.screen = made("div", { className: "cr-screen", tabIndex: -1 });
    this.content = made("div");
    this.banner = made("div", { className: "cr-banner", role: "status" });
    this.voice = made("div", { className: "cr-voice" });
    this.voice.setAttribute("aria-live", "polite");
    this.screen.append(this.content, this.banner, this.voice);
    element.replaceChildren(made("style", { textContent: STYLE }), this.screen);

    this.screen.addEventListener("click", (event) => this.#clicked(event));
    this.screen.addEventListener("input", (event) => this.#typed(event.target));
    this.screen.addEventListener("keydown", (event) => this.#pressed(event));
    // JupyterLab would take the keys for its own shortcuts.
    this.screen.dataset.lmSuppressShortcuts = "true";
    addEventListener("beforeunload", (event) => {
      if (this.screen.isConnected && this.drafts.all.length) event.preventDefault();
    });
    this.#ask({ do: "look" });
  }

  // Shows the screen again if it has changed, as when another seat has moved.
  async refresh() {
    if (this.#requests) return;
    try {
      const { stamp, told } = await this.send({ do: "poll", seat: this.#last.seat });
      if (told) this.#note(told);
      if (this.#trouble === LOST) this.#tell("The connection is back.", 4000);
      if (stamp !== this.#last.stamp && !this.#requests) await this.#ask({ do: "look" }, true);
    } catch {
      this.#tell(LOST);
    }
  }

  async flush() {
    // A bot may think for long, and writing need not wait for it.
    await (this.#isAdvancing ? this.#sendDrafts() : this.#inTurn(() => this.#sendDrafts()));
    return this.drafts.all.length === 0;
  }

  // Requests.

  // Requests go one at a time, so that a click never overtakes the typing before it.
  #inTurn(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  async #exchange(request) {
    const { at, seat, selected, panel } = this.#last;
    const shown = { at, seat, selected, panel, art: this.#pictures.names, packed: "yes" };
    const reply = await this.send({ ...shown, ...request });
    this.#isUnstored = Boolean(reply.unstored);
    if (reply.told) this.#note(reply.told);
    // A request that can't be read at all is answered with plain HTML.
    return { frames: [], ...reply, ...(reply.packed && (await inflated(reply.packed))) };
  }

  async #ask(request, quietly = false) {
    this.#requests += 1;
    if (!quietly) this.screen.setAttribute("aria-busy", "true");
    const hadFocus = Boolean(focusedIn(this.screen));
    try {
      await this.#inTurn(async () => {
        await this.#sendDrafts();
        // While a click waited for its turn, the screen may have been passed on.
        if ("seat" in request && request.seat !== this.#last.seat) return;
        await this.#present(await this.#exchange(request), request, hadFocus);
        while (this.#last.pending) {
          const advance = { do: "advance", shown: performance.now() };
          await this.#present(await this.#advanced(), advance, hadFocus);
        }
        if (this.#trouble.startsWith(FAILED)) this.#tell("");
      });
    } catch (error) {
      this.#tell(quietly ? LOST : `${FAILED} (${error.message})`);
      // The next refresh then looks again, and takes any steps that are still pending.
      this.#last.stamp = "";
    } finally {
      this.#requests -= 1;
      if (!this.#requests) this.screen.removeAttribute("aria-busy");
    }
  }

  async #advanced() {
    this.#isAdvancing = true;
    const sending = this.#sending;
    let reply;
    try {
      reply = await this.#exchange({ do: "advance" });
    } finally {
      this.#isAdvancing = false;
    }
    if (sending === this.#sending || reply.refused) return reply;
    // The reply may have been made before that text arrived.
    await this.#sending;
    return this.#exchange({ do: "look" });
  }

  #sendDrafts() {
    this.#sending = this.#sending.then(() => this.#sendEachDraft());
    return this.#sending;
  }

  async #sendEachDraft() {
    clearTimeout(this.#typingTimer);
    // A write that was never answered goes first, and then what has been typed since.
    const unanswered = this.drafts.all.filter(({ sent }) => sent !== undefined);
    try {
      for (const draft of unanswered) await this.#write(draft);
      for (const draft of this.drafts.all) if (!draft.refused) await this.#write(draft);
    } catch {
      this.#typingTimer = setTimeout(() => this.flush(), RETRY_PAUSE);
    }
    this.#showDrafts();
  }

  async #write(draft) {
    const request = this.drafts.writeFor(draft);
    // A busy kernel or a stalled server gives no error, but has not kept the text either.
    const overdue = setTimeout(() => {
      draft.failed = true;
      this.#showDrafts();
    }, PATIENCE);
    let reply;
    try {
      reply = await this.#exchange(request);
    } finally {
      clearTimeout(overdue);
      draft.failed = !reply;
    }
    // A reply may have both a text and a refusal, if a bot failed after the text was kept.
    if (reply.text === undefined) return this.drafts.refused(draft, reply.refused ?? FAILED);
    this.drafts.kept(draft);
    if (reply.text !== request.text) this.#tell(BOTH_KEPT, 12_000);
    // The screen may have been passed on since this text was typed.
    if (draft.seat !== this.#last.seat) return;
    this.#written.add(draft.key);
    // Other seats' moves are left for a refresh, which shows them one at a time.
    const sameMoment = reply.seat === this.#last.seat && reply.at === this.#last.at;
    if (sameMoment) return this.#show(reply, request);
    for (const box of boxesIn(this.content)) {
      if (box.name === draft.key) box.defaultValue = reply.text;
    }
  }

  // What the person does.

  #clicked(event) {
    if (this.#skip) return this.#skip();
    const button = event.target.closest("button[data-do]");
    if (!event.target.closest(".cr-more > summary")) {
      for (const menu of all(this.screen, ".cr-more")) menu.open = false;
    }
    if (!button || button.dataset.do === "skip") return;
    if (this.#strays.isLeftOver(event)) return;
    if (!stepsThrough(button) && this.#strays.isSecondClick(event)) return;
    const { do: request, value } = button.dataset;
    if (this.screen.ariaBusy && request !== "select") return;
    const { seat, at } = this.#last;
    this.#note("");
    this.#ask({ do: request, value, seat, ...(request !== "select" && { at }) });
  }

  #typed(box) {
    if (!box.name) return;
    this.drafts.typed(this.#last, box.name, box.value, box.defaultValue);
    this.#showDrafts();
    clearTimeout(this.#typingTimer);
    this.#typingTimer = setTimeout(() => this.flush(), TYPING_PAUSE);
  }

  #pressed(event) {
    event.stopPropagation();
    if (event.key === "Escape") this.#skip?.();
    if (this.#strays.isHeldOver(event)) return event.preventDefault();
    if (event.key !== "Enter" || event.isComposing) return;
    const brief = event.target.closest("[data-brief] textarea")?.closest("[data-brief]");
    if (brief) event.preventDefault();
    if (brief && !event.repeat) brief.querySelector("button")?.click();
  }

  // What the person sees.

  async #present(reply, request, hadFocus) {
    if (reply.file) download(reply.file, reply.content);
    const frames = this.#framesOf(reply);
    const boxes = boxesIn(this.content).map((box) => box.name);
    this.#announce(reply.say);
    const typing = focusedIn(this.screen)?.nodeName === "TEXTAREA";
    const slowly = !prefersStillness() && !typing && this.content.querySelector(".cr-board");
    if (slowly && (frames.length || request.shown) && reply.at !== this.#last.at) {
      await this.#playFrames(frames, request.shown);
    }
    const asked = this.content.querySelector(".cr-prompt")?.textContent;
    const moved = reply.at !== this.#last.at;
    const handedOver = Boolean(this.#last.shared) && reply.seat !== this.#last.seat;
    this.#show(reply, request);
    if (handedOver) this.#strays.handedOver();
    if (hadFocus) placeFocus(this.screen, request, { boxes, handedOver });
    const asking = this.content.querySelector(".cr-prompt")?.textContent;
    if (!reply.pending && (moved || asking !== asked)) this.#announce(asking);
  }

  #framesOf(reply) {
    const frames = reply.frames.map((areas) => areas.map(parsed));
    for (const area of frames.flat()) this.#pictures.keep(area);
    return frames;
  }

  // `shown` is when the step before these was put on the screen, if that was just now.
  async #playFrames(frames, shown) {
    let skipped = false;
    const pause = (length) =>
      new Promise((resolve) => {
        const timer = setTimeout(resolve, length);
        this.#skip = () => {
          skipped = true;
          clearTimeout(timer);
          resolve();
        };
      });
    const scrolled = this.content.querySelector(".cr-board").scrollTop;
    if (shown) await pause(FRAME_PAUSE - (performance.now() - shown));
    for (const [board, dock] of frames) {
      if (skipped) break;
      const hadFocus = focusedIn(this.screen);
      withCardsSliding(this.screen, () => {
        morph(this.content.querySelector(".cr-board"), board);
        morph(this.content.querySelector(".cr-dock"), dock);
        this.#pictures.fill(this.content);
        this.#bringIntoView(this.content.querySelector(".cr-board .cr-acting"));
      });
      this.#showLatestEvent();
      if (hadFocus) this.content.querySelector("[data-do=skip]")?.focus({ preventScroll: true });
      await pause(
        FRAME_PAUSE + SENTENCE_PAUSE * Math.min(3, all(this.content, ".cr-log li").length),
      );
    }
    this.#skip = null;
    this.content.querySelector(".cr-board").scrollTop = scrolled;
  }

  #show(reply, request) {
    const fresh = parsed(reply.html);
    this.#pictures.keep(fresh);
    const before = this.#last;
    this.#last = reply;
    if (reply.seat !== before.seat) {
      // Nothing of one person's screen may be left for the next.
      this.content.replaceChildren();
      if (before.seat) this.voice.replaceChildren();
      this.#written.clear();
    }
    const change = () => {
      const left = this.content.querySelector(".cr-board");
      if (left) this.#places.set(textsOn(left), left.scrollTop);
      const added = morph(this.content, fresh);
      this.#pictures.fill(this.content);
      this.#showDrafts();
      const board = this.content.querySelector(".cr-board");
      const block = added.find((node) => node.parentNode === board && !node.matches(".cr-stacks"));
      if (request.do === "write" || (left && !block)) return;
      // A reader comes back to the place that they left, or after a reload to their writing.
      const written = boxesIn(this.content)
        .findLast((box) => box.value)
        ?.closest(".cr-field");
      if (this.#places.has(textsOn(board))) board.scrollTop = this.#places.get(textsOn(board));
      else this.#bringIntoView(left ? block : written);
    };
    if (reply.at !== before.at || request.do === "move" || request.do === "panel") {
      withCardsSliding(this.screen, change);
    } else {
      change();
    }
    if (request.do !== "write") this.#showLatestEvent();
  }

  #bringIntoView(block) {
    if (!block) return;
    const board = block.parentNode;
    const top = block.offsetTop - 8;
    const hidden =
      top < board.scrollTop || top + block.offsetHeight > board.scrollTop + board.clientHeight;
    if (hidden) board.scrollTop = top;
  }

  #showLatestEvent() {
    for (const log of all(this.content, ".cr-log")) log.scrollTop = log.scrollHeight;
  }

  #showDrafts() {
    const drafts = this.drafts.all.filter(({ seat }) => seat === this.#last.seat);
    fillBoxes(this.content, drafts, this.#written, this.#isUnstored ? "Not kept" : "Kept");
    this.#showBanner();
  }

  #tell(trouble, forHowLong) {
    clearTimeout(this.#troubleTimer);
    this.#trouble = trouble;
    if (forHowLong) this.#troubleTimer = setTimeout(() => this.#tell(""), forHowLong);
    this.#showBanner();
  }

  // What the host says of its file stays until the next click.
  #note(told) {
    this.#told = told;
    this.#showBanner();
  }

  #showBanner() {
    const model = made("div");
    if (this.#told) model.append(made("p", { textContent: this.#told }));
    if (this.#trouble) model.append(made("p", { textContent: this.#trouble }));
    for (const draft of this.drafts.all.filter(({ failed, refused }) => failed || refused)) {
      model.append(...warningOf(draft, this.#last.seat, this.content));
    }
    morph(this.banner, model);
  }

  // Each sentence is a new node, so that one that is said twice is announced twice.
  #announce(sentences) {
    const lines = (sentences ?? "").split("\n").filter(Boolean);
    this.voice.append(...lines.map((line) => made("p", { textContent: line })));
    for (const old of all(this.voice, "p").slice(0, -Math.max(200, lines.length))) old.remove();
  }
}

function textsOn(board) {
  return all(board, ":scope > :is(.cr-prose, .cr-field, .cr-panel, .cr-middle)")
    .map((block) => block.dataset.id)
    .join();
}

const FAILED = "That did not get through, so try again.";
const LOST = "The connection is lost. Trying again...";
const BOTH_KEPT = "That text was also changed on another screen, so both texts are kept.";
