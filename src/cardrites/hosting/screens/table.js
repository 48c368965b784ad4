// Shows a seat's screen, and passes its clicks and typing back. It knows no rule.

const TYPING_PAUSE = 250;
const RETRY_PAUSE = 2000;
const PATIENCE = 5000;
const FRAME_PAUSE = 400;
const SENTENCE_PAUSE = 200;

export function mount(element, send, { key = location.pathname, again } = {}) {
  const table = new Screen(element, send, key, again);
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
  #advice = "";
  #notice = null;
  #isAdvancing = false;
  #sending = Promise.resolve();
  #troubleTimer;
  #typingTimer;
  #skip = null;

  constructor(element, send, key, again) {
    this.send = async (request) => {
      try {
        const reply = await send(request);
        this.#advice = "";
        return reply;
      } catch (error) {
        this.#advice = error.advice ?? "";
        throw error;
      }
    };
    this.again = again;
    this.drafts = new Drafts(key);
    this.screen = made("div", { className: "cr-screen", tabIndex: -1 });
    this.screen.classList.toggle("cr-deals-again", Boolean(again));
    this.content = made("div");
    this.banner = made("div", { className: "cr-banner", role: "status" });
    this.voice = made("div", { className: "cr-voice" });
    this.voice.setAttribute("aria-live", "polite");
    this.screen.append(this.content, this.banner, this.voice);
    element.replaceChildren(made("style", { textContent: STYLE }), this.screen);

    this.screen.addEventListener("click", (event) => this.#clicked(event));
    this.screen.addEventListener("input", (event) => this.#typed(event.target));
    this.screen.addEventListener("keydown", (event) => this.#pressed(event));
    this.screen.addEventListener("pointerdown", (event) => this.#grabbed(event));
    new ResizeObserver(() => {
      fitCards(this.content);
      this.#showLatestEvent();
      this.#bringIntoView(focusedIn(this.screen)?.closest(".cr-field"));
    }).observe(this.screen);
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
    const { at, since, seat, selected, panel } = this.#last;
    const shown = { at, since, seat, selected, panel, art: this.#pictures.names, packed: "yes" };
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
      });
    } catch (error) {
      if (quietly) this.#tell(LOST);
      else this.#note(`${FAILED} (${error.message})`);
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
    if (button?.dataset.do === "skip" || this.#strays.isLeftOver(event)) return;
    if (!(button && repeats(button)) && this.#strays.isSecondClick(event)) return;
    if (button) this.#press(button);
    else holdUp(this.screen, event.target);
  }

  #press(button) {
    const { do: request, value } = button.dataset;
    if (this.screen.ariaBusy && request !== "select") return;
    const { seat, at } = this.#last;
    this.#notice = null;
    this.#note("");
    if (request === "again") return this.#playAgain();
    return this.#ask({ do: request, value, seat, ...(request !== "select" && { at }) });
  }

  async #playAgain() {
    try {
      if (await this.flush()) await this.again();
    } catch (error) {
      this.#note(`${FAILED} (${error.message})`);
    }
    await this.refresh();
  }

  #grabbed(event) {
    let picking;
    followDrag(this.screen, event, {
      lift: (card) => {
        if (card.ariaPressed === "false") picking = this.#press(card);
      },
      drop: async (release) => {
        await picking;
        const target = targetAt(this.screen, release);
        if (target) this.#press(target);
      },
    });
  }

  // Escape takes back the latest thing that is not yet done.
  #escaped() {
    if (this.#skip) return this.#skip();
    const first = (selector) => this.screen.querySelector(selector);
    const menu = first(".cr-more[open]");
    if (menu) {
      menu.open = false;
      return menu.firstChild.focus();
    }
    if (first(".cr-closeup") || focusedIn(this.screen)?.nodeName === "TEXTAREA") return;
    const picked = first(`[data-card="${CSS.escape(this.#last.selected?.split("\n").at(-1))}"]`);
    const back = first(".cr-notice [data-do=look]") ?? first("[data-id=back]") ?? picked;
    back?.focus();
    if (back) this.#press(back);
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
    // Safari sends the key that ends composed text when the composing is over, with this code.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Escape") this.#escaped();
    if (this.#strays.isHeldOver(event)) return event.preventDefault();
    if (event.key !== "Enter") return;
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
    if (
      slowly &&
      !document.hidden &&
      (frames.length || request.shown) &&
      reply.at !== this.#last.at
    ) {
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
    callInTitle(Boolean(reply.due));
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
        fitCards(this.content);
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
      this.#notice = null;
      this.screen.querySelector(".cr-closeup")?.remove();
    }
    this.#keepNotice(fresh, request, reply.at !== before.at);
    const change = () => {
      const left = this.content.querySelector(".cr-board");
      if (left) this.#places.set(textsOn(left), left.scrollTop);
      const added = morph(this.content, fresh);
      this.#pictures.fill(this.content);
      this.#showDrafts();
      if (request.do !== "write") fitCards(this.content);
      const board = this.content.querySelector(".cr-board");
      const block = added.find((node) => node.parentNode === board);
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

  // A refusal or a question stays until the next click, unless a move has outdated it.
  #keepNotice(fresh, request, hasMoved) {
    const passing = ".cr-hint, :has([data-do=undo], [data-do=advance])";
    if (hasMoved && this.#notice?.matches(passing)) this.#notice = null;
    const notice = fresh.querySelector(".cr-notice");
    if (notice && request.do !== "write") this.#notice = notice.cloneNode(true);
    if (!notice && this.#notice)
      fresh.querySelector(".cr-prompt").before(this.#notice.cloneNode(true));
  }

  #bringIntoView(block) {
    if (!block) return;
    const board = block.closest(".cr-board");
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

  // What the host says of its file, or that a click was lost, stays until the next click.
  #note(told) {
    this.#told = told;
    this.#showBanner();
  }

  #showBanner() {
    const model = made("div");
    const lines = this.#advice ? [this.#advice] : [this.#told, this.#trouble];
    for (const line of lines.filter(Boolean)) model.append(made("p", { textContent: line }));
    for (const draft of this.drafts.all.filter(({ failed, refused }) => failed || refused)) {
      model.append(...warningOf(draft, this.#last.seat, this.content, this.#advice));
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
  return all(board, ":scope > :is(.cr-prose, .cr-field, .cr-panel)")
    .map((block) => block.dataset.id)
    .join();
}

// A hidden tab's title says that the game is waiting, until the tab is looked at.
function callInTitle(isDue) {
  const plain = document.title.replace(YOUR_TURN, "");
  const title = isDue && document.hidden ? YOUR_TURN + plain : plain;
  if (document.title !== title) document.title = title;
  if (title !== plain)
    document.addEventListener("visibilitychange", () => callInTitle(false), { once: true });
}

const YOUR_TURN = "Your turn: ";
const FAILED = "That did not get through, so try again.";
const LOST = "The connection is lost. Trying again...";
const BOTH_KEPT = "That text was also changed on another screen, so both texts are kept.";
