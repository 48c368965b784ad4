// The games that this browser keeps, each under its own id.
//
// They are in IndexedDB, whose transactions all tabs see in one order. With localStorage, a tab may
// read a game that another tab has already changed.

const OLD_KEY = "cardrites";
const UNKEPT_KEY = "cardrites unkept";
const otherTabs = new BroadcastChannel("cardrites shelf");
// For each game that could not be stored: the game, and the stored save that it came from.
// A copy in sessionStorage, which has room of its own, lets these outlast a reload.
const unkept = new Map(unkeptBeforeReload());
let database;
let hasAskedToPersist = false;

// Whether the browser has promised not to delete the shelf of its own accord.
export let isPersistent = false;

// Sends "change" after this tab has changed a game, and "elsewhere" after another tab has.
export const events = new EventTarget();
otherTabs.onmessage = () => events.dispatchEvent(new Event("elsewhere"));

export const isKept = (id) => !unkept.has(id);
export const allAreKept = () => unkept.size === 0;

export async function all() {
  const stored = await transaction("readonly", (games) => games.getAll()).catch(() => []);
  const games = [
    ...stored.filter(({ id }) => isKept(id)),
    ...[...unkept.values()].map(({ game }) => game),
  ];
  if (games.length) askToPersist();
  return games.sort((one, other) => (other.played ?? 0) - (one.played ?? 0));
}

export async function find(id) {
  return (
    unkept.get(id)?.game ?? transaction("readonly", (games) => games.get(id)).catch(() => undefined)
  );
}

export async function add(game) {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  await replace(undefined, { ...game, id, played: Date.now() });
  return id;
}

// Stores a game in place of `before`, which `find` gave. If another tab has changed it since, this
// stores nothing and returns false. If storage is blocked or full, this tab holds the game.
export async function replace(before, game) {
  const held = unkept.get(game.id);
  const expected = held ? held.from : before?.save;
  let isLatest = true;
  try {
    await transaction("readwrite", (games) => {
      games.get(game.id).onsuccess = ({ target: { result: stored } }) => {
        isLatest = !stored || stored.save === expected;
        if (isLatest) games.put(game);
      };
    });
    unkept.delete(game.id);
    otherTabs.postMessage("changed");
    askToPersist();
  } catch {
    if (isLatest) unkept.set(game.id, { game, from: expected });
    else unkept.delete(game.id);
  }
  // Both tabs have gone on from one save, so each one's game needs a place.
  if (held && !isLatest) {
    await add({ ...held.game, title: `${held.game.title} (a copy from another tab)` });
  }
  changed();
  return isLatest;
}

export async function remove(id) {
  const wasHeld = unkept.delete(id);
  try {
    await transaction("readwrite", (games) => games.delete(id));
    otherTabs.postMessage("changed");
  } catch (error) {
    if (!wasHeld) throw error;
  } finally {
    changed();
  }
}

function changed() {
  try {
    if (unkept.size) sessionStorage.setItem(UNKEPT_KEY, JSON.stringify([...unkept]));
    else sessionStorage.removeItem(UNKEPT_KEY);
  } catch {
    // With no room there either, the warning before the tab closes must do.
  }
  events.dispatchEvent(new Event("change"));
}

function unkeptBeforeReload() {
  try {
    return JSON.parse(sessionStorage.getItem(UNKEPT_KEY));
  } catch {
    return [];
  }
}

// Firefox asks the player, so this waits until there is a game to keep.
async function askToPersist() {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  isPersistent = Boolean(await navigator.storage?.persist?.().catch(() => false));
  if (isPersistent) changed();
}

// The page of 0.2.0 kept one game for the browser, and one for each tab.
export async function adoptOldGames() {
  for (const storage of ["localStorage", "sessionStorage"]) {
    let save;
    try {
      save = window[storage].getItem(OLD_KEY);
    } catch {
      // Storage is blocked, so it holds nothing.
    }
    if (!save) continue;
    // An id made from the save lets two tabs adopt it only once.
    const id = `old-${digest(save)}`;
    const title = /^game: dream$/m.test(save) ? "Dream" : "Star Maker";
    const progress = "Kept by an earlier version of this page.";
    if (!(await find(id))) await replace(undefined, { id, save, title, progress });
    if (isKept(id)) window[storage].removeItem(OLD_KEY);
  }
}

function digest(text) {
  let sum = 0n;
  for (const character of text) {
    sum = BigInt.asUintN(64, sum * 1000003n + BigInt(character.codePointAt(0)));
  }
  return sum.toString(36);
}

// Gives the result of the request that `work` returns, once the transaction is on the disk.
async function transaction(mode, work) {
  database ??= connect();
  try {
    const begun = (await database).transaction("games", mode, { durability: "strict" });
    const request = work(begun.objectStore("games"));
    return await new Promise((resolve, reject) => {
      begun.oncomplete = () => resolve(request?.result);
      begun.onabort = () => reject(begun.error);
    });
  } catch (error) {
    // The browser may have closed the connection, so the next transaction makes a new one.
    database = undefined;
    throw error;
  }
}

function connect() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("cardrites", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("games", { keyPath: "id" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}
