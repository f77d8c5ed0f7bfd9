// Handles the mouse, touch and the keys.

const TAP_PIXELS = 6;
const FINGER_REACH = 12;
const MOUSE_REACH = 2;

const pan = pixels => show(timeAt(LEFT + pixels), view.to - view.from);
const xInChart = event => event.clientX - canvas.getBoundingClientRect().left;

function callUnder(event) {
  const reach = event.pointerType === 'touch' ? FINGER_REACH : MOUSE_REACH;
  return callAt(xInChart(event), event.clientY - canvas.getBoundingClientRect().top, reach);
}

function pointAt(event) {
  const call = callUnder(event);
  const tip = byId('tip');
  tip.hidden = call === undefined;
  if (call === undefined) return;
  tip.textContent = describeCall(call);
  tip.style.left = '0';
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${Math.min(event.clientY + 16, innerHeight - tip.offsetHeight)}px`;
}

// Where each finger or the pressed mouse is, and how far they have all moved since the first came down.
const pointers = new Map();
let travelled = 0;

chart.onpointerdown = event => {
  travelled = pointers.size === 0 ? 0 : Infinity;
  pointers.set(event.pointerId, xInChart(event));
  chart.setPointerCapture(event.pointerId);
};
chart.onpointerup = event => {
  if (pointers.delete(event.pointerId) && travelled < TAP_PIXELS) select(callUnder(event));
};
chart.onpointercancel = event => pointers.delete(event.pointerId);
chart.onpointerleave = onscroll = () => { byId('tip').hidden = true; };
chart.onpointermove = event => {
  const [before, now] = [pointers.get(event.pointerId), xInChart(event)];
  if (before === undefined) {
    pointAt(event);
    return;
  }
  const [, anchor] = [...pointers].find(([id]) => id !== event.pointerId) ?? [];
  pointers.set(event.pointerId, now);
  travelled += Math.abs(now - before);
  const apart = x => Math.max(FINGER_REACH, Math.abs(x - anchor));
  if (anchor === undefined) pan(before - now); else zoom(apart(before) / apart(now), timeAt(anchor));
};
chart.addEventListener('wheel', event => {
  event.preventDefault();
  pan(event.deltaX);
  zoom(Math.exp(event.deltaY / 300), timeAt(xInChart(event)));
}, { passive: false });

/** Selects the call that is some calls later or some lanes lower than the selected one, or else the first in view. */
function moveSelection(byCalls, byLanes) {
  const busy = rows.filter(lane => lane.calls.length > 0 && view.clock.start[lane.calls[0]] <= view.cutoff);
  const current = view.selected;
  const own = current === undefined ? undefined : lanes[calls.lane[current]];
  const lane = own === undefined ? busy[0] : busy[busy.indexOf(own) + byLanes];
  if (lane === undefined) return;
  const time = own === undefined ? view.from : Math.max(view.from, view.clock.start[current]);
  const wanted = lane === own ? lane.calls.indexOf(current) + byCalls : firstEndingFrom(lane.calls, view.clock.end, time);
  let index = Math.max(0, Math.min(wanted, lane.calls.length - 1));
  while (view.clock.start[lane.calls[index]] > view.cutoff) index--;
  select(lane.calls[index]);
}

/** Selects the other end of the selected call's first message. */
function followMessage() {
  const op = view.selected === undefined ? undefined : [...operationsOf(view.selected)].find(each => operations.partner[each] >= 0);
  const other = operations.call[operations.partner[op]];
  if (other !== undefined && view.clock.start[other] <= view.cutoff) select(other);
}

function zoomAtSelection(factor) {
  const time = view.clock.start[view.selected];
  zoom(factor, time >= view.from && time <= view.to ? time : undefined);
}

const sideways = direction => (isStepping() ? stepBy(direction) : pan(direction * plotWidth() / 5));

const KEYS = {
  'ArrowLeft': () => sideways(-1),
  'ArrowRight': () => sideways(1),
  '+': () => zoomAtSelection(0.5),
  '=': () => zoomAtSelection(0.5),
  '-': () => zoomAtSelection(2),
  '0': showAll,
  's': switchMode,
  'c': togglePath,
  'n': () => moveSelection(1, 0),
  'p': () => moveSelection(-1, 0),
  'j': () => moveSelection(0, 1),
  'k': () => moveSelection(0, -1),
  'm': followMessage,
  'Escape': () => select(undefined),
};

onkeydown = event => {
  // The arrow keys scroll a table that has the focus.
  const scrollsTable = event.key.startsWith('Arrow') && byId('profile').contains(event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || scrollsTable || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
};
new ResizeObserver(() => chart.clientWidth !== view.width && pan(0)).observe(chart);
matchMedia('(prefers-color-scheme: dark)').onchange = () => pan(0);
byId('zoom-in').onclick = KEYS['+'];
byId('zoom-out').onclick = KEYS['-'];
byId('fit').onclick = showAll;
byId('mode').onclick = switchMode;
byId('path').onclick = togglePath;
byId('back').onclick = () => stepBy(-1);
byId('forward').onclick = () => stepBy(1);
byId('collectives').onchange = showMatrix;
