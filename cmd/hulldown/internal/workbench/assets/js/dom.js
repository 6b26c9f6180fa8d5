// Views describe the page as plain objects, and `patch` makes the document match. Elements that
// stay are kept, and so are focus and scroll. A string can only ever become text.

// h describes an element. The tag may carry classes, as in 'p.hint'. Children may be nested lists, or blank.
export function h(tag, props, ...children) {
  const [name, ...classes] = tag.split('.');
  const all = [...classes, props?.class].filter(Boolean).join(' ');
  return {
    name,
    props: { ...props, class: all || null },
    children: children.flat(Infinity).filter(child => child || child === 0),
  };
}

const described = new WeakMap();

export function patch(parent, children) {
  const wanted = new Set(children.map(child => child.props?.id));
  let at = parent.firstChild;
  for (const child of children) {
    // Whatever stands before an element that is known by its id gives way, so that it need not move.
    const same = child.props?.id && document.getElementById(child.props.id);
    while (same?.parentNode === parent && at && at !== same) at = discard(at);
    if (at && !fits(at, child) && !(at.id && wanted.has(at.id))) at = discard(at);
    const node = at && fits(at, child) ? at : parent.insertBefore(create(child), at);
    update(node, child);
    at = node.nextSibling;
  }
  while (at) at = discard(at);
}

function discard(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

const fits = (node, child) =>
  child.name ? node.localName === child.name && node.id === (child.props.id ?? '') : node.nodeType === Node.TEXT_NODE;

const create = child => (child.name ? document.createElement(child.name) : document.createTextNode(''));

function update(node, child) {
  if (!child.name) {
    if (node.data !== String(child)) node.data = child;
    return;
  }
  const old = described.get(node);
  if (old === child) return;
  described.set(node, child);
  patch(node, child.children);
  for (const key in { ...old?.props, ...child.props }) {
    const value = child.props[key] ?? null;
    if (key === 'value' || key === 'checked') {
      if (node[key] !== value || child.name === 'option') node[key] = value ?? '';
    } else if (value !== (old?.props[key] ?? null)) {
      set(node, key, value);
    }
  }
}

function set(node, key, value) {
  if (key.startsWith('on')) node[key] = value;
  else if (key.startsWith('--')) node.style.setProperty(key, value);
  else if (key.startsWith('aria-') && value !== null) node.setAttribute(key, value);
  else if (value === null || value === false) node.removeAttribute(key);
  else node.setAttribute(key, value === true ? '' : value);
}
