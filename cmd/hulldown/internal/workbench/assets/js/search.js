// Finds the blocks, or the items of a menu, that some words are about.

// plain makes British and American spellings alike, and puts one underscore between words.
const plain = text => text.toLowerCase().replace(/[^\p{L}\d+]+/gu, '_')
  .replaceAll('our', 'or').replaceAll('z', 's').replaceAll('ence', 'ense').replaceAll('ll', 'l');

// A word is cut to its stem, so that "moves" and "moved" find each other.
const stemsOf = text =>
  text.split(/[\s,.;:()]+/).filter(Boolean).map(word => plain(word).replace(/(?<=.{3})(ed|ing|e?s)$/, ''));

// Rules seldom name a unit. So the name of one also stands for the words that describe it,
// as "truck" does for "unarmoured".
function describing(stems, profiles) {
  const units = profiles.filter(({ name }) => stemsOf(name.replaceAll('_', ' ')).some(part => stems.includes(part)));
  const described = units.flatMap(({ doc, settings }) => stemsOf([doc, ...Object.values(settings)].join(' ')));
  return [...new Set(described)].filter(stem => /^\p{L}{4}/u.test(stem) && !stems.includes(stem));
}

// relevanceTo gives a function that scores a block: a word counts double in its name, and a unit's description half.
export function relevanceTo(query, profiles = []) {
  const stems = stemsOf(query);
  const related = describing(stems, profiles);
  return block => {
    const name = plain(` ${block.name}`);
    const text = plain(['', block.doc, ...(block.lines ?? []).flatMap(line => [line.text, line.doc])].join(' '));
    const worth = stem => (name.includes(`_${stem}`) ? 2 : Number(text.includes(`_${stem}`)));
    const score = wanted => wanted.reduce((sum, stem) => sum + worth(stem), 0);
    return score(stems) + Math.min(score(related), 3) / 2;
  };
}

const lettersOf = text => plain(text.normalize('NFD').replace(/\p{M}/gu, '')).replace(/[_+]/g, '');

// The words in the names of countries, by their adjective.
const countries = {
  american: 'us usa america united states', british: 'uk great britain united kingdom england english',
  french: 'france', german: 'germany', italian: 'italy', polish: 'poland', soviet: 'ussr union russia russian russians',
};

// formsOf gives a word, each singular that it may have, and the adjective if it names a country.
const formsOf = word => [
  word, word.replace(/(?<=..)s$/, ''), word.replace(/(?<=..(?:s|x|ch|sh))es$/, ''), word.replace(/ies$/, 'y'),
  ...Object.keys(countries).filter(adjective => countries[adjective].split(' ').includes(word)),
];

const wordsOf = text => text.split(/\s+/).map(lettersOf).filter(Boolean);

// isLabelled reports whether a search is just a unit's nation, its kind, or both. It may end in "platoon" for one.
function isLabelled({ nation = '', kind = '', members = null }, search) {
  const asked = wordsOf(members ? search.replace(/(?<=\S)\s+platoons?\s*$/i, '') : search);
  const rest = asked.filter(word => !formsOf(word).some(form => wordsOf(nation).includes(form)));
  return rest.length > 0 ? formsOf(rest.join('')).includes(lettersOf(kind)) : search.trim() !== '';
}

// narrow gives a menu's groups as [title, items], with the items that have every word of a search, the best first.
// A unit's hint is searched only if no names and tags will do, as that of a rifleman may well mention tanks.
// Nor are its names if the labels will do, as an anti-tank gun is no tank, unless it lacks a label to go by.
export function narrow(groups, search) {
  const wanted = search.split(/\s+/).map(word => formsOf(lettersOf(word)));
  const hasAll = texts => {
    const known = texts.filter(Boolean).map(lettersOf).join(' ');
    return wanted.every(forms => forms.some(form => known.includes(form)));
  };
  const [whole, labelled, named, tagged, hinted] = [0, 1, 2, 3, 4];
  const rankOf = ({ text, names = [], tags = [], labels = {}, hint }) => {
    const own = [text, ...names].filter(Boolean);
    if (own.some(name => lettersOf(name) === lettersOf(search))) return whole;
    if (isLabelled(labels, search)) return labelled;
    if (hasAll(own)) return named;
    if (hasAll([...own, ...tags])) return tagged;
    return hasAll([...own, ...tags, hint]) ? hinted : Infinity;
  };
  const ranks = new Map(Object.values(groups).flat().map(item => [item, rankOf(item)]));
  const hasTagged = [...ranks].some(([item, rank]) => item.tags && rank <= tagged);
  const bestFirst = (a, b) => ranks.get(a) - ranks.get(b);
  const worst = [...ranks.values()].includes(labelled) ? labelled : hasTagged ? tagged : hinted;
  const hasLabels = ({ labels }) => labels?.nation && labels.kind;
  const isFound = item => ranks.get(item) <= (hasLabels(item) ? worst : Math.max(worst, named));
  return Object.entries(groups)
    .map(([title, items]) => [title, items.filter(isFound).sort(bestFirst)])
    .filter(([, items]) => items.length > 0)
    .sort(([, [a]], [, [b]]) => bestFirst(a, b));
}
