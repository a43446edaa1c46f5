// A screen describes what it wants as a tree of plain objects, and `render` makes the document match.
// Strings only ever become text nodes, so nothing that a user types can become markup.
//
// A child keeps its node for as long as it keeps its tag and its key. Without a `key`, the key is its place in
// the description, where `false` and `null` hold a place too. So only what moves or is replaced needs one.

/** @typedef {Record<string, unknown>} Props `key`, `created`, `on...` handlers, `style` as an object, or attributes. */
/** @typedef {Map<string, Tree | string>} Children By key, in order. */
/** @typedef {{tag: string, props: Props, children: Children}} Tree */
/** @typedef {Tree | string | number | false | null | undefined | Child[]} Child */
/** @typedef {Record<string, string | undefined> | undefined} Style */

const SVG = 'http://www.w3.org/2000/svg';
const LIVE_PROPERTIES = ['value', 'checked'];

/** @type {WeakMap<Node, Props>} */
const applied = new WeakMap();
/** Each element's child nodes, by key. @type {WeakMap<Element, Map<string, ChildNode>>} */
const rendered = new WeakMap();

/** @type {() => void} */
let drawPage = () => {};
let scheduled = false;
/** Calls to `created`, which wait until the whole page is in place. @type {(() => void)[]} */
const afterRender = [];

/** @type {(tag: string, props?: Props, ...children: Child[]) => Tree} */
export function h(tag, props = {}, ...children) {
  return { tag, props, children: keyed(children) };
}

/** The names whose value is true, as a `class`. @type {(base: string, flags: Props) => string} */
export function classes(base, flags) {
  return [base, ...Object.keys(flags).filter((name) => flags[name])].join(' ');
}

/** Keeps `root` showing `draw()`. @type {(root: Element, draw: () => Child) => void} */
export function mount(root, draw) {
  drawPage = () => {
    render(root, keyed([draw()]));
    for (const callback of afterRender.splice(0)) callback();
  };
  redraw();
}

/** Asks for one redraw before the next frame. Every event handler is followed by one. */
export function redraw() {
  if (scheduled) return;
  scheduled = true;
  requestAnimationFrame(() => {
    scheduled = false;
    drawPage();
  });
}

/** @type {(children: Child[], list?: string, found?: Children) => Children} */
function keyed(children, list = '', found = new Map()) {
  children.forEach((child, place) => {
    if (Array.isArray(child)) keyed(child, `${list}${place}.`, found);
    else if (typeof child === 'object' && child) {
      const key = `${child.tag} ${list}${child.props.key === undefined ? place : `:${child.props.key}`}`;
      if (found.has(key)) console.error(`Two children have the key "${key}".`);
      found.set(key, child);
    } else if (child || child === 0) found.set(`${list}${place}`, String(child));
  });
  return found;
}

/** @type {(parent: Element, children: Children) => void} */
function render(parent, children) {
  const before = rendered.get(parent);
  /** @type {Map<string, ChildNode>} */
  const nodes = new Map();
  // Removing first means that a node which stays is not moved, and so keeps its focus and its animation.
  for (const [key, node] of before ?? []) if (!children.has(key)) node.remove();
  let next = parent.firstChild;
  for (const [key, child] of children) {
    const node = before?.get(key) ?? create(parent, child);
    nodes.set(key, node);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    update(node, child);
  }
  rendered.set(parent, nodes);
}

/** @type {(parent: Element, child: Tree | string) => ChildNode} */
function create(parent, child) {
  if (typeof child === 'string') return document.createTextNode(child);
  const inSvg = child.tag === 'svg' || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/** @type {(node: ChildNode, child: Tree | string) => void} */
function update(node, child) {
  if (typeof child === 'string') {
    if (node.textContent !== child) node.textContent = child;
    return;
  }
  const element = /** @type {HTMLElement & Props} */ (node);
  const { props } = child;
  const before = applied.get(node);
  applied.set(node, props);
  for (const name of Object.keys({ ...before, ...props })) {
    if (props[name] !== before?.[name]) setProp(element, name, props[name], before?.[name]);
  }
  render(element, child.children);
  for (const name of LIVE_PROPERTIES) {
    if (name in props && element[name] !== props[name]) element[name] = props[name];
  }
  const { created } = props;
  if (!before && typeof created === 'function') afterRender.push(() => created(element));
}

/** @type {(element: HTMLElement, name: string, value: unknown, before: unknown) => void} */
function setProp(element, name, value, before) {
  if (name === 'key' || name === 'created' || LIVE_PROPERTIES.includes(name)) return;
  if (name.startsWith('on')) {
    if (value) element.addEventListener(name.slice(2), dispatch, { passive: false });
  } else if (name === 'style') {
    const [old, style] = /** @type {Style[]} */ ([before, value]);
    for (const rule of Object.keys({ ...old, ...style })) {
      if (style?.[rule] !== old?.[rule]) element.style.setProperty(rule, style?.[rule] ?? null);
    }
  } else if (value === undefined || value === null || (value === false && !name.startsWith('aria-'))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith('aria-') ? '' : String(value));
  }
}

/** @type {(event: Event) => void} */
function dispatch(event) {
  const handler = applied.get(/** @type {Node} */ (event.currentTarget))?.[`on${event.type}`];
  const outcome = typeof handler === 'function' && handler(event);
  // A choice can replace what the other fields write to, and on a slow device they are used before the next frame.
  if (event.type === 'change') drawPage();
  else redraw();
  if (outcome instanceof Promise) void outcome.finally(redraw);
}
