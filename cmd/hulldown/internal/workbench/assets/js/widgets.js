// Small parts that several views share.

import { h } from './dom.js';
import { state } from './state.js';

// words writes a name from a rule file for a label.
export const words = name => name.replaceAll('_', ' ');

export const baseName = path => path.split('/').at(-1);

export const button = (text, onclick, props) => h('button', { type: 'button', onclick, ...props }, text);

export const option = (value, text, title) => h('option', { value, title }, text);

export const checkbox = (id, text, checked, change) =>
  h('label.check', null, h('input', { id, type: 'checkbox', checked, onchange: event => change(event.target.checked) }), text);

// tabs chooses among views, given as { key: text }.
export const tabs = (id, label, views, chosen, choose) =>
  h('div.tabs', { role: 'group', 'aria-label': label },
    Object.entries(views).map(([key, text]) => button(text, () => choose(key), { id: `${id}-${key}`, 'aria-pressed': key === chosen })));

// disclosure stays as the player left it, whatever is redrawn.
export function disclosure(id, summary, content, openAtFirst = false) {
  const toggle = event => state.opened.set(id, !event.currentTarget.parentNode.open);
  return h('details', { id, open: state.opened.get(id) ?? openAtFirst }, h('summary', { onclick: toggle }, summary), content);
}

// picture shows SVG as an image, where it can run nothing.
export const picture = (svg, alt) => svg && h('img.picture', { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });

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
