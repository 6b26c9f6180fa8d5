// What applies to the work as a whole: opening, starting afresh, links, and the way round the page.

import { downloadAll } from './backup.js';
import { h } from './dom.js';
import { copies, filesInUse, isRuleFile, openablePaths } from './files.js';
import { newFightView } from './games.js';
import { headline } from './odds.js';
import { attempt, openAsHouse, openPath, openPicked, relist } from './open.js';
import { goToProblem, plainText, stoppingError } from './problems.js';
import { earlierWork } from './records.js';
import { announce, redraw, show, state } from './state.js';
import { deviceFiles, forgetFile, forgetRecord } from './store.js';
import { currentOdds, failureOf } from './sync.js';
import { licences } from './transport.js';
import { button, goTo, linkButton, menu, remover } from './widgets.js';
import { link, openRecord, updateAddress } from './work.js';

let earlier = []; // the records, as they were when the menu was opened

async function copyLink() {
  updateAddress();
  try {
    await navigator.clipboard.writeText(link());
    announce('The link is copied. It holds the fight and its rules.');
  } catch {
    announce('The link is in the address bar. Copy it from there.');
  }
}

function recordItem(record) {
  const { title, about, differs, time, work, ids } = record;
  const when = time && new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
  const forget = () => {
    if (!confirm(`Forget “${title}”? This cannot be undone.`)) return;
    ids.forEach(forgetRecord);
    earlier = earlierWork();
    redraw();
  };
  const rule = work.house.text.replace(/\s+/g, ' ').trim();
  const lines = [about, [when, work.referee.answers && 'refereed', rule].filter(Boolean).join(' · '), differs];
  const hint = lines.filter(Boolean).join('\n');
  return { text: title, hint, choose: () => openRecord(record), extra: remover(`Forget ${title}`, forget) };
}

function fileItem(path) {
  const forget = () => {
    forgetFile(path);
    redraw();
  };
  const isFromDevice = deviceFiles().some(file => file.path === path);
  return { text: path, choose: () => openPath(path), extra: isFromDevice && remover(`Forget ${path}`, forget) };
}

function ownFileItems(openable) {
  const { files } = state.work;
  const isOwn = file => !openable.includes(file.path) || copies().includes(file);
  const item = file => ({ text: file.path, choose: attempt(() => openAsHouse(file, files)) });
  return filesInUse(state.work, state.draft).filter(isOwn).map(item);
}

function picker(id, text, props) {
  const onchange = ({ target }) => {
    document.getElementById('files').hidePopover();
    openPicked([...target.files]);
    target.value = ''; // so that the same file can be picked again
  };
  return [
    button(text, () => document.getElementById(id).click()),
    h('input', { id, type: 'file', hidden: true, multiple: true, 'aria-label': text, onchange, ...props }),
  ];
}

function openView() {
  const prepare = () => {
    earlier = earlierWork();
    show({ menuSearch: '' });
    attempt(relist)(); // the folder may have changed since the page was loaded
  };
  const paths = openablePaths();
  return [
    button('Open', prepare, { id: 'open', popovertarget: 'files' }),
    menu('files', 'Search files and earlier work', {
      Scenarios: paths.filter(path => !isRuleFile(path)).map(fileItem),
      'Rule files, to open as the house rule': paths.filter(isRuleFile).map(fileItem),
      'Rule files that only this work has': ownFileItems(paths),
      'Earlier work in this browser': earlier.map(recordItem),
    }, [
      h('div.pickers', null,
        picker('pick-files', 'Files on this device…'), picker('pick-folder', 'A folder…', { webkitdirectory: true })),
      linkButton('Download all work', downloadAll,
        { id: 'download-all', title: 'One file, as a backup. Pick it here to restore it.' }),
      state.listing.partial && h('p.hint', null, 'The folder is too large to list in full.'),
    ]),
  ];
}

export function toolbarView() {
  return h('header', { id: 'toolbar' },
    h('h1', null, h('img', { src: 'icon.svg', alt: '' }), 'Hulldown'),
    state.work && [
      openView(),
      newFightView(),
      button('Copy link', copyLink, { id: 'copy-link' }),
    ]);
}

export const licencesView = () => licences && h('a.hint', { id: 'licences', href: licences }, 'Licence notices');

// The bar never shows a figure of older work.
function outcomeInBrief() {
  const odds = currentOdds();
  if (stoppingError()) return 'waiting';
  if (state.view.resultTab === 'referee') return 'referee';
  if (odds) return headline(odds);
  return failureOf() ? 'no answer' : 'working…';
}

// jumpView leads to each part of the page. It is seen on a narrow screen, and otherwise when the keyboard reaches it.
export function jumpView() {
  const error = stoppingError();
  return h('nav', { id: 'jump', 'aria-label': 'Go to' },
    error && button(plainText(error), () => goToProblem(error), { id: 'jump-error' }),
    button('Fight', () => goTo('fight'), { id: 'jump-fight' }),
    button(['Results', h('small', null, ` ${outcomeInBrief()}`)], () => goTo('results'),
      { id: 'jump-results', 'aria-keyshortcuts': 'Escape' }),
    button('House rule', () => goTo('house-rule'), { id: 'jump-house' }),
    button('Rules', () => goTo('search'), { id: 'jump-rules' }));
}
