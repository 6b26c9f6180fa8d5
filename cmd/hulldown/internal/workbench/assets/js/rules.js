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

// relevance counts the words that a block has, and counts double those in its name.
function relevance(block, wanted) {
  const text = fold([block.doc, ...(block.lines ?? []).flatMap(line => [line.text, line.doc])].join(' '));
  return wanted.reduce((sum, word) => sum + (fold(block.name).includes(word) ? 2 : Number(text.includes(word))), 0);
}

// Most house rules change a score or a constant, so those come first.
function rank({ kind, lines = [] }) {
  if (kind === 'value' && lines.some(line => /: \d+\+/.test(line.text))) return 0;
  return { let: 1, table: 2, value: 3 }[kind] ?? 4;
}

function chosenBlocks(acted) {
  // A word is cut to its stem, so that "moves" and "moved" find each other.
  const wanted = state.search.split(/\s+/).filter(Boolean).map(word => fold(word).replace(/(?<=.{3})(ed|ing|e?s)$/, ''));
  const has = (block, test) => (block.lines ?? []).some(line => test(ruleOf(block, line), line));
  const isShown = block => block.kind === 'let' || has(block, (rule, line) => rule === state.shownRule || line.file === state.work.house.path);
  const found = state.rules.blocks.map(block => ({ block, relevance: relevance(block, wanted), acts: has(block, rule => acted.has(rule)) }));
  const showsAll = state.allRules || !found.some(one => one.acts); // as when the odds are still those of another game
  const chosen = wanted.length > 0
    ? found.filter(one => one.relevance > 0).sort((a, b) => b.relevance - a.relevance || b.acts - a.acts || rank(a.block) - rank(b.block))
    : found.filter(one => showsAll || one.acts || isShown(one.block)).sort((a, b) => rank(a.block) - rank(b.block));
  return chosen.map(one => one.block);
}

export function rulesView() {
  const acted = new Set(state.odds?.acted);
  const blocks = state.rules ? chosenBlocks(acted) : [];
  return h('section', { id: 'rules', 'aria-labelledby': 'rules-title' },
    h('header', null,
      h('h2', { id: 'rules-title' }, 'Rules in force'),
      checkbox('acting', 'only those used in this fight', !state.allRules, only => show({ allRules: !only }))),
    h('input', {
      id: 'search', type: 'search', placeholder: 'Search all the rules', 'aria-label': 'Search all the rules',
      value: state.search, oninput: event => show({ search: event.target.value }),
    }),
    button('Skip to the results', () => goTo('results'), { id: 'skip', class: 'link' }),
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
