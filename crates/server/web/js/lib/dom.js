// A screen describes what it wants as a tree of plain objects, and `render` makes the document match.
// Strings only ever become text nodes, so nothing that a user types can become markup.

/** @typedef {Record<string, any>} Props `key`, `created`, `on...` handlers, `style` as an object, or attributes. */
/** @typedef {{tag: string, props: Props, children: (Tree | string)[]}} Tree */
/** @typedef {Tree | string | number | false | null | undefined | Child[]} Child */

const SVG = 'http://www.w3.org/2000/svg';
const LIVE_PROPERTIES = ['value', 'checked'];

/** @type {WeakMap<Node, Props>} */
const applied = new WeakMap();

/** @type {() => void} */
let drawPage = () => {};
let scheduled = false;
/** Calls to `created`, which wait until the whole page is in place. @type {(() => void)[]} */
const afterRender = [];

/** @type {(tag: string, props?: Props, ...children: Child[]) => Tree} */
export function h(tag, props = {}, ...children) {
  return { tag, props, children: flatten(children) };
}

/** The names whose value is true, as a `class`. @type {(base: string, flags: Props) => string} */
export function classes(base, flags) {
  return [base, ...Object.keys(flags).filter((name) => flags[name])].join(' ');
}

/** Keeps `root` showing `draw()`. @type {(root: Element, draw: () => Child) => void} */
export function mount(root, draw) {
  drawPage = () => {
    render(root, flatten([draw()]));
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

/** @type {(children: Child[]) => (Tree | string)[]} */
function flatten(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flatten(child);
    if (typeof child === 'number') return String(child);
    return child || [];
  });
}

/** @type {(name: string, props: Props | undefined) => string} */
const identity = (name, props) => `${name} ${props?.key ?? (props?.class || '').split(' ')[0]}`;

/** @type {(parent: Element, children: (Tree | string)[]) => void} */
function render(parent, children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const id = identity(node.nodeName.toLowerCase(), applied.get(node));
    spare.set(id, [...(spare.get(id) ?? []), node]);
  }
  const nodes = children.map((child) => {
    const id = typeof child === 'string' ? identity('#text', {}) : identity(child.tag, child.props);
    return spare.get(id)?.shift() ?? create(parent, child);
  });
  // Removing first means that a node which stays is not moved, and so keeps its focus and its animation.
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  nodes.forEach((node, index) => {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    update(node, children[index]);
  });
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
  if (!before && props.created) afterRender.push(() => props.created(element));
}

/** @type {(element: HTMLElement, name: string, value: any, before: any) => void} */
function setProp(element, name, value, before) {
  if (name === 'key' || name === 'created' || LIVE_PROPERTIES.includes(name)) return;
  if (name.startsWith('on')) {
    if (value) element.addEventListener(name.slice(2), dispatch, { passive: false });
  } else if (name === 'style') {
    for (const rule of Object.keys({ ...before, ...value })) {
      if (value?.[rule] !== before?.[rule]) element.style.setProperty(rule, value?.[rule] ?? null);
    }
  } else if (value === undefined || value === null || (value === false && !name.startsWith('aria-'))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith('aria-') ? '' : value);
  }
}

/** @type {(event: Event) => void} */
function dispatch(event) {
  const handler = applied.get(/** @type {Node} */ (event.currentTarget))?.[`on${event.type}`];
  const outcome = handler?.(event);
  redraw();
  if (outcome instanceof Promise) void outcome.finally(redraw);
}
