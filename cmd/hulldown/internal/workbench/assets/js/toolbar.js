// What applies to the work as a whole: starting afresh, opening files, and links.

import { h } from './dom.js';
import { mark } from './keep.js';
import { chosenRules } from './scenario.js';
import { announce, show, state } from './state.js';
import { ask, replaceWork } from './sync.js';
import { button, goTo, isRuleFile, words } from './widgets.js';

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
  Object.assign(state, { form: null, odds: null, run: null, opened: new Map() });
  replaceWork({ scenario, index: 0, edits: [] });
}

export const startAfresh = () => newFight().then(replaceScenario).then(() => announce('This is a new fight. The browser’s Back undoes this.'), fail);

async function open(path) {
  const file = await ask(`files/${path.split('/').map(encodeURIComponent).join('/')}`);
  if (isRuleFile(path)) replaceWork({ house: file });
  else replaceScenario(file);
  announce(`Opened ${path}. The browser’s Back undoes this.`);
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
  const opener = path => button(path, () => open(path).catch(fail), { popovertarget: 'files', popovertargetaction: 'hide' });
  const group = (title, paths) => paths.length > 0 && [h('h2', null, title), paths.map(opener)];
  // The folder may have changed since the page was loaded.
  const relist = () => ask('files').then(listing => show({ listing }), fail);
  return [
    button('Open', relist, { id: 'open', popovertarget: 'files' }),
    h('div.menu', { id: 'files', popover: 'auto', role: 'group', 'aria-label': 'Open a file' },
      group('Scenarios', files.filter(path => !isRuleFile(path))),
      group('Rule files, to open as the house rule', files.filter(isRuleFile)),
      files.length === 0 && h('p.hint', null, 'There are no files to open. Start the workbench with a folder that has some: hulldown serve FOLDER.'),
      partial && h('p.hint', null, 'The folder is too large to list in full.')),
  ];
}

export function toolbarView() {
  return h('header', { id: 'toolbar' },
    h('h1', null, h('img', { src: 'icon.svg', alt: '' }), 'Hulldown'),
    openView(),
    button('New fight', startAfresh, { id: 'new-fight' }),
    button('Copy link', copyLink, { id: 'copy-link' }));
}

// jumpView leads to each part of the page. It is seen on a narrow screen, and otherwise when the keyboard reaches it.
export function jumpView() {
  const [chart] = state.odds?.charts ?? [];
  const headline = chart?.mean && state.work.resultTab !== 'roll' && state.draft.playable && `${words(chart.name)} ${chart.mean.figures.at(-1)?.text ?? ''}`;
  return h('nav', { id: 'jump', 'aria-label': 'Go to' },
    button('Fight', () => goTo('fight')),
    button('House rule', () => goTo('house-rule')),
    button(['Results', headline && h('small', null, ` ${headline}`)], () => goTo('results')));
}
