// The controls of the form. Each edits the value at one path, and leaves out of the scenario what is as usual.

import { h } from './dom.js';
import { put } from './edits.js';
import { isFaulty, labelOf, problemsAt } from './problems.js';
import { asTyped, fold, idOf, isMapping, textAt, valueAt } from './scenario.js';
import { show, state } from './state.js';
import { runOf } from './undo.js';
import { enemiesOf } from './units.js';
import { checkbox, disclosure, option, words } from './widgets.js';

const examples = {
  score: 'as in 4+', distance: 'as in 12in', angle: 'degrees', dice: 'as in 2d6', size: '[width, depth]',
};

// A comment is a tooltip too, but only a mouse can see those. Screen readers have it from the control.
const description = doc => state.describing && doc && h('span.hint.description', { 'aria-hidden': true }, doc);

export function describer(owner) {
  const text = h('span.hint', null, 'describe the fields');
  return checkbox(`describe-${idOf(owner)}`, text, state.describing, describing => show({ describing }));
}

// A field is its control, and then any problems with its value.
export const labelled = (path, label, doc, control) => [
  h('div.field', { id: `${idOf(path)}:field`, title: doc },
    h('label', { for: idOf(path) }, label), control, description(doc)),
  problemsAt(path, 'field'),
];

export const marks = (path, doc) => ({
  id: idOf(path),
  'aria-invalid': isFaulty(path),
  'aria-errormessage': `${idOf(path)}:problems`,
  'aria-description': doc || null,
});

// What is being typed stays as typed, though the scenario may already hold it in a tidier form.
function shownText(path) {
  const input = /** @type {HTMLInputElement} */ (document.activeElement);
  return input?.id === idOf(path) && input.dataset.held === textAt(path) ? input.value : textAt(path);
}

