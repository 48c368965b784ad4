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

  // `was` is the text that the table last gave for this field.
  typed(seat, key, text, was) {
    if (!this.find(seat, key)) this.#drafts.push({ seat, key, was });
    Object.assign(this.find(seat, key), { text, refused: "" });
    this.#store();
  }

  // The table was sent `sent`, and now has `kept`, which holds another screen's text too if longer.
  settled(draft, sent, kept) {
    if (draft.text === sent) {
      this.#drafts = this.#drafts.filter((other) => other !== draft);
    } else if (draft.text.startsWith(sent)) {
      Object.assign(draft, { was: kept, text: kept + draft.text.slice(sent.length) });
    } else {
      draft.was = sent;
    }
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
