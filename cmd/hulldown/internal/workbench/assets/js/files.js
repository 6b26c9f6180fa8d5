// The files that can be opened: the folder's, the device's and those that came in a link.

import { state } from './state.js';
import { deviceFiles } from './store.js';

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

// freePath gives a path at the top of the folder that no file has, so that it hides none and no download replaces one.
export function freePath(stem, extension) {
  const taken = new Set(everyPath().map(path => path.toLowerCase()));
  let path = stem + extension;
  for (let number = 2; taken.has(path); number++) path = `${stem}-${number}${extension}`;
  return path;
}

// A scenario names a rule file by its path from the scenario's own folder.
export function fromScenario(path) {
  const from = state.work.scenario.path.split('/').slice(0, -1);
  const to = path.split('/');
  while (from.length > 0 && from[0] === to[0]) {
    from.shift();
    to.shift();
  }
  return '../'.repeat(from.length) + to.join('/');
}

// fromTop is the reverse of `fromScenario`.
export function fromTop(name) {
  const steps = state.work.scenario.path.split('/').slice(0, -1);
  for (const step of name.split(/[/\\]/)) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return steps.join('/');
}

// copies gives the work's files that hide one of the folder's or the device's.
export function copies() {
  const originals = [...state.listing.files, ...deviceFiles().map(file => file.path)];
  return state.work.files.filter(file => originals.includes(file.path));
}

export function withoutCopies() {
  const hiding = copies();
  return state.work.files.filter(file => !hiding.includes(file));
}

export function download(path, text) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  link.download = baseName(path);
  link.click();
}
