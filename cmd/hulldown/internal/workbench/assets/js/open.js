// Opens files and starts new fights.

import { isBackup, restore } from './backup.js';
import { baseName, fileFor, filesInUse, freePath, fromTop, isRuleFile, supplied, withoutCopies } from './files.js';
import { base64 } from './link.js';
import { chosenRules } from './scenario.js';
import { announce, blankWork, show, state } from './state.js';
import { deviceFiles, keepFile, persist } from './store.js';
import { ask, askAgain, filesOf } from './sync.js';
import { branch, change } from './work.js';

const largestPicked = 700_000; // bytes; a request holds 1 MB, and base64 adds a third

// attempt runs a command that needs the server, and says why if it fails.
export const attempt = command => (...args) => command(...args).catch(error => show({ failure: error.message }));

export const relist = async () => show({ listing: await ask('files'), failure: '' });

// draftOf reads work that is not open yet. It gives its files too, with those that it needs from the shelf.
async function draftOf(work, extra) {
  const draft = await ask('draft', { ...filesOf(work), ...extra, unchecked: true });
  const files = supplied(work.files, draft);
  return files === work.files ? { draft, files: filesInUse(work, draft) } : draftOf({ ...work, files }, extra);
}

const fightOf = (scenario, files) =>
  ({ scenario, files, index: 0, edits: [], form: null, referee: blankWork().referee });

// freshFight gives a fight to start from, under some rules. It stands at the top of the folder.
export async function freshFight(work, rules) {
  const scenario = { path: freePath('fight', '.yaml'), text: '' };
  const { draft, files } = await draftOf({ ...work, scenario }, { new: rules });
  return fightOf({ ...scenario, text: draft.text }, files);
}

export const replaceScenario = (scenario, files = state.work.files) => branch('fight', fightOf(scenario, files));

export const newFight = attempt(async rules => {
  const chosen = rules ?? chosenRules().map(name => (isRuleFile(name) ? fromTop(name) : name));
  branch('fight', await freshFight(state.work, chosen.length > 0 ? chosen : [state.listing.first]));
  announce('This is a new fight.', 'fight');
});

// openAsHouse makes a file the house rule, beside some files. A whole game needs a fight of its own too.
export async function openAsHouse(file, files) {
  const work = { ...state.work, house: { ...file, opening: '' }, files };
  const { draft } = await draftOf(work);
  const fight = draft.otherGame && await freshFight(work, [file.path]);
  branch('house', { house: work.house, files });
  if (fight) {
    change('fight', fight);
    announce(`Opened ${file.path}, which is a whole game, with a new fight.`);
  } else {
    announce(`Opened ${file.path}.`, 'house');
  }
}

// openFile opens a file of the player's. It was written for their own rule files, and not for the open work's.
async function openFile(file) {
  if (isRuleFile(file.path)) {
    const isBuiltOnFiles = /\.rules"/i.test(file.text);
    const files = isBuiltOnFiles ? withoutCopies() : state.work.files.filter(({ path }) => path !== file.path);
    await openAsHouse(file, files);
    return;
  }
  replaceScenario(file, []);
  announce(`Opened ${file.path}.`, 'fight');
}

export const openPath = attempt(async path => {
  const route = `files/${path.split('/').map(encodeURIComponent).join('/')}`;
  await openFile(state.listing.files.includes(path) ? await ask(route) : fileFor(path, deviceFiles()));
});

const canOpen = picked => /\.(rules|ya?ml|json)$/i.test(picked.name) && !/\/\./.test(picked.webkitRelativePath);

async function readPicked(picked) {
  const path = picked.webkitRelativePath.replace(/^[^/]*\//, '') || picked.name;
  if (picked.size > largestPicked) throw new Error(`Cannot open ${path}: it is too large for the workbench.`);
  return ask('decode', { path, bytes: base64(new Uint8Array(await picked.arrayBuffer())) });
}

// renew gives the open work any picked files that it lacks, or has older copies of. It reports whether there were any.
function renew(picked) {
  const files = filesInUse(state.work, state.draft);
  const textOf = file => fileFor(file.path, picked)?.text ?? file.text;
  const outdated = files.filter(file => textOf(file) !== file.text).map(file => file.path);
  const isWanted = (state.draft.missing ?? []).some(path => fileFor(path, picked));
  if (outdated.length === 0) {
    askAgain();
    return isWanted;
  }
  branch('fight', { files: files.map(file => ({ ...file, text: textOf(file) })) });
  announce(`The fight now plays by the ${outdated.join(', ')} that you picked.`, 'fight');
  return true;
}

function showMenu() {
  if (!document.querySelector('#files:popover-open')) document.getElementById('open').click();
}

// openShelved opens the only scenario among some files, or the only file unless the fight needs it.
async function openShelved(files) {
  const scenarios = files.filter(file => !isRuleFile(file.path));
  if (scenarios.length === 1) {
    await openFile(scenarios[0]);
    return;
  }
  const isRenewed = renew(files);
  if (files.length > 1) showMenu();
  else if (!isRenewed || baseName(files[0].path) === baseName(state.work.house.path)) await openFile(files[0]);
}

// openPicked takes in files from the device, and restores any download of all work that is among them.
export const openPicked = attempt(async picked => {
  if (!picked.some(canOpen)) throw new Error('The workbench opens .rules, .yaml and .json files, and none was picked.');
  const files = [];
  const faults = [];
  for (const one of picked.filter(canOpen)) {
    try {
      if (await isBackup(one)) {
        announce(await restore(one));
        showMenu();
      } else {
        files.push(await readPicked(one));
      }
    } catch (error) {
      faults.push(error.message);
    }
  }
  const isStored = files.map(keepFile).every(Boolean);
  persist();
  if (files.length > 0) await openShelved(files);
  if (!isStored) faults.push('This browser has no room to keep the files, so pick them again after a reload.');
  if (faults.length > 0) throw new Error(faults.join(' '));
});
