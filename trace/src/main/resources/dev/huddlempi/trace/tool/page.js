// Fills in the page around the chart, and moves the view.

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
    ...(tables.virtual ? ['virtual time'] : []),
    ending ? `exit status ${ending.status}` : 'the journal has no end',
  ].join(' · ');
  const report = [failure && `Rank ${failure.rank} failed first, and that ended the job:\n${failure.report}`, ending?.report];
  byId('report').textContent = report.filter(Boolean).map(text => text.trim()).join('\n');
  byId('report').hidden = !byId('report').textContent;
  const names = { stuck: 'did not return', cut: 'cut short', track: 'computing', path: 'critical path' };
  const used = new Set(categories);
  for (const name of ['track', ...CATEGORIES.filter((each, category) => used.has(category)), 'path']) {
    const entry = element('span', names[name] ?? name, byId('legend'));
    entry.style.setProperty('--swatch', `var(--${name})`);
  }
}

function showFindings() {
  for (const { cause, text, source } of tables.findings) {
    const item = element('li', '', byId('findings'));
    element('strong', `${cause}: `, item);
    item.append(text);
    if (source) element('code', source, item);
  }
}

function showProfile() {
  for (const { title, columns: names, numbers, rows: lines } of tables.profile) {
    const section = element('section', '', byId('profile'));
    element('h2', title, section);
    const frame = element('div', '', section);
    frame.tabIndex = 0;
    const table = element('table', '', frame);
    // A narrow screen shows only the first columns, so a row's name leads, unless its rank names it.
    const indices = [...names.keys()];
    const order = names[0].includes('rank') ? indices : [...indices.slice(numbers), ...indices.slice(0, numbers)];
    for (const cells of [names, ...lines]) {
      const row = element('tr', '', table);
      for (const i of order) element(cells === names ? 'th' : 'td', cells[i], row).classList.toggle('text', i >= numbers);
    }
  }
  byId('profile').append(byId('traffic'));
}

/** Shows the traffic between ranks. In a large job, a cell stands for several ranks. */
function showMatrix() {
  const group = Math.ceil(tables.ranks / MAX_MATRIX_RANKS);
  const side = Math.ceil(tables.ranks / group);
  const cells = columns(side * side, { count: Float64Array, bytes: Float64Array });
  for (const { from, to, inCollectives, count, bytes } of tables.traffic) {
    if (inCollectives && !byId('collectives').checked) continue;
    const cell = Math.floor(from / group) * side + Math.floor(to / group);
    cells.count[cell] += count;
    cells.bytes[cell] += bytes;
  }
  byId('matrix').replaceChildren();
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
  byId('tip').hidden = true;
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

function describeStep(step) {
  byId('step-calls').replaceChildren();
  for (const lane of rows) {
    const call = lane.calls[firstEndingFrom(lane.calls, view.clock.end, step)];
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
  byId('stepper').hidden = byId('step-details').hidden = !stepping;
  view.clock = stepping ? (clocks.logical ??= logicalClock()) : clocks.real;
  view.cutoff = Infinity;
  select(undefined);
  show(view.clock.from, stepping ? STEPS_IN_VIEW : Infinity);
  if (stepping) goToStep(0);
}

/** Marks a call, brings it into view, and describes it under the chart. */
function select(call) {
  view.selected = call;
  byId('selected').textContent = call === undefined ? '' : describeCall(call);
  const span = view.to - view.from;
  const hidden = call !== undefined && (view.clock.end[call] < view.from || view.clock.start[call] > view.to);
  show(hidden ? view.clock.start[call] - span / 2 : view.from, span);
}

function togglePath() {
  byId('path').setAttribute('aria-pressed', view.showsPath = !view.showsPath);
  show(view.from, view.to - view.from);
}

showHeading();
showFindings();
showProfile();
showMatrix();
showAll();