// valueOf reads a size as a pair, and points as one pair or a list of them. All else is text.
function valueOf(text, type) {
  if (type !== 'size' && type !== 'points') return text;
  const numbers = text.replace(/(?<=\d)\s+(?=in|cm|")/gi, '').split(/[\s,;x×[\]()]+/).filter(Boolean);
  if (type === 'size' || numbers.length <= 2) return numbers;
  return Object.values(Object.groupBy(numbers, (_, i) => Math.floor(i / 2)));
}

export function textField(path, { label = labelOf(path.at(-1)), placeholder = null, doc = null, type = null } = {}) {
  const oninput = event => {
    const { target } = event;
    const text = target.value.trim();
    const value = text ? valueOf(text, type) : null;
    target.dataset.held = asTyped(value);
    put(path, value, runOf(event));
  };
  // A field of type "number" would hide a slip such as "5e" from the page, and so from the checks.
  const kind = { type: 'text', inputmode: type === 'count' && 'numeric', autocapitalize: 'off', spellcheck: 'false' };
  const input = { ...marks(path, doc), ...kind, autocomplete: 'off', placeholder, value: shownText(path), oninput };
  return labelled(path, label, doc, h('input', input));
}

// choiceField offers choices, and whatever else the scenario holds. Blank is the text for giving none.
export function choiceField(path, choices, { label = labelOf(path.at(-1)), blank = null, doc = null } = {}) {
  const given = textAt(path);
  const known = choices.find(one => one.name === given) ?? choices.find(one => fold(one.name) === fold(given));
  const onchange = event => put(path, event.target.value || null);
  return labelled(path, label, doc ?? known?.doc,
    h('select', { ...marks(path, doc), value: known?.name ?? given, onchange },
      (blank || !given) && option('', blank ?? 'choose…'),
      choices.map(one => option(one.name, one.text ?? words(one.name), one.doc)),
      given && !known && option(given, given)));
}

const truth = { true: true, yes: true, false: false, no: false };

function flagField(path, { name, doc }, usual) {
  const onchange = ({ target }) => put(path, String(target.checked) === usual ? null : String(target.checked));
  const checked = truth[fold(textAt(path) || usual)];
  const box = h('input', { ...marks(path, doc), type: 'checkbox', checked, onchange });
  return [
    h('label.check', { id: `${idOf(path)}:field`, title: doc }, box, words(name), description(doc)),
    problemsAt(path, 'field'),
  ];
}

function attributeField(owner, attribute, settings) {
  const { name, doc, type, choices, derived, asked } = attribute;
  const path = [...owner, name];
  const usual = Object.hasOwn(settings, name) ? settings[name] : !derived && !asked && attribute.default;
  if (type === 'teams') {
    return choiceField(path, enemiesOf(owner).map(enemy => ({ name: enemy })), { doc, blank: `(${usual || 'any'})` });
  }
  const isFlag = type === 'bool' && usual && Object.hasOwn(truth, fold(textAt(path) || usual));
  if (isFlag) return flagField(path, attribute, usual);
  if (type !== 'bool' && !choices) {
    return textField(path, { doc, type, placeholder: usual || (derived ? 'automatic' : examples[type]) });
  }
  const yesOrNo = [{ name: 'true', text: 'yes' }, { name: 'false', text: 'no' }];
  const offered = choices?.map(choice => ({ name: choice })) ?? yesOrNo;
  const blank = usual ? `(${words(usual)})` : derived ? '(automatic)' : attribute.required ? null : '(not given)';
  return choiceField(path, offered, { doc, blank });
}

// The kinds of field, the commonest first. A situation changes from fight to fight, a special rule seldom does,
// and what is worked out from the rest is hardly ever given.
const fieldKinds = {
  'situation-label': 'div.flags', 'situation-select': 'div.fields.pair', 'situation-input': 'div.fields',
  select: 'div.fields.pair', input: 'div.fields', label: 'div.flags', derived: 'div.fields.pair',
};

function groupedFields(owner, attributes, settings) {
  const fields = attributes.map(attribute => attributeField(owner, attribute, settings));
  const kindOf = ([field], i) => {
    const control = field.name === 'label' ? 'label' : field.children[1].name;
    if (attributes[i].temporary) return `situation-${control}`;
    return attributes[i].derived && control !== 'label' ? 'derived' : control;
  };
  const groups = Object.groupBy(fields, kindOf);
  const id = idOf([...owner, attributes[0]?.name]);
  return Object.entries(fieldKinds).map(([kind, tag]) => groups[kind] && h(tag, { id: `${id}:${kind}` }, groups[kind]));
}

// attributeFields edits the attributes of one owner: first those that the play reads, and the rest folded away.
// Settings are those of its profile.
export function attributeFields(owner, attributes, reads, settings = {}) {
  const isRead = ({ name, required }) => reads === undefined || required || reads?.includes(name);
  const { first = [], rest } = Object.groupBy(attributes, attribute => (isRead(attribute) ? 'first' : 'rest'));
  return [
    groupedFields(owner, first, settings),
    rest && disclosure(`${idOf([...owner, rest[0].name])}:unread`,
      h('span.hint', null, `${rest.length} more, which this kind of fight does not read`),
      () => groupedFields(owner, rest, settings), rest.some(({ name }) => isFaulty([...owner, name]))),
  ];
}

// isWanted reports whether to show a field that is offered only where the rules have a use for it.
// It never hides one that the scenario gives, that is at fault, or that is being typed in.
export const isWanted = (path, isOffered) =>
  isOffered || valueAt(path) !== undefined || isFaulty(path) || document.activeElement?.id === idOf(path);

// unshownKeys lists the keys of a mapping that the form has no field for.
export function unshownKeys(path, shown) {
  const folded = shown.map(fold);
  return isMapping(valueAt(path)) ? Object.keys(valueAt(path)).filter(key => !folded.includes(fold(key))) : [];
}

export const alsoInYAML = names =>
  names.length > 0 && h('p.hint.kept', null, `Also in the YAML, and kept: ${names.join(', ')}.`);
