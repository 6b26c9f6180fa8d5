// The rules in force, to browse and to amend.

import { h } from './dom.js';
import { coloured } from './editor.js';
import { amend } from './house.js';
import { fold } from './scenario.js';
import { show, state } from './state.js';
import { button, checkbox, goTo } from './widgets.js';

const ruleOf = (block, line) => (line.name ? `${block.name}.${line.name}` : block.name);

const idOfRule = rule => `rule-${encodeURIComponent(rule)}`;

// showRule brings a rule, named as "block.line", into view.
export function showRule(rule) {
  show({ shownRule: rule, search: '' });
  goTo(idOfRule(rule));
}

// relevance is 2 if a block's name has every word, 1 if its text has, and otherwise 0.
function relevance(block, wanted) {
  const hasAll = (...texts) => wanted.every(word => fold(texts.join(' ')).includes(word));
  if (hasAll(block.name)) return 2;
  return Number(hasAll(block.name, block.doc ?? '', ...(block.lines ?? []).flatMap(line => [line.text, line.doc ?? ''])));
}

// Constants and values come first, because most house rules change a number.
const rank = block => ({ let: 0, value: 0, table: 1 })[block.kind] ?? 2;

function chosenBlocks(acted) {
  const wanted = state.search.split(/\s+/).filter(Boolean).map(fold);
  const acts = block => block.lines?.some(line => acted.has(ruleOf(block, line)) || ruleOf(block, line) === state.shownRule);
  const amended = block => block.lines?.some(line => line.file === state.work.house.path);
  const everything = wanted.length > 0 || state.allRules || acted.size === 0;
  return state.rules.blocks
    .map(block => ({ block, relevance: relevance(block, wanted), acts: Boolean(acts(block)) }))
    .filter(found => (everything ? found.relevance > 0 : found.acts || found.block.kind === 'let' || amended(found.block)))
    .sort((a, b) => b.relevance - a.relevance || (wanted.length && b.acts - a.acts) || rank(a.block) - rank(b.block))
    .map(found => found.block);
}

export function rulesView() {
  const acted = new Set(state.odds?.acted);
  const blocks = state.rules ? chosenBlocks(acted) : [];
  return h('section', { id: 'rules', 'aria-labelledby': 'rules-title' },
    h('header', null,
      h('h2', { id: 'rules-title' }, 'Rules in force'),
      checkbox('acting', 'only those at work in this fight', !state.allRules, only => show({ allRules: !only }))),
    h('input', {
      id: 'search', type: 'search', placeholder: 'Search all the rules', 'aria-label': 'Search all the rules',
      value: state.search, oninput: event => show({ search: event.target.value }),
    }),
    h('div', { id: 'blocks' }, blocks.map(blockView), blocks.length === 0 && h('p.hint', null, state.rules ? 'No rule has those words.' : 'No rules have loaded.')));
}

function blockView(block) {
  return h('div.block', { id: `block-${encodeURIComponent(block.name)}` },
    h('h3', null, !block.name.startsWith(block.kind) && h('span.keyword', null, `${block.kind} `), block.name),
    block.doc && h('p.hint', null, block.doc),
    h('ul', null, (block.lines ?? []).map(line => lineView(ruleOf(block, line), line))));
}

function lineView(rule, line) {
  const isShown = rule === state.shownRule;
  return h('li', { id: idOfRule(rule), tabindex: -1, class: line.file === state.work.house.path && 'amended', 'aria-current': isShown, title: `${line.file}:${line.line}` },
    h('div', null,
      line.doc && h('p.comment', null, line.doc),
      h('code', null, coloured(line.text)),
      (isShown || line.amended) && h('p.place', null, `${line.amended ? 'changed by ' : ''}${line.file}:${line.line}`)),
    button('Amend', () => amend(line), { 'aria-label': `Amend ${rule}` }));
}
