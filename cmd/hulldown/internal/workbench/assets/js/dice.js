// The referee's question for a handful of dice.

import { answer, tap } from './answers.js';
import { h } from './dom.js';
import { tappedFaces } from './taps.js';
import { button, words } from './widgets.js';

const mostButtons = 20; // the face of a larger die is typed

// addDie answers at once for a single die. A handful waits to be looked over.
function addDie(question, face) {
  const faces = tappedFaces(question);
  if (question.dice.length === 1) answer(String(face));
  else if (faces.length < question.dice.length) tap([...faces, face]);
}

const takeBack = question => tap(tappedFaces(question).slice(0, -1));

// onDiceKey lets a keyboard type the faces that have one digit.
export function onDiceKey(question, { key, target, ctrlKey, metaKey, altKey }) {
  const { faces } = question;
  if (target.matches('input') || ctrlKey || metaKey || altKey) return;
  if (key === 'Backspace') takeBack(question);
  else if (faces.length < 10 && faces.includes(key)) addDie(question, faces.indexOf(key) + 1);
}

// slotsView names the teams only if the dice are for more than one.
function slotsView(question) {
  const tapped = tappedFaces(question);
  const runs = [];
  question.dice.forEach((owner, i) => {
    if (runs.at(-1)?.owner !== owner) runs.push({ owner, dice: [] });
    runs.at(-1).dice.push(i);
  });
  const slotView = i => h('span.slot', { class: i < tapped.length ? 'filled' : i === tapped.length && 'next' },
    i < tapped.length && words(question.faces[tapped[i] - 1]));
  return h('div.scrolls', { id: 'slots', role: 'status', 'aria-label': 'The dice so far' },
    runs.map(({ owner, dice }) =>
      h('div', null, h('div', null, dice.map(slotView)), runs.length > 1 && h('small', null, owner))));
}

// facesView has one button for all the faces that show one symbol.
function facesView(question) {
  const { faces } = question;
  const names = [...new Set(faces)];
  const columns = names.length <= 6 ? Math.min(names.length, 3) : Math.min(Math.ceil(names.length / 2), 5);
  return h('div', { id: 'faces', role: 'group', 'aria-label': 'The face of the next die', '--columns': columns },
    names.map(name => {
      const face = faces.indexOf(name) + 1;
      return button(words(name), () => addDie(question, face), { id: `face-${face}`, class: isNaN(name) && 'symbol' });
    }));
}

function fieldView(question) {
  const { length } = question.faces;
  const label = `The next die, from 1 to ${length}`;
  const onsubmit = event => {
    event.preventDefault();
    addDie(question, Number(new FormData(event.target).get('face')));
    event.target.reset();
  };
  return h('form.actions', { id: 'face-form', onsubmit },
    h('input', {
      id: 'face', name: 'face', type: 'number', inputmode: 'numeric', min: 1, max: length, required: true,
      placeholder: label, 'aria-label': label,
    }),
    h('button', null, 'Add'));
}

export function diceView(question) {
  const tapped = tappedFaces(question);
  const left = question.dice.length - tapped.length;
  const isUntouched = tapped.length === 0;
  const progress = left > 0 ? `${left} more` : 'Done';
  const finish = () => (isUntouched || left === 0) && answer(tapped.join(' '));
  return {
    body: [slotsView(question), new Set(question.faces).size > mostButtons ? fieldView(question) : facesView(question)],
    actions: [
      button('⌫', () => takeBack(question),
        { id: 'take-back', 'aria-label': 'Take back the last die', 'aria-disabled': isUntouched }),
      button(isUntouched ? 'Roll for me' : progress, finish,
        { id: 'answer', class: left === 0 && 'primary', 'aria-disabled': !isUntouched && left > 0 }),
    ],
  };
}
