// What the browser keeps: records of earlier work, and a shelf of the files that were picked from the device.
// Each has a key of its own, so that tabs never write over one another. Nothing is dropped unasked.

const recordPrefix = 'hulldown';
const shelfPrefix = 'hulldown shelf ';

// The records of earlier releases do not hold their rule files, but lean on those under these keys. So these are
// never written again: the shelf lies over them, and there a forgotten one has no text.
const formerPrefix = 'hulldown file ';

// Storage may be full or forbidden.
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

const storage = open => ({
  read: key => attempt(() => JSON.parse(open().getItem(key))),
  // write reports whether the browser took it.
  write: (key, value) => attempt(() => {
    open().setItem(key, JSON.stringify(value));
    return true;
  }) ?? false,
  remove: key => attempt(() => open().removeItem(key)),
});

// session is this tab's own. It outlasts a reload, and does not fill up with earlier work.
export const session = storage(() => sessionStorage);

const { read, write, remove } = storage(() => localStorage);

const keysWith = prefix => attempt(() => Object.keys(localStorage).filter(key => key.startsWith(prefix))) ?? [];

const filesWith = prefix => keysWith(prefix).map(read).filter(file => typeof file?.path === 'string');

export const newRecordId = () => `${recordPrefix} ${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;

export const writeRecord = (id, { work, title, about, time }) => write(id, { work, title, about, time, isWhole: true });

export const forgetRecord = remove;

// storedRecords lists the newest first. One that is not whole comes with the `former` files that it may lean on.
export function storedRecords() {
  const former = filesWith(formerPrefix);
  const stored = keysWith(recordPrefix).map(id => ({ id, time: 0, ...read(id) })).filter(record => record.work);
  return stored.map(record => ({ ...record, former: record.isWhole ? [] : former })).sort((a, b) => b.time - a.time);
}

const unstored = new Map(); // changes to the shelf that the browser would not take, which last until a reload
let shelf;

function readShelf() {
  const layers = [...filesWith(formerPrefix), ...filesWith(shelfPrefix), ...unstored.values()];
  return [...new Map(layers.map(file => [file.path, file])).values()].filter(file => typeof file.text === 'string');
}

export function deviceFiles() {
  shelf ??= readShelf();
  return shelf;
}

addEventListener('storage', () => {
  shelf = null; // another tab may have changed it
});

// keepFile reports whether the browser took it.
export function keepFile(file) {
  const isStored = write(shelfPrefix + file.path, file);
  if (isStored) unstored.delete(file.path);
  else unstored.set(file.path, file);
  shelf = null;
  return isStored;
}

export function forgetFile(path) {
  if (storedRecords().every(record => record.isWhole)) remove(formerPrefix + path);
  remove(shelfPrefix + path);
  unstored.delete(path);
  shelf = null;
  if (read(formerPrefix + path)) keepFile({ path });
}

let hasAskedToPersist = false;

// persist asks the browser not to clear its storage when it is short of room, or the site has not been visited.
export function persist() {
  if (!hasAskedToPersist) navigator.storage?.persist().catch(() => false);
  hasAskedToPersist = true;
}
