// Text that has been typed, and that the table has not yet said is kept.

class Drafts {
  #storageKey;
  #drafts = [];

  constructor(key) {
    this.#storageKey = `cardrites unsent ${key}`;
    try {
      this.#drafts = JSON.parse(sessionStorage.getItem(this.#storageKey)) ?? [];
    } catch {
      // With storage blocked, the warning before the tab closes must do.
    }
  }

  get all() {
    return [...this.#drafts];
  }

  find(seat, key) {
    return this.#drafts.find((draft) => draft.seat === seat && draft.key === key);
  }

  // `was` is the text that the table last gave for this field. `shown` is the screen typed on.
  typed(shown, key, text, was) {
    const { seat, shared } = shown;
    if (!this.find(seat, key)) this.#drafts.push({ seat, key, was, ownScreen: !shared });
    Object.assign(this.find(seat, key), { text, refused: "" });
    this.#store();
  }

  // A write with no answer may have been kept or not, so we can't say what a newer text replaces.
  // The same write is therefore given again until it is answered, even after a reload.
  writeFor(draft) {
    draft.sent ??= draft.text;
    this.#store();
    return { do: "write", seat: draft.seat, value: draft.key, text: draft.sent, was: draft.was };
  }

  // Text that was typed meanwhile will replace what was sent, and leave another screen's text.
  kept(draft) {
    if (draft.text === draft.sent) this.#drafts = this.#drafts.filter((other) => other !== draft);
    Object.assign(draft, { was: draft.sent, sent: undefined });
    this.#store();
  }

  refused(draft, reason) {
    if (draft.text === draft.sent) draft.refused = reason;
    draft.sent = undefined;
    this.#store();
  }

  #store() {
    try {
      if (this.#drafts.length) {
        sessionStorage.setItem(this.#storageKey, JSON.stringify(this.#drafts));
      } else {
        sessionStorage.removeItem(this.#storageKey);
      }
    } catch {
      // Likewise.
    }
  }
}
