// Completes and explains the names in the house rule. The server says which could stand at the caret, and what
// the word there means. The page only narrows that list by the letters typed.

import { h } from './dom.js';
import { coloured } from './editor.js';
import { textView } from './problems.js';
import { redraw, state } from './state.js';
import { ask, filesOf } from './sync.js';
import { isTyping } from './undo.js';
import { button } from './widgets.js';
import { change } from './work.js';

const caretPause = 80; // milliseconds
const gap = 4; // pixels between the list and the line

const area = () => /** @type {HTMLTextAreaElement} */ (document.getElementById('house'));

// placeNow gives the text on each side of the caret, and what it builds on, if the editor has the focus.
function placeNow() {
  if (document.activeElement?.id !== 'house') return null;
  const { value, selectionStart, selectionEnd } = area();
  const { path, opening } = state.work.house;
  return {
    before: value.slice(0, selectionStart), after: value.slice(selectionStart),
    isCaret: selectionStart === selectionEnd, basis: `${path}\n${opening}`,
  };
}

const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

let answer = null; // the server's last, with the place that it is about
let list = null; // where one is wanted, whether it was asked for, and the name that the arrows have picked
let followed = null; // the last place that was seen
let isAsking = false;
let timer;

// One question is on its way at a time, since on the static site each takes a worker.
async function askAbout() {
  const place = placeNow();
  if (isAsking || !place) return;
  isAsking = true;
  const { path, opening } = state.work.house;
  const house = { path, text: place.before + place.after };
  const question = { ...filesOf(state.work), house, opening, caret: place.before.length };
  const heard = await ask('assist', question).catch(failure => ({ failure }));
  isAsking = false;
  answer = { ...heard, place };
  if (!isSame(place, placeNow())) askAbout();
  redraw();
}

function follow() {
  const place = placeNow();
  if (isSame(place, followed)) return;
  followed = place;
  clearTimeout(timer);
  timer = setTimeout(askAbout, caretPause);
  if (list && !isSame(place, list.place)) {
    list = null;
    queueMicrotask(redraw);
  }
}

// typedSoFar gives what is typed of the word. It is null if anything else has changed since the server's answer.
function typedSoFar(place) {
  if (!place?.isCaret || !answer?.names) return null;
  const { before, after, basis } = answer.place;
  const head = before.slice(0, answer.start);
  const holds = place.basis === basis && place.after === after && place.before.startsWith(head);
  return holds ? place.before.slice(answer.start) : null;
}

// offered lists the names that start with what is typed, and then those with a later word that does.
function offered() {
  const place = placeNow();
  const typed = list && isSame(place, list.place) ? typedSoFar(place) : null;
  if (typed === null || (!typed && !list.isAsked && !answer.triggered)) return [];
  const letters = typed.normalize().toLowerCase();
  const tests = [text => text === letters, text => text.startsWith(letters), text => text.includes(`_${letters}`)];
  const found = [...new Set(tests.flatMap(test => answer.names.filter(name => test(name.text.toLowerCase()))))];
  return found.length === 1 && found[0].text === typed && !list.isAsked ? [] : found;
}

function open(isAsked) {
  list = { place: placeNow(), isAsked, picked: '' };
}

function askForList() {
  area().focus({ preventScroll: true });
  area().setSelectionRange(area().selectionEnd, area().selectionEnd);
  open(true);
  askAbout();
  redraw();
}

function take({ text }) {
  if (!offered().some(name => name.text === text)) return;
  const { before, after } = placeNow();
  const head = before.slice(0, answer.start) + text;
  // A name that is being typed in front of another word leaves that word alone.
  const rest = after.slice(0, answer.end - answer.place.before.length);
  const tail = list.isAsked || text.endsWith(rest) ? after.slice(rest.length) : after;
  list = null;
  change('house', { house: { ...state.work.house, text: head + tail } });
  area().setSelectionRange(head.length, head.length);
  if (text.endsWith('/')) open(false);
  redraw();
}

function actionOf({ key, ctrlKey, altKey, metaKey, shiftKey, isComposing }) {
  if (ctrlKey && key === ' ') return askForList;
  const names = offered();
  if (names.length === 0 || ctrlKey || altKey || metaKey || shiftKey || isComposing) return null;
  const at = names.findIndex(name => name.text === list.picked);
  const pick = i => () => {
    list.picked = names.at(i % names.length).text;
    redraw();
  };
  const close = () => {
    list = null;
    redraw();
  };
  return {
    ArrowDown: pick(at + 1),
    ArrowUp: at >= 0 && pick(at - 1),
    Tab: () => take(names[Math.max(at, 0)]),
    Escape: close,
  }[key];
}

function onkeydown(event) {
  const act = actionOf(event);
  if (!act) return;
  event.preventDefault();
  event.stopPropagation();
  act();
}

// No name is picked until an arrow is pressed, so Enter ends a line even while the list is open.
function onbeforeinput(event) {
  const picked = event.inputType === 'insertLineBreak' && offered().find(name => name.text === list.picked);
  if (!picked) return;
  event.preventDefault();
  take(picked);
}

