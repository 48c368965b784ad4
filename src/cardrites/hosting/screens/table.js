// Shows a seat's screen, and passes its clicks and typing back. It knows no rule.

export function mount(element, send) {
  const style = Object.assign(document.createElement("style"), { textContent: STYLE });
  const screen = document.createElement("div");
  const voice = Object.assign(document.createElement("div"), { className: "cr-voice" });
  voice.setAttribute("aria-live", "polite");
  screen.tabIndex = -1;
  screen.className = "cr-screen";
  element.replaceChildren(style, screen, voice);

  const all = (selector) => [...screen.querySelectorAll(selector)];
  const drafts = new Map();
  let last = {};
  let busy = false;

  function show(reply, sent) {
    const focused = screen.contains(document.activeElement) && document.activeElement;
    const opened = new Set(all("details[open]").map((fold) => fold.dataset.fold));
    const told = new Set(all(".cr-events li").map((item) => item.textContent));
    // Typing that has not been sent, or was refused, outlives the screen that it was typed on.
    for (const area of all("textarea")) {
      if (area.value === area.defaultValue) drafts.delete(area.name);
      else drafts.set(area.name, area.value);
    }
    screen.innerHTML = reply.html;
    if (sent.do === "write" && !screen.querySelector("[role=alert]")) drafts.delete(sent.value);
    for (const area of all("textarea")) area.value = drafts.get(area.name) ?? area.value;
    for (const fold of all("details")) fold.open = opened.has(fold.dataset.fold);
    const news = all(".cr-events li").filter((item) => !told.has(item.textContent));
    news.forEach((item, at) => {
      item.className = "cr-new";
      item.style.animationDelay = `${at * 0.25}s`;
    });
    voice.textContent = [...news, ...all("[data-say]")].map((item) => item.textContent).join(" ");
    if (focused) {
      const same = all("[data-key]").find((item) => item.dataset.key === focused.dataset.key);
      const next = screen.querySelector("[data-focus]") ?? same;
      (next ?? screen.querySelector("button.cr-card, textarea") ?? screen).focus();
    }
    last = reply;
  }

  async function ask(request) {
    if (busy) return;
    busy = true;
    screen.setAttribute("aria-busy", "true");
    try {
      show(await send({ at: last.at, seat: last.seat, selected: last.selected, ...request }), request);
    } catch (error) {
      const notice = Object.assign(document.createElement("p"), { className: "cr-notice" });
      notice.setAttribute("role", "alert");
      notice.textContent = `That did not get through, so try again. (${error.message})`;
      screen.querySelector(".cr-notice")?.remove();
      screen.prepend(notice);
    } finally {
      busy = false;
      screen.removeAttribute("aria-busy");
    }
  }

  screen.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-do]");
    if (!button) return;
    const text = button.closest(".cr-form")?.querySelector("textarea").value;
    ask({ do: button.dataset.do, value: button.dataset.value, text });
  });
  // A notebook would take these keys for its own shortcuts.
  screen.addEventListener("keydown", (event) => event.stopPropagation());
  screen.dataset.lmSuppressShortcuts = "true";
  ask({ do: "look" });

  return {
    // Show the screen again if the table has changed, as when another seat has moved.
    async refresh() {
      const before = last;
      const request = { do: "look", at: last.at, seat: last.seat, selected: last.selected };
      const reply = await send(request);
      if (!busy && last === before && reply.stamp !== last.stamp) show(reply, request);
    },
  };
}
