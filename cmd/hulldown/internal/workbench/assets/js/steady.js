// Keeps the line that is being typed where it is on the screen, whatever comes or goes around it.
// Safari has no scroll anchoring, and no browser's works at the very top or foot of a page.

const { body } = document;

const topOf = element => element.getBoundingClientRect().top;

// Slack is blank space above or below the page, which lets it scroll further than its content would.
let slack = { above: 0, below: 0 };

function setSlack(above, below) {
  slack = { above, below };
  body.style.padding = `${above}px 0 ${below}px`;
}

function scrollPageBy(distance) {
  const wanted = scrollY + distance - slack.above; // as it would be with no slack
  const height = body.getBoundingClientRect().height - slack.above - slack.below;
  const above = Math.max(0, -wanted);
  setSlack(above, Math.max(0, Math.ceil(wanted + document.documentElement.clientHeight - height)));
  scrollTo(scrollX, wanted + above);
}

// Between draws, the page can still change height, as when a picture has loaded.
const sizes = new ResizeObserver(() => steadily(() => {}));
let last = null; // the editor that has the focus, and how far down the page it was left

function measure(editor) {
  const { value, selectionStart } = editor.querySelector('textarea');
  const lines = editor.querySelector('.copy').children;
  const line = lines[Math.min(value.slice(0, selectionStart).split('\n').length, lines.length) - 1];
  return { line, lines: lines.length, frame: topOf(editor), inset: topOf(line) - topOf(editor) };
}

function hold(editor, draw) {
  const before = measure(editor);
  const drift = last?.editor === editor ? before.frame + scrollY - last.depth : 0;
  draw();
  if (!editor.isConnected) return;
  const insetShift = () => topOf(before.line) - topOf(editor) - before.inset;
  // Where lines have been typed or deleted, the caret is meant to move.
  const isSameLine = editor.querySelector('.copy').children.length === before.lines;
  if (isSameLine && Math.abs(insetShift()) >= 0.5) editor.scrollTop += insetShift();
  const shift = topOf(editor) - before.frame + drift + (isSameLine ? insetShift() : 0);
  if (Math.abs(shift) >= 0.5) scrollPageBy(shift);
}

// steadily makes a change to the page.
export function steadily(draw) {
  const editor = document.activeElement?.closest('.editor');
  if (editor) {
    hold(editor, draw);
  } else {
    draw();
    if (!body.matches(':active')) setSlack(0, 0); // a button must not move while it is being pressed
  }
  note();
}

function note() {
  const editor = document.activeElement?.closest('.editor');
  if (editor !== last?.editor) {
    sizes.disconnect();
    if (editor) document.querySelectorAll('section').forEach(section => sizes.observe(section));
  }
  last = editor && { editor, depth: topOf(editor) + scrollY };
}

// The editor may also move for a reason of the player's own, which is not to be made up for.
export function keepTypingSteady() {
  addEventListener('focusin', note);
  addEventListener('resize', note);
  const isAround = target => target !== document && target.contains(last?.editor.parentNode ?? null);
  addEventListener('scroll', event => isAround(event.target) && note(), { capture: true });
}