// Deleting narrows or widens a list that is wanted, but opens none.
function onInput({ target, inputType }) {
  if (target.id !== 'house') return;
  if (isTyping(inputType) && (list || inputType.startsWith('insert'))) open(false);
  else list = null;
}

export function listenToCaret() {
  addEventListener('input', /** @type {any} */ (onInput), { capture: true }); // before the page is drawn for it
  for (const type of ['selectionchange', 'focusin', 'focusout']) document.addEventListener(type, follow);
  document.addEventListener('scroll', placeList, { capture: true });
  visualViewport.addEventListener('resize', placeList);
}

// A press must leave the focus in the editor, and a phone's keyboard up.
const onmousedown = event => event.preventDefault();

const idOfOption = i => `house-name-${i}`;

// assistance gives the properties that join the editor to its list, and the view that goes above it.
export function assistance() {
  const names = offered();
  const at = names.findIndex(name => name.text === list.picked);
  const optionView = (name, i) =>
    h('li', { id: idOfOption(i), role: 'option', 'aria-selected': i === at, onclick: () => take(name) },
      h('p', null, h('code', null, name.text), ' ', h('span.hint', null, name.detail)),
      name.doc && h('p.hint', null, name.doc));
  const count = `${names.length} ${names.length === 1 ? 'name' : 'names'}. Down picks one, and Tab takes it.`;
  return {
    props: {
      onkeydown, onbeforeinput,
      'aria-autocomplete': 'list', 'aria-haspopup': 'listbox', 'aria-describedby': 'house-about',
      'aria-controls': names.length > 0 ? 'house-names' : null, 'aria-activedescendant': at < 0 ? null : idOfOption(at),
    },
    view: h('div', { id: 'house-assist' },
      h('div', { id: 'house-about' }, aboutView(names)),
      button('Names', askForList,
        { id: 'list-names', onmousedown, title: 'List the names that fit here (Ctrl+Space)' }),
      h('p.unseen', { role: 'status' }, names.length > 0 && count),
      names.length > 0 && h('ul',
        { id: 'house-names', role: 'listbox', 'aria-label': 'Names', tabindex: -1, onmousedown },
        names.map(optionView))),
  };
}

function aboutView(names) {
  const hint = text => h('p.hint', null, text);
  if (answer?.failure) return hint(answer.failure.message);
  if (list?.isAsked && names.length === 0 && isSame(answer?.place, list.place)) return hint('No name fits here.');
  if (!answer?.about || !state.work.house.text) return hint('Put the caret in a name to see what it is.');
  const { text = '', doc = '', origin } = answer.about;
  const [heading] = text.split(/ \{\n|\n/);
  return h('p', null, h('code', null, coloured(heading)), ' ', textView(doc), ' ', h('span.place', null, origin));
}

// boxAt finds a character of the house rule on the screen, by way of the editor's copy of the text.
function boxAt(offset) {
  const rows = area().value.slice(0, offset).split('\n');
  const line = area().previousElementSibling.children[rows.length - 1];
  const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  let left = rows.at(-1).length;
  while (texts.nextNode()) {
    const text = /** @type {Text} */ (texts.currentNode);
    if (left <= text.length) {
      const range = new Range();
      range.setStart(text, left);
      range.collapse(true);
      return range.getClientRects()[0] ?? line.getBoundingClientRect();
    }
    left -= text.length;
  }
  return line.getBoundingClientRect();
}

// placeList puts the list below the caret, or above it if a keyboard or the foot of the page leaves more room there.
function placeList() {
  const names = document.getElementById('house-names');
  if (!names) return;
  const caret = boxAt(area().selectionStart);
  const frame = names.offsetParent.getBoundingClientRect();
  const bar = document.getElementById('jump')?.getBoundingClientRect().top ?? Infinity;
  const above = caret.top - visualViewport.offsetTop;
  const below = Math.min(visualViewport.offsetTop + visualViewport.height, bar) - caret.bottom;
  names.style.setProperty('--room', `${Math.max(above, below) - 2 * gap}px`);
  const fitsBelow = below >= names.offsetHeight + gap;
  const top = fitsBelow ? caret.bottom + gap : caret.top - gap - names.offsetHeight;
  const left = Math.min(boxAt(answer.start).left - frame.left, frame.width - names.offsetWidth);
  Object.assign(names.style, { top: `${top - frame.top}px`, left: `${Math.max(0, left)}px` });
}

// afterDraw scrolls the list itself to the picked name, since scrollIntoView might move the page too.
export function afterDraw() {
  follow();
  placeList();
  const picked = /** @type {HTMLElement} */ (document.querySelector('#house-names [aria-selected=true]'));
  if (!picked) return;
  const names = picked.parentElement;
  const least = picked.offsetTop + picked.offsetHeight - names.clientHeight;
  names.scrollTop = Math.min(picked.offsetTop, Math.max(names.scrollTop, least));
}
