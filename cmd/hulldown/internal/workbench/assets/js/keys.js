// The keys that work anywhere on the page.

import { goTo } from './widgets.js';
import { lastChanged, stepBy } from './work.js';

// The browser's own undo knows nothing of what buttons did to a text, so the page's takes its place.
// A field that holds no work, such as a search, keeps the browser's.
function partAt(target) {
  if (target.closest('input[type=search], #vary')) return null;
  if (lastChanged === 'whole') return lastChanged;
  if (target.closest('#fight')) return 'fight';
  return target.closest('#workshop') ? 'house' : lastChanged;
}

// undoAt leaves the caret after what changed.
function undoAt(target, towards) {
  const before = target.value;
  stepBy(partAt(target), towards);
  if (typeof target.selectionStart !== 'number' || target.value === before) return;
  let same = 0;
  const shorter = Math.min(before.length, target.value.length);
  while (same < shorter && before.at(-1 - same) === target.value.at(-1 - same)) same++;
  target.setSelectionRange(target.value.length - same, target.value.length - same);
}

// Where a keyboard has no Latin letters, a shortcut goes by the key's place.
const letterOf = ({ key, code }) => (/^[ -~]$/.test(key) ? key : code.replace('Key', '')).toLowerCase();

function onKey(event) {
  const { target, key, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (event.isComposing) return;
  const shortcuts = { z: shiftKey ? 'future' : 'past', y: ctrlKey && 'future' };
  const towards = (ctrlKey || metaKey) && !altKey && shortcuts[letterOf(event)];
  const isEscapeTaken = () =>
    document.querySelector(':popover-open') || target.matches('input[type=search]:not(:placeholder-shown)');
  if (towards && partAt(target)) {
    event.preventDefault();
    undoAt(target, towards);
  } else if (key === 'Escape' && !isEscapeTaken()) {
    document.getElementById('jump-results')?.focus();
  } else if (key === 'Enter' && target.matches('#form input')) {
    goTo('results');
  }
}

// onEditMenu catches the undo of a menu, or of a shaken phone.
function onEditMenu(event) {
  const towards = { historyUndo: 'past', historyRedo: 'future' }[event.inputType];
  if (!towards || !partAt(event.target)) return;
  event.preventDefault();
  if (event.target === document.activeElement) undoAt(event.target, towards);
}

export function listenToKeys() {
  addEventListener('keydown', onKey);
  addEventListener('beforeinput', onEditMenu);
}
