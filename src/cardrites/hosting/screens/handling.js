// Cards as things on a table: they fit the room that there is, and can be dragged and held up.

const MOST_SHRINKING = 28;
const shrunkBy = new WeakMap();

// Makes the cards of each area as large as its room allows.
function fitCards(content) {
  const [own, felt] = [".cr-own", ".cr-felt"].map((area) => content.querySelector(area));
  const isTooWide = (area) => area.scrollWidth > area.clientWidth;
  if (own) shrink(own, () => isTooWide(own) || all(own, ".cr-zones").some(isTooWide));
  if (!felt) return;
  const board = felt.parentNode;
  const scrolled = board.scrollTop;
  // Beside much prose the board scrolls anyway, and the cards may take half of it.
  const isTooTall = () =>
    board.scrollHeight > board.clientHeight && felt.offsetHeight > board.clientHeight / 2;
  shrink(felt, () => isTooWide(felt) || isTooTall());
  board.scrollTop = scrolled;
}

// Each try costs a layout, so the search starts from the size that fitted last.
function shrink(area, overflows) {
  const resize = (steps) => {
    shrunkBy.set(area, steps);
    area.style.setProperty("--fit", 0.94 ** steps);
  };
  resize(shrunkBy.get(area) ?? 0);
  while (!overflows() && shrunkBy.get(area) > 0) resize(shrunkBy.get(area) - 1);
  while (overflows() && shrunkBy.get(area) < MOST_SHRINKING) resize(shrunkBy.get(area) + 1);
}

// Follows a press on a card. If it becomes a drag, calls `lift`, and at its end `drop`.
function followDrag(screen, press, { lift, drop }) {
  const card = press.target.closest("button.cr-card");
  if (!card || press.button !== 0) return;
  const ended = new AbortController();
  const on = (kind, listener) => addEventListener(kind, listener, { signal: ended.signal });
  let copy;
  on("pointermove", ({ clientX, clientY }) => {
    const [across, down] = [clientX - press.clientX, clientY - press.clientY];
    if (!copy && Math.hypot(across, down) < 10) return;
    if (!copy) {
      copy = flyingCopy(screen, card);
      lift(card);
    }
    copy.style.translate = `${across}px ${down}px`;
  });
  for (const kind of ["pointerup", "pointercancel"]) {
    on(kind, (release) => {
      ended.abort();
      if (!copy) return;
      copy.remove();
      // The click that ends a drag must not put the card back.
      const swallow = (click) => click.stopPropagation();
      addEventListener("click", swallow, { capture: true, signal: AbortSignal.timeout(0) });
      if (kind === "pointerup") drop(release);
    });
  }
}

function targetAt(screen, { clientX, clientY }) {
  const under = screen.getRootNode().elementsFromPoint(clientX, clientY);
  return under.find((node) => node.matches(".cr-lit"));
}

// Shows large the card that was clicked, or all the cards of a label or of a small zone.
function holdUp(screen, clicked) {
  const whole = clicked.closest(".cr-small") ?? clicked.closest(".cr-label")?.parentNode;
  const cards = whole ? all(whole, ".cr-card") : [clicked.closest(".cr-card")];
  const faces = cards.filter((card) => card?.matches(":not(.cr-back)"));
  if (!faces.length) return;
  const dialog = made("dialog", { className: "cr-closeup", ariaLabel: "A closer look" });
  dialog.style.setProperty("--n", faces.length);
  for (const { firstChild: picture } of faces) {
    const words = made("figcaption", { textContent: picture.title });
    dialog.appendChild(made("figure")).append(picture.cloneNode(true), words);
  }
  dialog.append(made("button", { className: "cr-tool", textContent: "Close" }));
  dialog.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  screen.appendChild(dialog).showModal();
}
