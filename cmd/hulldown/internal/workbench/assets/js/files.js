// The files that can be opened: the folder's, the device's and those that came in a link.

import { base64 } from './link.js';
import { chosenRules } from './scenario.js';
import { announce, show, state } from './state.js';
import { deviceFiles, keepFile } from './store.js';
import { ask, askAgain, filesOf } from './sync.js';
import { branch, change } from './work.js';

const largestPicked = 700_000; // bytes; a request holds 1 MB, and base64 adds a third

export const isRuleFile = path => /\.rules$/i.test(path);

export const baseName = path => path.split('/').at(-1);

// ownFiles gives those that the page holds. One from a link hides the device's, and so does one of the folder.
export function ownFiles() {
  const linked = state.work?.files ?? [];
  const hidden = new Set([...state.listing.files, ...linked.map(file => file.path)]);
  return [...linked, ...deviceFiles().filter(file => !hidden.has(file.path))];
}

export const ruleFiles = () => ownFiles().filter(file => isRuleFile(file.path));

export const everyPath = () => [...new Set([...state.listing.files, ...ownFiles().map(file => file.path)])].sort();

// freePath gives a path at the top of the folder that no file has, so that it hides none and its download replaces none.
export function freePath(stem, extension) {
  const taken = new Set(everyPath().map(path => path.toLowerCase()));
  let path = stem + extension;
  for (let number = 2; taken.has(path); number++) path = `${stem}-${number}${extension}`;
  return path;
}

// A scenario names a rule file by its path from the scenario's own folder.
export function fromScenario(path) {
  const [from, to] = [state.work.scenario.path.split('/').slice(0, -1), path.split('/')];
  while (from.length > 0 && from[0] === to[0]) [from, to].forEach(steps => steps.shift());
  return '../'.repeat(from.length) + to.join('/');
}

function fromTop(name) {
  const steps = state.work.scenario.path.split('/').slice(0, -1);
  for (const step of name.split(/[/\\]/)) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return steps.join('/');
}

// attempt runs a command that needs the server, and says why if it fails.
export const attempt = command => (...args) => command(...args).catch(error => show({ failure: error.message }));

export const relist = async () => show({ listing: await ask('files'), failure: '' });

// freshScenario gives a fight to start from, under some rules. It stands at the top of the folder.
export async function freshScenario(work, rules) {
  const scenario = { path: freePath('fight', '.yaml'), text: '' };
  const { text } = await ask('draft', { ...filesOf(work), scenario, new: rules, unchecked: true });
  return { ...scenario, text };
}

const replaceScenario = (scenario, files = state.work.files) => branch('fight', { scenario, index: 0, edits: [], form: null, files });

// copies gives the work's files that hide one of the folder's or the device's.
export function copies() {
  const originals = [...state.listing.files, ...deviceFiles().map(file => file.path)];
  return state.work.files.filter(file => originals.includes(file.path));
}

export function withoutCopies() {
  const hiding = copies();
  return state.work.files.filter(file => !hiding.includes(file));
}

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
  if (scenario) change('fight', { scenario, index: 0, edits: [], form: null });
  announce(scenario ? `Opened ${file.path}, which is a whole game, with a new fight.` : `Opened ${file.path}.`, !scenario && 'house');
}

export const openPath = attempt(async path =>
  openFile(ownFiles().find(file => file.path === path) ?? await ask(`files/${path.split('/').map(encodeURIComponent).join('/')}`)));

async function readPicked(picked) {
  const path = picked.webkitRelativePath.replace(/^[^/]*\//, '') || picked.name;
  if (picked.size > largestPicked) throw new Error(`Cannot open ${path}: it is too large for the workbench.`);
  return ask('decode', { path, bytes: base64(new Uint8Array(await picked.arrayBuffer())) });
}

// openPicked takes in files from the device. It opens the only scenario among them, or the only file.
export const openPicked = attempt(async picked => {
  const [files, faults] = [[], []];
  for (const one of picked.filter(({ name, webkitRelativePath }) => /\.(rules|ya?ml|json)$/i.test(name) && !/\/\./.test(webkitRelativePath))) {
    await readPicked(one).then(file => files.push(file), error => faults.push(error.message));
  }
  if (files.length + faults.length === 0) throw new Error('The workbench opens .rules, .yaml and .json files, and none was picked.');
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

export function download(path, text) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  link.download = baseName(path);
  link.click();
}
