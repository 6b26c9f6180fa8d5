// A link holds the work and the view in its fragment, which is never sent to a server.

import { blankView, blankWork } from './state.js';

export const base64 = bytes => btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(''));

export function fragmentOf(saved) {
  const encoded = base64(new TextEncoder().encode(JSON.stringify(saved)));
  return '#' + encoded.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

// readFragment gives null if the link is broken or cut short.
export function readFragment(fragment) {
  try {
    const binary = atob(fragment.slice(1).replaceAll('-', '+').replaceAll('_', '/'));
    const saved = JSON.parse(new TextDecoder().decode(Uint8Array.from(binary, char => char.charCodeAt(0))));
    return saved.scenario ? saved : null;
  } catch {
    return null;
  }
}

// shaped takes from a stranger's value only what has the shape of the model.
function shaped(value, model) {
  if (Array.isArray(model)) return Array.isArray(value) ? value : model;
  if (typeof model === 'number') return Number.isSafeInteger(value) && value >= 0 ? value : model;
  if (typeof model !== 'object') return typeof value === typeof model ? value : model;
  return Object.fromEntries(Object.entries(model).map(([name, part]) => [name, shaped(value?.[name], part)]));
}

export function fileIn(saved) {
  const file = shaped(saved, { path: '', text: '' });
  return Array.isArray(saved?.standsFor) ? { ...file, standsFor: saved.standsFor.map(String) } : file;
}

export function workIn(saved) {
  const work = shaped(saved, blankWork());
  return { ...work, files: work.files.map(fileIn) };
}

export const viewIn = saved => shaped(saved, blankView());
