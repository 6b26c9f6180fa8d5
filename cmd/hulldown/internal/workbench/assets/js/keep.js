// Work is kept in the address, so that a link restores it, and in the browser, so that a reload does.

import { blankWork } from './state.js';

const key = 'hulldown';

function encode(work) {
  const bytes = new TextEncoder().encode(JSON.stringify(work));
  const binary = Array.from(bytes, byte => String.fromCharCode(byte)).join('');
  return '#' + btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function decode(hash) {
  const binary = atob(hash.slice(1).replaceAll('-', '+').replaceAll('_', '/'));
  return JSON.parse(new TextDecoder().decode(Uint8Array.from(binary, char => char.charCodeAt(0))));
}

// shaped takes from a stranger's value only what has the shape of the model.
function shaped(value, model) {
  if (Array.isArray(model)) return Array.isArray(value) ? value : model;
  if (typeof model === 'number') return Number.isSafeInteger(value) && value >= 0 ? value : model;
  if (typeof model !== 'object') return typeof value === typeof model ? value : model;
  return Object.fromEntries(Object.entries(model).map(([name, part]) => [name, shaped(value?.[name], part)]));
}

// Storage may be full or forbidden. The address still holds the work.
function tryStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

// keep is called at every keystroke. Browsers limit how often the address may change, so that waits for `mark`.
export function keep(work) {
  const kept = JSON.stringify({ hash: location.hash, work });
  tryStorage(() => [sessionStorage, localStorage].forEach(storage => storage.setItem(key, kept)));
}

// mark puts the work in the address. As a new step, it lets Back return to the work before.
export function mark(work, asNewStep = false) {
  history[asNewStep ? 'pushState' : 'replaceState'](null, '', encode(work));
  keep(work);
}

// recall gives the work to carry on with, or null if there is none. It throws if the link is broken.
export function recall() {
  const read = storage => tryStorage(() => JSON.parse(window[storage].getItem(key)));
  const here = read('sessionStorage');
  let work;
  if (here?.hash === location.hash) work = here.work;
  else work = location.hash ? decode(location.hash) : read('localStorage')?.work;
  return work ? shaped(work, blankWork()) : null;
}
