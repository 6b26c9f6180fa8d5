// What the browser keeps: records of work, and the files that the player has opened from their device.
// Each has a key of its own, so that tabs never write over one another. Nothing is dropped unasked.

const recordPrefix = 'hulldown';
const filePrefix = 'hulldown file ';

// Storage may be full or forbidden.
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

const read = key => attempt(() => JSON.parse(localStorage.getItem(key)));

const write = (key, value) => attempt(() => {
  localStorage.setItem(key, JSON.stringify(value));
  return true;
}) ?? false;

const keysWith = prefix => attempt(() => Object.keys(localStorage).filter(key => key.startsWith(prefix))) ?? [];

export const newRecordId = () => `${recordPrefix} ${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;

export const readRecord = id => read(id)?.work;

// writeRecord reports whether the browser took it.
export const writeRecord = (id, work, title) => write(id, { work, title, time: Date.now() });

export const forgetRecord = id => attempt(() => localStorage.removeItem(id));

// records lists the newest first.
export function records() {
  const stored = keysWith(recordPrefix).map(id => ({ id, time: 0, ...read(id) }));
  return stored.filter(record => record.work).sort((a, b) => b.time - a.time);
}

// The files are held in memory too, so that they can be used where they cannot be stored.
const files = new Map(keysWith(filePrefix).map(read).filter(Boolean).map(file => [file.path, file]));

export const deviceFiles = () => [...files.values()];

export function keepFile(file) {
  files.set(file.path, file);
  return write(filePrefix + file.path, file);
}

export function forgetFile(path) {
  files.delete(path);
  attempt(() => localStorage.removeItem(filePrefix + path));
}
