// Small parts that several views share.

import { h } from './dom.js';
import { narrow } from './search.js';
import { redraw, show, state } from './state.js';
import { canStep, stepBy } from './work.js';

// words writes a name from a rule file for a label.
export const words = name => name.replaceAll('_', ' ');

export const valueInWords = value => ({ true: 'yes', false: 'no' })[value] ?? words(value);

// inBrief tells the final values of states, with one phrase for all the owners that share one.
export function inBrief(states) {
  const groups = Map.groupBy(states, ({ attribute, value }) =>
    words({ true: attribute, false: `not ${attribute}` }[value] ?? `${attribute} ${value}`));
  return [...groups].map(([phrase, sharers]) => `${phrase} (${sharers.map(({ owner }) => owner).join(', ')})`);
}

export const button = (text, onclick, props) => h('button', { type: 'button', onclick, ...props }, text);

export const linkButton = (text, onclick, props) => button(text, onclick, { class: 'link', ...props });

// remover ignores the second click of a pair, which would fall on whatever has taken the place of the first's.
export const remover = (label, remove) =>
  button('×', event => event.detail > 1 || remove(), { class: 'remove', title: label, 'aria-label': label });

// undoButtons step through the changes to the 'fight' or the 'house' rule.
// They are never disabled, which would drop the focus.
export function undoButtons(part, name) {
  const stepper = (verb, sign, towards, keys) => button(sign, () => stepBy(part, towards), {
    id: `${verb.toLowerCase()}-${part}`, title: `${verb} (${keys})`,
    'aria-label': `${verb} in ${name}`, 'aria-disabled': !canStep(part, towards),
  });
  return h('div.undo', null,
    stepper('Undo', '↶', 'past', 'Ctrl+Z'), stepper('Redo', '↷', 'future', 'Ctrl+Shift+Z'));
}

export const option = (value, text, title) => h('option', { value, title }, text);

export const checkbox = (id, text, checked, change) => h('label.check', null,
  h('input', { id, type: 'checkbox', checked, onchange: event => change(event.target.checked) }), text);

// tabs chooses among views, given as { key: text }.
export const tabs = (id, label, views, chosen, choose) =>
  h('div.tabs', { role: 'group', 'aria-label': label },
    Object.entries(views).map(([key, text]) =>
      button(text, () => choose(key), { id: `${id}-${key}`, 'aria-pressed': key === chosen })));

// disclosure stays as the player left it, whatever is redrawn, unless it must open.
// Its content is made only if it is open.
export function disclosure(id, summary, content, mustOpen = false) {
  if (mustOpen) state.opened.set(id, true);
  const toggle = event => {
    event.preventDefault();
    state.opened.set(id, !state.opened.get(id));
    redraw();
  };
  const open = state.opened.get(id);
  return h('details', { id, open }, h('summary', { onclick: toggle }, summary), open && content());
}

// menu is a popover of items under headings, with a search. An item has a text, what to do if it is chosen,
// and perhaps an id, a hint, an extra control, and more names, tags and labels to be found by.
// Enter in the search chooses the first.
export function menu(id, label, groups, top) {
  const found = narrow(groups, state.menuSearch);
  const choose = item => {
    document.getElementById(id).hidePopover();
    item.choose();
  };
  const onsubmit = event => {
    event.preventDefault();
    if (found.length > 0) choose(found[0][1][0]);
  };
  const itemView = item => {
    const text = [h('span', null, item.text), item.hint && h('span.hint', null, item.hint)];
    return h('div.item', null, button(text, () => choose(item), { id: item.id }), item.extra);
  };
  const nothing = state.menuSearch ? 'Nothing has those words.' : 'There is nothing here yet.';
  return h('div.menu', { id, popover: 'auto', role: 'group', 'aria-label': label },
    top,
    h('form', { onsubmit }, h('input', {
      id: `${id}-search`, type: 'search', placeholder: label, 'aria-label': label,
      autofocus: matchMedia('(hover: hover)').matches, autocomplete: 'off',
      value: state.menuSearch, oninput: event => show({ menuSearch: event.target.value }),
    })),
    h('div.items', { id: `${id}-items` },
      found.map(([title, items]) => [h('h2', null, title), items.map(itemView)]),
      found.length === 0 && h('p.hint', null, nothing)));
}

// picture shows SVG as an image, where it can run nothing. Pressing it shows it at full size.
export function picture(svg, alt) {
  if (!svg) return null;
  const image = h('img', { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });
  return [
    button(image, null, { id: 'picture', popovertarget: 'large-picture', title: 'Enlarge' }),
    h('div', { id: 'large-picture', popover: 'auto' },
      button('Close', null, { popovertarget: 'large-picture' }), image),
  ];
}

let leftAt = null; // the story that a jump last led away from, and how far down it the page then was

// On a phone the page scrolls as a whole. So a jump out of a story notes the place, and the jump back returns there.
function storyPlace() {
  const [results, story] = ['results', 'roll'].map(id => document.getElementById(id));
  const { top, bottom } = results?.getBoundingClientRect() ?? {};
  return story && top < 0 && bottom > innerHeight / 2 ? { story, seed: state.view.seed, depth: -top } : null;
}

export function goTo(id) {
  const element = document.getElementById(id);
  const [place, left] = [storyPlace(), leftAt];
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: element.localName === 'section' ? 'start' : 'center' });
  leftAt = id === 'results' ? null : place ?? left;
  if (id === 'results' && !place && left?.story.isConnected && left.seed === state.view.seed) {
    scrollBy(0, element.getBoundingClientRect().top + left.depth);
  }
}
