// The second half of a double tap does nothing: the first has usually changed what lies under the finger.
// Only a control inside an element with `data-repeats`, such as a stepper, may be tapped again at once.

const DOUBLE_TAP = { ms: 400, pixels: 24 };

/** @type {PointerEvent | undefined} */
let lastRelease;
/** @type {Element | null | undefined} */
let lastControl;
let isMouse = false;
let mayRepeat = false;
let stray = false;

/** Whether the present press is the second half of a double tap. */
export const isStrayTap = () => stray;

/** @type {(press: PointerEvent) => void} */
function onPress(press) {
  const control = /** @type {Element} */ (press.target).closest('button, [role=application]');
  mayRepeat = control === lastControl && Boolean(control?.closest('[data-repeats]'));
  lastControl = control;
  isMouse = press.pointerType === 'mouse';
  const { timeStamp = -Infinity, clientX = 0, clientY = 0 } = lastRelease ?? {};
  const isNear = Math.hypot(press.clientX - clientX, press.clientY - clientY) < DOUBLE_TAP.pixels;
  stray = !isMouse && !mayRepeat && isNear && press.timeStamp - timeStamp < DOUBLE_TAP.ms;
}

/** A mouse counts its own clicks, at the speed that its owner chose. @type {(press: MouseEvent) => void} */
function onMouseDown({ detail }) {
  if (isMouse) stray = !mayRepeat && detail > 1;
}

/** @type {(click: MouseEvent) => void} */
function onClick(click) {
  if (!stray || click.detail === 0) return;
  click.preventDefault();
  click.stopImmediatePropagation();
}

export function guardAgainstDoubleTaps() {
  addEventListener('pointerdown', onPress, true);
  addEventListener('mousedown', onMouseDown, true);
  addEventListener('pointerup', (release) => (lastRelease = release), true);
  addEventListener('click', onClick, true);
}
