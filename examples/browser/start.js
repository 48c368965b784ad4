// The start screen: the shelf, a form for each new game, and opening a save.
import { NEW_GAMES } from "./new-games.js";
import { python } from "./python.js";
import * as shelf from "./shelf.js";

const LARGEST_FILE = 20_000_000;
const SAVE_WARNING =
  "A save shows every player's cards and writing. Does everyone agree to download it?";
const MAY_BE_DELETED =
  "This browser may delete the game if it is short of room, or if you stay away for a week. " +
  "To be safe, keep a downloaded copy.";
const byId = (id) => document.getElementById(id);

function made(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function tell(words, { trouble = false } = {}) {
  byId("status").textContent = words;
  byId("status").classList.toggle("trouble", trouble && Boolean(words));
}

// Puts the game that `make` gives on the shelf, and goes to it. A double click makes only one.
async function begin(make) {
  if (byId("start").ariaBusy) return;
  byId("start").ariaBusy = "true";
  tell("Setting the table. Python takes a few seconds to load.");
  try {
    const game = await make();
    if (!game) return tell("");
    const id = await shelf.add(game);
    // While Python loaded, the player may have gone to a game on the shelf.
    if (!byId("start").hidden) location.hash = id;
  } catch (error) {
    tell(error.message, { trouble: true });
  } finally {
    byId("start").ariaBusy = null;
  }
}

// The shelf.

export async function showShelf() {
  const games = await shelf.all();
  byId("shelf").hidden = games.length === 0;
  byId("shelf")
    .querySelector("ul")
    .replaceChildren(...games.map(shelfRow));
}

function shelfRow({ id, title, progress, played, save, alone }) {
  const when =
    played && new Date(played).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const link = made("a", { href: `#${id}` }, made("strong", {}, title), made("span", {}, progress));
  if (when) link.append(made("span", { className: "quiet" }, `Last played ${when}`));
  if (!shelf.isKept(id)) link.append(made("span", { className: "trouble" }, "Not kept"));
  const download = () => {
    // A game that an earlier version stored does not say whether one person plays it alone.
    if (!alone && !confirm(SAVE_WARNING)) return;
    const href = URL.createObjectURL(new Blob([save]));
    made("a", { href, download: `${save.match(/^game: (\w+)$/m)?.[1] ?? "save"}.txt` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const remove = () => {
    if (!confirm(`Delete "${title}", and all that is written in it? This can't be undone.`)) return;
    shelf
      .remove(id)
      .catch(() => tell("The browser would not delete that game.", { trouble: true }));
  };
  const tool = (label, onclick) =>
    made("button", { onclick, ariaLabel: `${label}: ${title}` }, label);
  return made(
    "li",
    { className: "box" },
    link,
    tool("Download a save", download),
    tool("Delete", remove),
    ...(shelf.isPersistent ? [] : [made("p", { className: "quiet" }, MAY_BE_DELETED)]),
  );
}

// New games.

function newGameForm({ id, game, title, about, rules, seats, options }) {
  const form = made("form", { id: `new-${id}`, className: "box" });
  form.append(made("h2", {}, `A new ${title}`), made("p", { className: "quiet" }, about));
  const chosenSeats = seats ? addSeats(form, seats) : () => [{ kind: "human", name: "" }];
  for (const option of options) {
    form.append(
      made("label", {}, made("input", { type: "checkbox", name: option.id }), option.label),
    );
  }
  form.append(made("button", { className: "main" }, `Start ${title}`));
  form.onsubmit = (event) => {
    event.preventDefault();
    const ticked = options.filter((option) => form.elements[option.id].checked);
    const wanted = {
      game,
      seats: chosenSeats(),
      rules: Object.assign({}, rules, ...ticked.map((option) => option.rules)),
      real_cards: ticked.some((option) => option.realCards),
    };
    begin(() => python("deal", wanted));
  };
  return form;
}

// Adds a row for each seat to a form, and returns a function that reads the rows.
function addSeats(form, { most, usual, bots }) {
  const numbers = Array.from({ length: most }, (_, seat) => String(seat + 1));
  const count = made("select", { name: "seats" }, ...numbers.map((number) => new Option(number)));
  count.value = usual;
  const rows = numbers.map((number) => {
    const kinds = Object.entries({ human: "A person", ...bots }).map(
      ([kind, label]) => new Option(label, kind),
    );
    const kind = made(
      "select",
      { name: `kind-${number}`, ariaLabel: `Who is player ${number}?` },
      ...kinds,
    );
    if (number !== "1") kind.selectedIndex = 1;
    const name = made("input", {
      type: "text",
      name: `name-${number}`,
      maxLength: 100,
      placeholder: "Name",
    });
    name.ariaLabel = `The name of player ${number}`;
    return { kind, name, row: made("div", { className: "seat" }, number, kind, name) };
  });
  const showRows = () => {
    for (const [seat, { kind, name, row }] of rows.entries()) {
      row.hidden = seat >= Number(count.value);
      name.hidden = kind.value !== "human";
    }
  };
  form.append(made("label", {}, "Players", count), ...rows.map(({ row }) => row));
  form.addEventListener("change", showRows);
  showRows();
  return () =>
    rows
      .slice(0, Number(count.value))
      .map(({ kind, name }) => ({ kind: kind.value, name: name.value }));
}

// Opening a save.

let saveThatNeedsAPack;

async function inBase64(file) {
  if (file.size > LARGEST_FILE) {
    throw new Error(`${file.name} is too large to be a save or a pack.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

async function opened(saveFile, packFile) {
  const pack = packFile && (await inBase64(packFile));
  const { game, needs } = await python("open_save", { data: await inBase64(saveFile), pack });
  saveThatNeedsAPack = needs && saveFile;
  byId("pack-needed").hidden = !needs;
  if (!needs) return { ...game, pack };
  byId("pack-needed").querySelector("p").textContent =
    `${saveFile.name} was played with the pack ${needs}. Choose that file too, and it will be kept with the game.`;
  byId("open-pack").focus();
}

function whenChosen(button, input, use) {
  byId(button).onclick = () => byId(input).click();
  byId(input).onchange = ({ target }) => {
    const files = [...target.files];
    target.value = "";
    if (files.length) begin(() => use(files));
  };
}

whenChosen("open", "file", (files) => {
  const packs = files.filter(({ name }) => /\.toml$/i.test(name));
  const saves = files.filter((file) => !packs.includes(file));
  if (saves.length !== 1 || packs.length > 1) {
    throw new Error("Choose one save, and its pack if it has one.");
  }
  return opened(saves[0], packs[0]);
});
whenChosen("open-pack", "pack-file", ([pack]) => opened(saveThatNeedsAPack, pack));
byId("new-games").append(...NEW_GAMES.map(newGameForm));
