// Changes a screen in place, so that focus, typing, folds and scrolling all survive a reply.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function parsed(html) {
  return made("template", { innerHTML: html }).content;
}

async function inflated(hex) {
  const bytes = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

// Nodes with one identity stand for the same thing, in the old screen and in the new.
function byIdentity(nodes) {
  const found = new Map();
  for (const node of nodes) {
    const { id, art, card, do: request, value } = node.dataset ?? {};
    const name = `${node.nodeName} ${node.classList?.[0]} ${id ?? art ?? card ?? [request, value]}`;
    let twin = 0;
    while (found.has(`${name} ${twin}`)) twin += 1;
    found.set(`${name} ${twin}`, node);
  }
  return found;
}

// Gives `parent` the children of `model`, and returns those that are new to it.
function morph(parent, model) {
  const old = byIdentity(parent.childNodes);
  const wanted = byIdentity(model.childNodes);
  for (const [identity, node] of old) if (!wanted.has(identity)) node.remove();
  const added = [];
  let next = parent.firstChild;
  for (const [identity, fresh] of wanted) {
    const node = old.get(identity) ?? fresh;
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    added.push(...(node === fresh ? [node] : update(node, fresh)));
  }
  return added;
}

function update(node, fresh) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== fresh.data) node.data = fresh.data;
    return [];
  }
  for (const { name } of [...node.attributes]) {
    if (!fresh.hasAttribute(name) && !["open", "style"].includes(name)) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  if (node.nodeName === "TEXTAREA") {
    if (node.defaultValue !== fresh.defaultValue) node.defaultValue = fresh.defaultValue;
    return [];
  }
  return node.dataset.art ? [] : morph(node, fresh);
}

// The server sends each card's picture once. This keeps them, and puts them where they belong.
class Pictures {
  #kept = new Map();

  get names() {
    return [...this.#kept.keys()].join(" ");
  }

  keep(fragment) {
    for (const holder of all(fragment, "[data-art]")) {
      if (holder.firstChild) this.#kept.set(holder.dataset.art, holder.firstChild.cloneNode(true));
    }
  }

  fill(root) {
    for (const holder of all(root, "[data-art]:empty")) {
      const picture = this.#kept.get(holder.dataset.art);
      if (picture) holder.append(picture.cloneNode(true));
    }
  }
}

// Makes a change, and slides each card from where it was to where it is.
function withCardsSliding(screen, change) {
  const cards = () => all(screen, ".cr-table [data-card]").filter((card) => card.offsetWidth);
  const boxOf = (card) => card.firstChild.getBoundingClientRect();
  const before = new Map(cards().map((card) => [card.dataset.card, [card, boxOf(card)]]));
  const actor = screen.querySelector(".cr-board .cr-acting");
  const { x, y } = actor?.getBoundingClientRect() ?? {};
  const result = change();
  if (prefersStillness() || before.size === 0) return result;
  for (const card of cards()) {
    // A card that another seat plays was in no zone, and comes from that seat.
    const played = actor && (actor.contains(card) || card.closest(".cr-middle"));
    const [earlier, from] = before.get(card.dataset.card) ?? [null, played && { x, y, width: 24 }];
    const to = boxOf(card);
    if (!from) {
      card.animate({ opacity: [0, 1] }, 350);
    } else if (earlier !== card && Math.hypot(from.x - to.x, from.y - to.y) > 12) {
      // The board would clip the card on its way, so a copy flies above the table.
      const copy = flyingCopy(screen, card);
      const flight = { duration: 350, easing: "ease-in-out" };
      copy.animate([placed(screen, from), placed(screen, to)], flight).onfinish = () =>
        copy.remove();
      card.animate({ opacity: [0, 0] }, flight.duration);
    }
  }
  return result;
}

function flyingCopy(screen, { firstChild: picture }) {
  const copy = made("span", { className: "cr-flying" });
  Object.assign(copy.style, placed(screen, picture.getBoundingClientRect()));
  copy.append(picture.cloneNode(true));
  return screen.appendChild(copy);
}

function placed(screen, { x, y, width }) {
  const origin = screen.getBoundingClientRect();
  return { left: `${x - origin.x}px`, top: `${y - origin.y}px`, width: `${width}px` };
}

function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  made("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
