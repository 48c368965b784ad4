// Shows a writer how their text stands: in its box, or in the banner if it can't be kept.

const boxesIn = (root) => all(root, "textarea");

// Puts unsent text in its box, and marks each box. Those whose text was sent get `mark`.
function fillBoxes(content, drafts, sentKeys, mark) {
  const board = content.querySelector(".cr-board");
  const scrolled = board?.scrollTop;
  for (const box of boxesIn(content)) {
    const draft = drafts.find(({ key }) => key === box.name);
    const text = draft?.text ?? box.defaultValue;
    if (box.value !== text) box.value = text;
    growToFit(box);
    let state = text && sentKeys.has(box.name) ? mark : "";
    if (draft) state = draft.failed || draft.refused ? "Not kept" : "Keeping";
    box.parentNode.dataset.state = state;
  }
  if (board) board.scrollTop = scrolled;
}

// The banner's lines for a draft that is not kept. `seat` has the screen, if we know who has.
function warningOf(draft, seat, content, isCutOff) {
  const line = (textContent) => made("p", { textContent });
  const isReaders = seat === undefined ? draft.ownScreen : seat === draft.seat;
  // Even the reason for a refusal may quote the text.
  if (!isReaders) return [line("A player's writing is not kept yet, so leave this tab open.")];
  const why = draft.refused || (isCutOff ? "Copy it from here." : "It will be sent again.");
  const lines = [line(`Your writing is not kept yet. ${why}`)];
  const hasBox = boxesIn(content).some((box) => box.name === draft.key);
  return hasBox ? lines : [...lines, made("pre", { textContent: draft.text, tabIndex: 0 })];
}

function growToFit(box) {
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}
