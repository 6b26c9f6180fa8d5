// Has the server write edits into the house rule, and puts the caret where the player is likely to type next.

import { select } from './editor.js';
import { announce, state } from './state.js';
import { ask, filesOf } from './sync.js';
import { change } from './work.js';

// amend holds the keys that come before the answer in a field that is not seen, and puts them where they were
// meant to go. A player who has gone elsewhere by then keeps the caret, and the house rule too if they typed in it.
async function amend(edit) {
  const pressed = /** @type {HTMLElement} */ (document.activeElement);
  const ahead = Object.assign(document.createElement('textarea'), { className: 'unseen', ariaLabel: 'House rule' });
  document.body.prepend(ahead);
  ahead.focus({ preventScroll: true });
  let house;
  let answer;
  do { // an earlier press may change the text meanwhile
    house = state.work.house.text;
    const question = { ...filesOf(state.work), opening: state.work.house.opening, edit };
    answer = await ask('amend', question).catch(failure => announce(failure.message));
  } while (state.work.house.text !== house && document.activeElement === ahead);
  const hasStayed = document.activeElement === ahead;
  if (hasStayed) pressed.focus({ preventScroll: true });
  ahead.remove();
  if (!answer) return;
  if (state.work.house.text !== house) {
    announce('The house rule changed before that edit could be made. Ask for it again.');
    return;
  }
  const typed = ahead.value;
  const text = typed ? answer.text.slice(0, answer.start) + typed + answer.text.slice(answer.end) : answer.text;
  if (text !== house) change('house', { house: { ...state.work.house, text } });
  if (hasStayed || document.activeElement.id === 'house') {
    select('house', answer.start + typed.length, typed ? answer.start + typed.length : answer.end);
  }
}

export const replaceLine = (block, line) =>
  amend({ verb: 'replace', block: block.name, line: line.name, body: line.body });

export const removeLine = (block, line) => amend({ verb: 'remove', block: block.name, line: line.name });

export const moveLine = (block, line, side, other) =>
  amend({ verb: 'move', block: block.name, line: line.name, anchor: `${side} ${other.name}` });

export function addLine(block, line, side) {
  const taken = block.lines.map(other => other.name);
  return amend({ verb: 'add', block: block.name, anchor: `${side} ${line.name}`, body: line.model, taken });
}

// declare gives the rules an attribute that they lack.
export const declare = edit =>
  amend({ ...edit, newBlock: !state.rules.blocks.some(block => block.name === edit.block) });
