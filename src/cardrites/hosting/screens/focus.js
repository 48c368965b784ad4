// Where the keyboard's focus goes after a reply. The next key must do nothing that was not meant.

// Only in the course of play is the focus put on a move.
const PLAY = ["select", "hint", "move", "advance"];

function focusedIn(screen) {
  const focused = screen.getRootNode().activeElement;
  return screen.contains(focused) ? focused : null;
}

// `boxes` names the boxes that were there before the request.
function placeFocus(screen, request, { boxes, handedOver }) {
  const focused = focusedIn(screen);
  if (!focused && ![null, document.body].includes(screen.getRootNode().activeElement)) return;
  if (focused?.nodeName === "TEXTAREA" && request.do !== "hint") return;
  const first = (selector) => screen.querySelector(selector);
  const land = (node) => (node ?? screen).focus({ preventScroll: true });
  // No key acts on a question, so one that the last person pressed can't act for the next.
  if (handedOver) return land(first(".cr-prompt"));
  const heading = first(".cr-panel h3");
  if (heading && request.do === "panel") return land(heading);
  const advice = PLAY.includes(request.do) ? "[data-focus]" : "[data-focus]:not([data-do=move])";
  const advised = request.do === "look" && focused ? null : first(advice);
  if (advised) return advised.focus();
  // A writer who has chosen types on, and a space must not press the same button again.
  const fresh = heading ? [] : boxesIn(screen).filter((box) => !boxes.includes(box.name));
  if (fresh.length === 1 && first("[data-do=move]")) return land(fresh[0]);
  const stays = focused?.offsetParent && focused !== screen && !focused.matches(".cr-prompt");
  if (stays && !fresh.length) return;
  land(heading ?? first("button.cr-card") ?? first(".cr-prompt"));
}
