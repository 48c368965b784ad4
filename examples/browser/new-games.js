// The new games that the start screen offers. Each entry becomes a form.
//
// `rules` are the arguments of the game's `Rules`, so a set of house rules is one more entry, or
// one more option. An option that is ticked adds its own `rules`.
export const NEW_GAMES = [
  {
    id: "dream",
    game: "dream",
    title: "Dream",
    about: "Build a bridge of tarot cards that scores exactly 21. People share this screen.",
    rules: {},
    seats: { most: 6, usual: 2, bots: { heuristic: "A quick bot", expert: "An expert bot" } },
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
      { id: "real", label: "Real cards: I have two decks, and will name each card", realCards: true },
    ],
  },
];
