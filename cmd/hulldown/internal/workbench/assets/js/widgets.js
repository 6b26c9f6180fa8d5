// Small parts that several views share.

import { h } from './dom.js';
import { redraw, state } from './state.js';

// words writes a name from a rule file for a label.
export const words = name => name.replaceAll('_', ' ');

// inBrief tells the final values of states, with one phrase for all the owners that share one.
export function inBrief(states) {
  const phrase = ({ attribute, value }) => words({ true: attribute, false: `not ${attribute}` }[value] ?? `${attribute} ${value}`);
  return [...Map.groupBy(states, phrase)].map(([said, alike]) => `${said} (${alike.map(({ owner }) => owner).join(', ')})`);
}

export const baseName = path => path.split('/').at(-1);

export const isRuleFile = path => /\.rules$/i.test(path);

export const button = (text, onclick, props) => h('button', { type: 'button', onclick, ...props }, text);

export const option = (value, text, title) => h('option', { value, title }, text);

export const checkbox = (id, text, checked, change) =>
  h('label.check', null, h('input', { id, type: 'checkbox', checked, onchange: event => change(event.target.checked) }), text);

// tabs chooses among views, given as { key: text }.
export const tabs = (id, label, views, chosen, choose) =>
  h('div.tabs', { role: 'group', 'aria-label': label },
    Object.entries(views).map(([key, text]) => button(text, () => choose(key), { id: `${id}-${key}`, 'aria-pressed': key === chosen })));

// disclosure stays as the player left it, whatever is redrawn.
export function disclosure(id, summary, content) {
  const toggle = event => {
    event.preventDefault();
    state.opened.set(id, !state.opened.get(id));
    redraw();
  };
  return h('details', { id, open: state.opened.get(id) }, h('summary', { onclick: toggle }, summary), content);
}

// picture shows SVG as an image, where it can run nothing. Pressing it shows it at full size.
export function picture(svg, alt) {
  if (!svg) return null;
  const image = h('img', { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });
  return [
    button(image, null, { id: 'picture', popovertarget: 'large-picture', title: 'Enlarge' }),
    h('div', { id: 'large-picture', popover: 'auto' }, button('Close', null, { popovertarget: 'large-picture' }), image),
  ];
}

export function goTo(id) {
  const element = document.getElementById(id);
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: element.localName === 'section' ? 'start' : 'center' });
}

export function download(path, text) {
  const link = document.createElement('a');
  link.href = `data:application/octet-stream,${encodeURIComponent(text.toWellFormed())}`;
  link.download = baseName(path);
  link.click();
}
