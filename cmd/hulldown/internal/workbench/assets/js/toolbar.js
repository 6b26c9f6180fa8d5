// What applies to the work as a whole: starting afresh, opening files, and links.

import { h } from './dom.js';
import { chosenRules } from './fight.js';
import { mark } from './keep.js';
import { show, state } from './state.js';
import { ask, replaceWork } from './sync.js';
import { button, goTo, option } from './widgets.js';

const fail = error => show({ failure: error.message });

// newFight gives a scenario made from the profiles of the rules in force, or else of the first built-in ones.
export async function newFight() {
  const chosen = chosenRules();
  const rules = chosen.length > 0 ? chosen : [state.listing.builtIn[0].name];
  const folder = state.work.scenario.path.replace(/[^/]*$/, '');
  const scenario = { path: `${folder}fight.yaml` };
  return { ...scenario, text: (await ask('draft', { scenario, new: rules })).text };
}

function replaceScenario(scenario) {
  Object.assign(state, { form: null, opened: new Map() });
  replaceWork({ scenario, index: 0, edits: [] });
}

async function open(path) {
  const file = await ask(`files/${path.split('/').map(encodeURIComponent).join('/')}`);
  if (/\.rules$/i.test(path)) replaceWork({ house: file });
  else replaceScenario(file);
  announce(`Opened ${path}. The browser’s Back undoes this.`);
}

let timer;

export function announce(notice) {
  show({ notice });
  clearTimeout(timer);
  timer = setTimeout(() => show({ notice: '' }), 6000);
}

async function copyLink() {
  mark(state.work);
  try {
    await navigator.clipboard.writeText(location.href);
    announce('The link is copied. It holds the fight and the house rule.');
  } catch {
    announce('The link is in the address bar. Copy it from there.');
  }
}

function openView() {
  const { files, partial } = state.listing;
  const group = (label, paths) => paths.length > 0 && h('optgroup', { label }, paths.map(path => option(path, path)));
  const isRules = path => /\.rules$/i.test(path);
  // The folder may have changed since the page was loaded.
  const onfocus = () => ask('files').then(listing => show({ listing }), fail);
  const onchange = ({ target }) => open(target.value).catch(fail);
  return files.length > 0 && h('select', { id: 'open', 'aria-label': 'Open a file', value: '', onfocus, onchange },
    option('', 'Open…'),
    group('Scenarios', files.filter(path => !isRules(path))),
    group('Rule files, as the house rule', files.filter(isRules)),
    partial && h('option', { disabled: true }, 'The folder is too large to list in full'));
}

export function toolbarView() {
  const start = () => newFight().then(replaceScenario).then(() => announce('This is a new fight. The browser’s Back undoes this.'), fail);
  return h('header', { id: 'toolbar' },
    h('h1', null, h('img', { src: 'icon.svg', alt: '' }), 'Hulldown'),
    openView(),
    button('New fight', start, { id: 'new-fight' }),
    button('Copy link', copyLink, { id: 'copy-link' }));
}

// jumpView leads to each part of the page. It is seen on a narrow screen, and otherwise when the keyboard reaches it.
export const jumpView = () =>
  h('nav', { id: 'jump', 'aria-label': 'Go to' },
    Object.entries({ fight: 'Fight', 'house-rule': 'House rule', results: 'Results' }).map(([id, text]) => button(text, () => goTo(id))));
