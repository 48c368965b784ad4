// The new games that the start screen offers. Each entry becomes a form.
//
// `rules` are the arguments of the game's `Rules`, so a set of house rules is one more entry, or
// one more option. An option that is ticked adds its own `rules`.
const DREAM_BOTS = { heuristic: "A quick bot", expert: "An expert bot" };

export const NEW_GAMES = [
  {
    id: "dream",
    game: "dream",
    title: "Dream",
    about: "Build a bridge of tarot cards that scores exactly 21. People share this screen.",
    rules: {},
    seats: { most: 6, usual: 2, bots: DREAM_BOTS },
    options: [],
  },
  {
    id: "starmaker",
    game: "starmaker",
    title: "Star Maker",
    about: "Travel alone from world to world, and write a journal of what you find.",
    rules: {},
    options: [
      { id: "short", label: "A short journey: three worlds, not ten", rules: { visits: 3 } },
      {
        id: "real",
        label: "Real cards: I have two decks, and will name each card",
        realCards: true,
      },
    ],
  },
  // These two are the recipes of docs/study.md.
  {
    id: "duel",
    game: "dream",
    title: "Dream duel",
    about:
      "A game for two in which it pays to ascend. Score exactly 34, from a bridge of four. A card that you ascend with joins your bridge.",
    rules: { size: 4, target: 34, deck_size: 10, ascend_to_bridge: true },
    seats: { most: 2, usual: 2, bots: DREAM_BOTS },
    options: [],
  },
  {
    id: "solo",
    game: "dream",
    title: "solo Dream",
    about:
      "You have three turns to score exactly 38, from a bridge of four. A card that you ascend with joins your bridge.",
    rules: { size: 4, target: 38, deck_size: 3, ascend_to_bridge: true },
    options: [],
  },
];
