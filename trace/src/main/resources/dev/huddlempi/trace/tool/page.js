// Fills in the page around the chart, and handles the mouse and the keys.

const MAX_MATRIX_RANKS = 64;
const STEPS_IN_VIEW = 12;
const byId = id => document.getElementById(id);

function element(name, text, parent) {
  const made = parent.appendChild(document.createElement(name));
  made.textContent = text;
  return made;
}

function showHeading() {
  const { ending, omitted } = tables;
  document.title = byId('title').textContent = `${tables.program} on ${counted(tables.ranks, 'rank')}`;
  byId('facts').textContent = [
    counted(tables.calls, 'call') + (omitted ? ` (${omitted.toLocaleString('en')} later ones are left out)` : ''),
    counted(messages.length, 'message'),
    counted(bands.length, 'collective'),
    ending ? `exit status ${ending.status}` : 'the journal has no end',
  ].join(' · ');
  byId('report').textContent = ending?.report ?? '';
  byId('report').hidden = !ending?.report;
  for (const [name, color] of Object.entries(COLORS)) {
    element('i', '', byId('legend')).style.background = color;
    byId('legend').append(name === 'stuck' ? 'did not return' : name);
  }
}

/** Shows the traffic between ranks. In a large job, a cell stands for several ranks. */
function showMatrix() {
  const traffic = countTraffic();
  const group = Math.ceil(tables.ranks / MAX_MATRIX_RANKS);
  const side = Math.ceil(tables.ranks / group);
  const cells = columns(side * side, { count: Float64Array, bytes: Float64Array });
  traffic.count.forEach((count, pair) => {
    const cell = Math.floor(pair / tables.ranks / group) * side + Math.floor(pair % tables.ranks / group);
    cells.count[cell] += count;
    cells.bytes[cell] += traffic.bytes[pair];
  });
  const most = Math.max(1, ...cells.bytes);
  const name = i => (group === 1 ? i : `${i * group}–${Math.min(tables.ranks, (i + 1) * group) - 1}`);
  const head = element('tr', '', byId('matrix'));
  for (let to = -1; to < side; to++) element('th', to < 0 ? '' : name(to), head);
  for (let from = 0; from < side; from++) {
    const row = element('tr', '', byId('matrix'));
    element('th', name(from), row);
    for (let cell = from * side; cell < (from + 1) * side; cell++) {
      const shown = element('td', cells.count[cell] ? size(cells.bytes[cell]) : '', row);
      shown.title = counted(cells.count[cell], 'transfer');
      shown.style.background = `rgba(47, 127, 209, ${0.45 * cells.bytes[cell] / most})`;
    }
  }
}

let drawing = false;

function show(from, span) {
  const { clock } = view;
  const whole = clock.to - clock.from;
  const kept = Math.min(whole, Math.max(clock.finest, span));
  view.from = Math.max(clock.from, Math.min(from, clock.to - kept));
  view.to = view.from + kept;
  if (!drawing) {
    drawing = true;
    requestAnimationFrame(() => { drawing = false; draw(); });
  }
}

function zoom(factor, around = (view.from + view.to) / 2) {
  const span = Math.max(view.clock.finest, (view.to - view.from) * factor);
  show(around - (around - view.from) / (view.to - view.from) * span, span);
}

const showAll = () => show(view.clock.from, Infinity);
const isStepping = () => view.cutoff !== Infinity;

function describeStep(step) {
  byId('step-calls').replaceChildren();
  for (const lane of rows) {
    const call = lane.calls[firstEndingFrom(lane, step)];
    if (call === undefined || view.clock.start[call] > step) continue;
    const ends = calls.returned[call] && view.clock.end[call] < step + 1;
    const verb = view.clock.start[call] === step ? 'calls' : ends ? 'finishes' : 'still waits in';
    const details = ends || verb === 'calls' ? describeOperations(call) : [];
    element('li', [`rank ${lane.rank} ${verb} ${callAndPlace(call)}`, ...details].join('\n    '), byId('step-calls'));
  }
}

function goToStep(wanted) {
  const step = Math.max(0, Math.min(wanted, view.clock.to - 1));
  view.cutoff = step + STEP_WIDTH;
  byId('step').textContent = `step ${step + 1} of ${view.clock.to}`;
  describeStep(step);
  const span = view.to - view.from;
  show(Math.min(step, Math.max(view.from, step + 2 - span)), span);
}

const stepBy = change => goToStep(Math.floor(view.cutoff) + change);
const clocks = { real: view.clock };

function switchMode() {
  const stepping = !isStepping();
  byId('mode').setAttribute('aria-pressed', stepping);
  byId('mode').textContent = stepping ? 'Real time' : 'Step by step';
  byId('stepper').hidden = byId('step-details').hidden = !stepping;
  view.clock = stepping ? (clocks.logical ??= logicalClock()) : clocks.real;
  view.cutoff = Infinity;
  show(view.clock.from, stepping ? STEPS_IN_VIEW : Infinity);
  if (stepping) goToStep(0);
}

function pointAt(event) {
  const box = canvas.getBoundingClientRect();
  const call = callAt(event.clientX - box.left, event.clientY - box.top);
  const tip = byId('tip');
  tip.hidden = call === undefined;
  if (call === undefined) return;
  tip.textContent = describeCall(call);
  tip.style.left = '0';
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${Math.min(event.clientY + 16, innerHeight - tip.offsetHeight)}px`;
}

const pan = pixels => show(timeAt(LEFT + pixels), view.to - view.from);
let draggedFrom;

chart.onpointerdown = event => { draggedFrom = event.clientX; chart.setPointerCapture(event.pointerId); };
chart.onpointerup = chart.onpointercancel = () => { draggedFrom = undefined; };
chart.onpointerleave = () => { byId('tip').hidden = true; };
chart.onpointermove = event => {
  if (draggedFrom !== undefined) {
    pan(draggedFrom - event.clientX);
    draggedFrom = event.clientX;
  }
  pointAt(event);
};
chart.addEventListener('wheel', event => {
  event.preventDefault();
  pan(event.deltaX);
  zoom(Math.exp(event.deltaY / 300), timeAt(event.clientX - canvas.getBoundingClientRect().left));
}, { passive: false });
onkeydown = event => {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (direction && isStepping()) stepBy(direction);
  else if (direction) pan(direction * plotWidth() / 5);
};
onresize = () => pan(0);
byId('zoom-in').onclick = () => zoom(0.5);
byId('zoom-out').onclick = () => zoom(2);
byId('fit').onclick = showAll;
byId('mode').onclick = switchMode;
byId('back').onclick = () => stepBy(-1);
byId('forward').onclick = () => stepBy(1);

showHeading();
showMatrix();
showAll();
