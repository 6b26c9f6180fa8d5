// The files that can be opened, which are the folder's and those on the shelf, and the work's own copies.

import { state } from './state.js';
import { deviceFiles } from './store.js';

export const isRuleFile = path => /\.rules$/i.test(path);

export const baseName = path => path.split('/').at(-1);

// fileFor finds the file at a path. One that was picked without its folder will do for any of its name.
export const fileFor = (path, files) =>
  files.find(file => file.path === path) ?? files.find(file => file.path === baseName(path));

function withFileFor(files, name) {
  const found = fileFor(name, deviceFiles()) ?? fileFor(name, files);
  const held = files.find(file => file.path === found?.path);
  const { standsFor = [] } = held ?? {};
  if (!found || standsFor.includes(name)) return files;
  return [...files.filter(file => file !== held), { ...held ?? found, standsFor: [...standsFor, name] }];
}

// supplied adds to some work's files those that the server misses, from the shelf. With none, it gives the same list.
export const supplied = (files, { missing = [] }) => missing.reduce(withFileFor, files);

const sorted = paths => [...new Set(paths)].sort();

export const openablePaths = () => sorted([...state.listing.files, ...deviceFiles().map(file => file.path)]);

export const everyPath = () => sorted([...openablePaths(), ...(state.work?.files ?? []).map(file => file.path)]);

// filesInUse leaves out of the work's files those that the server has found it not to use.
export const filesInUse = ({ files }, { unused = [] }) => files.filter(file => !unused.includes(file.path));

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

// copies gives the work's files that hide one of the folder's, or that differ from their namesake on the shelf.
export const copies = () => state.work.files.filter(({ path, text }) =>
  state.listing.files.includes(path) || (fileFor(path, deviceFiles())?.text ?? text) !== text);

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
