// The rules in force, to browse and to amend.

import { addLine, moveLine, removeLine, replaceLine } from './amend.js';
import { h } from './dom.js';
import { coloured } from './editor.js';
import { relevanceTo } from './search.js';
import { show, state } from './state.js';
import { licencesView } from './toolbar.js';
import { button, checkbox, goTo } from './widgets.js';

const ruleOf = (block, line) => (line.name ? `${block.name}.${line.name}` : block.name);

const idOfRule = rule => `rule-${encodeURIComponent(rule)}`;

// showRule brings a rule, named as "block.line", into view.
export function showRule(rule) {
  show({ shownRule: rule, search: '' });
  goTo(idOfRule(rule));
}

// Most house rules change a score or a constant, so those come first.
function rank({ kind, lines = [] }) {
  if (kind === 'value' && lines.some(line => line.score)) return 0;
  return { let: 1, table: 2, value: 3 }[kind] ?? 4;
}

function chosenBlocks(acted) {
  const has = (block, test) => (block.lines ?? []).some(line => test(ruleOf(block, line), line));
  const isMarked = (rule, line) => rule === state.shownRule || line.file === state.work.house.path;
  const isShown = block => block.kind === 'let' || has(block, isMarked);
  const found = state.rules.blocks.map(block => ({ block, acts: has(block, rule => acted.has(rule)) }));
  if (state.search.trim()) {
    const relevance = relevanceTo(state.search, state.rules.profiles);
    return found.map(one => ({ ...one, relevance: relevance(one.block) })).filter(one => one.relevance > 0)
      .sort((a, b) => b.relevance - a.relevance || b.acts - a.acts || rank(a.block) - rank(b.block));
  }
  const showsAll = state.allRules || !found.some(one => one.acts); // as when the odds are still those of another game
  return found.filter(one => showsAll || one.acts || isShown(one.block)).sort((a, b) => rank(a.block) - rank(b.block));
}

// The list is long and most redraws leave it alone, so it is made again only when what it shows has changed.
let drawn = { from: [] };

function blocksView() {
  const from = [
    state.rules, state.listing, state.odds, state.search, state.allRules, state.shownRule, state.work.house.path,
  ];
  if (from.some((value, i) => value !== drawn.from[i])) {
    const blocks = state.rules ? chosenBlocks(new Set(state.odds?.acted)) : [];
    const none = h('p.hint', null, state.rules ? 'No rule has those words.' : 'No rules have loaded.');
    const views = blocks.length > 0 ? blocks.map(one => blockView(one.block)) : none;
    drawn = { from, view: h('div', { id: 'blocks' }, views, licencesView()) };
  }
  return drawn.view;
}

function search({ target }) {
  show({ search: target.value });
  document.getElementById('blocks').scrollTop = 0;
}

export function rulesView() {
  return h('section', { id: 'rules', 'aria-labelledby': 'rules-title' },
    h('header', null,
      h('h2', { id: 'rules-title' }, 'Rules in force'),
      checkbox('acting', 'only those used in this fight', !state.allRules, only => show({ allRules: !only }))),
    h('input', {
      id: 'search', type: 'search', placeholder: 'Search all the rules', 'aria-label': 'Search all the rules',
      value: state.search, oninput: search,
    }),
    blocksView());
}

function blockView(block) {
  return h('div.block', { id: `block-${encodeURIComponent(block.name)}` },
    h('h3', null,
      !block.name.startsWith(block.kind) && h('span.keyword', null, `${block.kind} `),
      block.name,
      h('span.params', null, block.params)),
    block.doc && h('p.hint', null, block.doc),
    h('ul', null, (block.lines ?? []).map((_, i) => lineView(block, i))));
}

function lineView(block, i) {
  const line = block.lines[i];
  const rule = ruleOf(block, line);
  const isShown = rule === state.shownRule;
  const props = {
    id: idOfRule(rule), tabindex: -1, class: line.file === state.work.house.path && 'amended',
    'aria-current': isShown, title: `${line.file}:${line.line}`,
  };
  return h('li', props,
    h('div.code', null,
      line.doc && h('p.comment', null, line.doc),
      h('code', null, coloured(line.text)),
      (isShown || line.amended) && h('p.place', null, `${line.amended ? 'changed by ' : ''}${line.file}:${line.line}`)),
    line.body && button('Amend', () => replaceLine(block, line),
      { id: `${idOfRule(rule)}:amend`, 'aria-label': `Amend ${rule}` }),
    line.name && button('⋯', () => show({ shownRule: isShown ? '' : rule }),
      {
        id: `${idOfRule(rule)}:more`, title: 'Add, move or remove',
        'aria-label': `Add, move or remove at ${rule}`, 'aria-expanded': isShown,
      }),
    isShown && line.name && editsView(block, i));
}

function editsView(block, i) {
  const [above, line, below] = [block.lines[i - 1], block.lines[i], block.lines[i + 1]];
  const endsBlock = one => one?.otherwise && one === block.lines.at(-1); // so nothing can go below it
  return h('div.edits', { id: 'line-edits' },
    button('Add a line above', () => addLine(block, line, 'before'), { id: 'add-above' }),
    !line.otherwise && button('Add a line below', () => addLine(block, line, 'after'), { id: 'add-below' }),
    above && !endsBlock(line) &&
      button('Move up', () => moveLine(block, line, 'before', above), { id: 'move-up' }),
    below && !endsBlock(below) &&
      button('Move down', () => moveLine(block, line, 'after', below), { id: 'move-down' }),
    button('Remove', () => removeLine(block, line), { id: 'remove-line' }));
}
