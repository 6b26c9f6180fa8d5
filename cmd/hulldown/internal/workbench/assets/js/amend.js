// Has the server write edits into the house rule, and puts the caret where the player is likely to type next.

import { select } from './editor.js';
import { announce, state } from './state.js';
import { ask } from './sync.js';
import { change } from './work.js';

// amend asks again if the player has typed while the server was at work, so that nothing typed is lost.
async function amend(edit) {
  const house = state.work.house.text;
  let answer;
  try {
    answer = await ask('amend', { house, edit });
  } catch (failure) {
    announce(failure.message);
    return;
  }
  if (state.work.house.text !== house) {
    await amend(edit);
    return;
  }
  if (answer.text !== house) change('house', { house: { ...state.work.house, text: answer.text } });
  select('house', answer.start, answer.end);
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
