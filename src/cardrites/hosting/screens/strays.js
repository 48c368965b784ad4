// Tells which clicks and key presses were meant for an earlier screen.

const HANDOVER_PAUSE = 500;

class Strays {
  #lastClick = { time: -Infinity };
  #guardedSince = null;
  #pressedOn;

  // The screen has just gone behind the curtain, or to another person.
  handedOver() {
    this.#guardedSince = performance.now();
  }

  // After a handover, the pointer must rest before it acts, however long the run of clicks is.
  // A click that a key makes has no `detail`.
  isLeftOver({ detail, timeStamp }) {
    if (this.#guardedSince === null || detail === 0) return false;
    const isLeftOver = detail > 1 || timeStamp - this.#guardedSince < HANDOVER_PAUSE;
    this.#guardedSince = isLeftOver ? Math.max(timeStamp, this.#guardedSince) : null;
    return isLeftOver;
  }

  // Whatever lies under the pointer for the second click of two was not aimed at.
  isSecondClick({ detail, clientX, clientY, timeStamp }) {
    const { x, y, time } = this.#lastClick;
    const near = Math.hypot(clientX - x, clientY - y) < 24;
    if (detail > 0 && near && timeStamp - time < (detail > 1 ? 700 : 300)) return true;
    this.#lastClick = { x: clientX, y: clientY, time: timeStamp };
    return false;
  }

  // A held Enter or Space presses a button once, and does nothing where the focus goes next.
  isHeldOver({ key, repeat, target }) {
    if (key !== "Enter" && key !== " ") return false;
    if (!repeat) this.#pressedOn = target;
    const pressesAgain = target.matches("button") && !stepsThrough(target);
    return repeat && (pressesAgain || target !== this.#pressedOn);
  }
}

// A stock is clicked again and again too.
const repeats = (button) => stepsThrough(button) || button.matches(".cr-target:not(.cr-lit)");

// Such a button changes nothing, and is made to be pressed many times in a row.
function stepsThrough(button) {
  return button.dataset.do === "panel" && Boolean(button.dataset.id);
}
