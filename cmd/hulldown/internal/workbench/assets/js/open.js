// Opens files and starts new fights.

import { freePath, fromTop, isRuleFile, ownFiles, withoutCopies } from './files.js';
import { base64 } from './link.js';
import { chosenRules } from './scenario.js';
import { announce, blankWork, show, state } from './state.js';
import { keepFile } from './store.js';
import { ask, askAgain, filesOf } from './sync.js';
import { branch, change } from './work.js';

const largestPicked = 700_000; // bytes; a request holds 1 MB, and base64 adds a third

// attempt runs a command that needs the server, and says why if it fails.
export const attempt = command => (...args) => command(...args).catch(error => show({ failure: error.message }));

export const relist = async () => show({ listing: await ask('files'), failure: '' });

// freshScenario gives a fight to start from, under some rules. It stands at the top of the folder.
export async function freshScenario(work, rules) {
  const scenario = { path: freePath('fight', '.yaml'), text: '' };
  const { text } = await ask('draft', { ...filesOf(work), scenario, new: rules, unchecked: true });
  return { ...scenario, text };
}

const fightOf = scenario => ({ scenario, index: 0, edits: [], form: null, referee: blankWork().referee });

export const replaceScenario = (scenario, files = state.work.files) =>
  branch('fight', { ...fightOf(scenario), files });

export const newFight = attempt(async rules => {
  const chosen = rules ?? chosenRules().map(name => (isRuleFile(name) ? fromTop(name) : name));
  replaceScenario(await freshScenario(state.work, chosen.length > 0 ? chosen : [state.listing.first]));
  announce('This is a new fight.', 'fight');
});

// openFile makes a file the fight or the house rule. A whole game needs a fight of its own too.
async function openFile(file) {
  if (!isRuleFile(file.path)) {
    replaceScenario(file, withoutCopies()); // it was written for the originals, in which a name may mean something else
    announce(`Opened ${file.path}.`, 'fight');
    return;
  }
  const house = { ...file, opening: '' };
  const { otherGame } = await ask('draft', { ...filesOf({ ...state.work, house }), unchecked: true });
  const scenario = otherGame && await freshScenario({ ...state.work, house }, [file.path]);
  branch('house', { house });
  if (scenario) {
    change('fight', fightOf(scenario));
    announce(`Opened ${file.path}, which is a whole game, with a new fight.`);
  } else {
    announce(`Opened ${file.path}.`, 'house');
  }
}

export const openPath = attempt(async path => {
  const route = `files/${path.split('/').map(encodeURIComponent).join('/')}`;
  await openFile(ownFiles().find(file => file.path === path) ?? await ask(route));
});

const canOpen = picked => /\.(rules|ya?ml|json)$/i.test(picked.name) && !/\/\./.test(picked.webkitRelativePath);

async function readPicked(picked) {
  const path = picked.webkitRelativePath.replace(/^[^/]*\//, '') || picked.name;
  if (picked.size > largestPicked) throw new Error(`Cannot open ${path}: it is too large for the workbench.`);
  return ask('decode', { path, bytes: base64(new Uint8Array(await picked.arrayBuffer())) });
}

// openPicked takes in files from the device. It opens the only scenario among them, or the only file.
export const openPicked = attempt(async picked => {
  const files = [];
  const faults = [];
  for (const one of picked.filter(canOpen)) {
    await readPicked(one).then(file => files.push(file), error => faults.push(error.message));
  }
  if (files.length + faults.length === 0) {
    throw new Error('The workbench opens .rules, .yaml and .json files, and none was picked.');
  }
  const isStored = files.map(keepFile).every(Boolean);
  const linked = state.work.files.filter(old => !files.some(file => file.path === old.path));
  if (linked.length < state.work.files.length) branch(null, { files: linked });
  askAgain();
  const scenarios = files.filter(file => !isRuleFile(file.path));
  const [only, another] = scenarios.length > 0 ? scenarios : files;
  if (only && !another) await openFile(only);
  else if (another) document.getElementById('open').click();
  if (!isStored) faults.push('This browser has no room to keep the files, so pick them again after a reload.');
  if (faults.length > 0) throw new Error(faults.join(' '));
});
