// Draws the visible part of the timeline. Each column of pixels shows the shares of its time, so proportions hold.

// The kinds of call, each with its name in the legend and its colour in the style sheet.
const CATEGORIES = ['send', 'receive', 'collective', 'other', 'stuck', 'cut'];
const CATEGORY = ordinals(CATEGORIES);
const LEFT = 80;
const RIGHT = cycle.length > 0 ? 36 : 12;
const TOP = 28;
const REGION_HEIGHT = 17;
const MAX_REGION_DEPTH = 3;
const REGION_ROWS = Math.min(MAX_REGION_DEPTH, Math.max(...lanes.map(lane => lane.regions.length)));
const TRACK = Math.max(20, Math.min(60, Math.floor(400 / rows.length)));
const LANE = TRACK + REGION_ROWS * REGION_HEIGHT;
const BAR = Math.min(26, TRACK - 8);
const MAX_ARROWS = 1000;
const MAX_BANDS = 500;

/** Beyond one arrow for this many pixels of width, arrows would hide the calls. */
const PIXELS_PER_ARROW = 6;

const chart = document.getElementById('chart');
const canvas = chart.querySelector('canvas');
const graphics = canvas.getContext('2d');
const color = name => getComputedStyle(chart).getPropertyValue(`--${name}`);

// The visible range of time. In step-by-step mode, calls that begin after the cutoff are hidden.
const view = { clock: realClock(), from: 0, to: 1, cutoff: Infinity, width: chart.clientWidth, showsPath: true, selected: undefined };

const isStepping = () => view.cutoff !== Infinity;
const plotWidth = () => view.width - LEFT - RIGHT;
const xOf = time => LEFT + (time - view.from) / (view.to - view.from) * plotWidth();
const timeAt = x => view.from + (x - LEFT) / plotWidth() * (view.to - view.from);
const middleOf = lane => TOP + (lane.row + 1) * LANE - TRACK / 2;
const yOf = call => middleOf(lanes[calls.lane[call]]);

/** The call within `reach` pixels of a point. */
function callAt(x, y, reach) {
  const lane = rows[Math.floor((y - TOP) / LANE)];
  if (lane === undefined || x < LEFT) return undefined;
  for (const distance of [0, reach]) {
    const call = lane.calls[firstEndingFrom(lane.calls, view.clock.end, timeAt(x - distance))];
    if (call !== undefined && view.clock.start[call] <= Math.min(timeAt(x + distance), view.cutoff)) return call;
  }
  return undefined;
}

/** After a rank has failed, the others' calls were not stuck, but cut short. */
const wasCutShort = call => tables.ending?.status && !/deadlock|time/i.test(tables.ending.report)
  && cycle.length === 0 && failure?.rank !== rankOf(call);

function categoryOf(call) {
  if (!calls.returned[call]) return wasCutShort(call) ? CATEGORY.cut : CATEGORY.stuck;
  let category = CATEGORY.other;
  for (let op = calls.firstOperation[call]; op < calls.firstOperation[call + 1]; op++) {
    const kind = operations.kind[op];
    if (kind === KIND.COLLECTIVE || kind === KIND.COLLECTIVE_DONE) return CATEGORY.collective;
    if (kind === KIND.RECEIVE || kind === KIND.POST || kind === KIND.GET) return CATEGORY.receive;
    if (kind === KIND.SEND || kind === KIND.SEND_DONE || kind === KIND.PUT) category = CATEGORY.send;
  }
  return category;
}

const categories = new Uint8Array(tables.calls).map((zero, call) => categoryOf(call));

function drawAxis(height) {
  const rough = (view.to - view.from) / plotWidth() * 110;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = Math.max(1, power * [1, 2, 5, 10].find(factor => factor * power >= rough));
  for (let time = Math.ceil(view.from / gap) * gap; time <= view.to; time += gap) {
    graphics.fillStyle = color('grid');
    graphics.fillRect(xOf(time), TOP, 1, height);
    graphics.fillStyle = color('quiet');
    const label = view.clock.label(time, gap);
    if (xOf(time) + graphics.measureText(label).width < view.width) graphics.fillText(label, xOf(time), TOP / 2);
  }
}

const clipped = x => Math.max(LEFT - 1, Math.min(LEFT + plotWidth() + 1, x));

function drawBands() {
  const { start, end } = view.clock;
  const last = Math.min(view.to, view.cutoff);
  const visible = [];
  for (const band of bands) {
    if (band.some(call => end[call] >= view.from && start[call] <= last) && visible.push(band) > MAX_BANDS) return;
  }
  graphics.fillStyle = `${color('collective')}28`;
  for (const band of visible) {
    const members = band.filter(call => start[call] <= view.cutoff).sort((a, b) => yOf(a) - yOf(b));
    graphics.beginPath();
    for (const call of members) {
      for (const side of [-1, 1]) graphics.lineTo(clipped(xOf(start[call])), yOf(call) + side * BAR / 2);
    }
    for (const call of members.reverse()) {
      for (const side of [1, -1]) graphics.lineTo(clipped(xOf(Math.min(end[call], view.cutoff))), yOf(call) + side * BAR / 2);
    }
    graphics.fill();
  }
}

/**
 * For each column of pixels and each of `count` categories, the share of the column that the items cover. Items
 * that are wide enough for a label are also returned, each with its left edge and width.
 */
function cover(items, { start, end }, count, categoryOfItem) {
  const width = Math.ceil(plotWidth());
  const shares = new Float32Array((width + 1) * count);
  const marks = new Uint8Array(width + 1);
  const wide = [];
  const { from } = view;
  const last = Math.min(view.to, view.cutoff);
  const scale = plotWidth() / (view.to - from);
  for (let index = firstEndingFrom(items, end, from); index < items.length; index++) {
    const item = items[index];
    if (start[item] > last) break;
    const left = Math.max(0, start[item] - from) * scale;
    const right = (Math.min(end[item], last) - from) * scale;
    const category = categoryOfItem === null ? 0 : categoryOfItem[item];
    marks[left | 0] = 1;
    for (let column = left | 0; column < right; column++) {
      shares[column * count + category] += Math.min(right, column + 1) - Math.max(left, column);
    }
    if (right - left > 24) wide.push([item, LEFT + left, right - left]);
  }
  return { width, shares, marks, wide };
}

/** Stacks each column's shares from the bottom up. Equal neighbours are painted as one, which leaves no seams. */
function paint({ width, shares }, names, bottom, height) {
  const floors = new Float32Array(width);
  names.forEach((name, category) => {
    graphics.fillStyle = color(name);
    const shareAt = column => shares[column * names.length + category];
    for (let column = 0, next; column < width; column = next) {
      const [share, floor] = [shareAt(column), floors[column]];
      for (next = column; next < width && shareAt(next) === share && floors[next] === floor; next++) floors[next] += share;
      if (share > 0) graphics.fillRect(LEFT + column, bottom - (floor + share) * height, next - column, share * height);
    }
  });
}

function label(text, left, width, y) {
  if (graphics.measureText(text).width < width - 8) graphics.fillText(text, left + 4, y);
}

function drawLane(lane) {
  const y = middleOf(lane);
  graphics.fillStyle = color('track');
  graphics.fillRect(LEFT, y - BAR / 2, plotWidth(), BAR);
  const covered = cover(lane.calls, view.clock, CATEGORIES.length, categories);
  paint(covered, CATEGORIES, y + BAR / 2, BAR);
  graphics.fillStyle = color('on-call');
  for (const [call, left, width] of covered.wide) label(siteOf(call).call, left, width, y);
  // A tick above the lane shows where a call begins, however short it is.
  graphics.fillStyle = color('quiet');
  covered.marks.forEach((marked, column) => marked && graphics.fillRect(LEFT + column, y - BAR / 2 - 2, 1, 2));
  if (isStepping()) return;
  if (view.showsPath) paint(cover(lane.path, spans, 1, null), ['path'], y + BAR / 2 + 4, 4);
  lane.regions.slice(0, REGION_ROWS).forEach((regions, depth) => {
    const bottom = y - BAR / 2 - 3 - (REGION_ROWS - 1 - depth) * REGION_HEIGHT;
    const named = cover(regions, spans, 1, null);
    paint(named, ['region'], bottom, REGION_HEIGHT - 1);
    graphics.fillStyle = color('ink');
    for (const [span, left, width] of named.wide) {
      graphics.fillRect(left, bottom, 1, 1 - REGION_HEIGHT);
      label(tables.regions[spans.region[span]], left, width, bottom - REGION_HEIGHT / 2 + 1);
    }
  });
}

function drawSelection() {
  const call = view.selected;
  if (call === undefined) return;
  const [left, right] = [clipped(xOf(view.clock.start[call])), clipped(xOf(Math.min(view.cutoff, view.clock.end[call])))];
  graphics.strokeStyle = color('ink');
  graphics.lineWidth = 2;
  graphics.strokeRect(left - 1, yOf(call) - BAR / 2 - 1, right - left + 2, BAR + 2);
}

function drawFailure() {
  const lane = rows.find(row => row.rank === failure?.rank);
  const x = xOf(failure?.nanos);
  if (lane === undefined || isStepping() || x < LEFT || x > view.width) return;
  const text = '✕ fails here';
  const width = graphics.measureText(text).width + 10;
  const left = Math.max(LEFT, x - width);
  graphics.fillStyle = color('stuck');
  graphics.fillRect(left, middleOf(lane) - BAR / 2, width, BAR);
  graphics.fillStyle = color('on-call');
  graphics.fillText(text, left + 5, middleOf(lane));
}

function drawLabels(height) {
  graphics.clearRect(0, TOP, LEFT, height);
  for (const lane of rows) {
    graphics.fillStyle = color(cycle.includes(lane.rank) || failure?.rank === lane.rank ? 'stuck' : 'ink');
    graphics.fillText(lane.number === 0 ? `rank ${lane.rank}` : `  ${lane.name}`, 8, middleOf(lane), LEFT - 12);
  }
}

function svg(name, attributes) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

/** A message's arrow, from the start of the sending call to the end of the receiving one, clipped to the view. */
function arrow(send) {
  const from = operations.call[send];
  const to = operations.call[operations.partner[send]];
  const [x1, x2] = [xOf(view.clock.start[from]), xOf(view.clock.end[to])];
  const edge = Math.sign(yOf(to) - yOf(from)) * BAR / 2;
  const [y1, y2] = [yOf(from) + edge, yOf(to) - edge];
  const yAt = x => (x1 === x2 ? y1 : y1 + (y2 - y1) * (x - x1) / (x2 - x1));
  const [left, right] = [clipped(x1), clipped(Math.min(x2, xOf(view.cutoff)))];
  return svg('line', {
    x1: left, y1: yAt(left), x2: right, y2: right === x2 ? y2 : yAt(right),
    'data-from': rankOf(from), 'data-to': rankOf(to), 'data-tag': operations.tag[send],
  });
}

/** The arrows in the right margin, from each rank of a deadlock's cycle to the rank that it waits for. */
function cycleArrows() {
  const x = LEFT + plotWidth() + 2;
  const laneOf = rank => rows.find(lane => lane.rank === rank);
  return cycle.flatMap((rank, i) => {
    const next = cycle[(i + 1) % cycle.length];
    if (!laneOf(rank) || !laneOf(next)) return [];
    const [y1, y2] = [middleOf(laneOf(rank)) + 4, middleOf(laneOf(next)) - 4];
    const bulge = x + (y2 > y1 ? RIGHT / 2 : RIGHT);
    const d = `M${x} ${y1}C${bulge} ${y1} ${bulge} ${y2} ${x} ${y2}`;
    return [svg('path', { class: 'cycle', d, 'data-from': rank, 'data-to': next })];
  });
}

const arrowColumns = {
  from: Int32Array.from(messages, send => operations.call[send]),
  to: Int32Array.from(messages, send => operations.call[operations.partner[send]]),
  pair: Int32Array.from(messages, send => pairOf(rankOf(operations.call[send]), operations.peer[send])),
};

/**
 * Counts the messages in view, and picks those to draw. They are thinned out for each pair of ranks and direction
 * by itself, since every other message of all could be just one direction of an exchange.
 */
function pickMessages() {
  const { start, end } = view.clock;
  const { from, to, pair } = arrowColumns;
  const [first, last] = [view.from, Math.min(view.to, view.cutoff)];
  let visible = 0;
  for (let i = 0; i < from.length; i++) if (start[from[i]] <= last && end[to[i]] >= first) visible++;
  const room = Math.min(MAX_ARROWS, plotWidth() / PIXELS_PER_ARROW * Math.max(1, rows.length / 4));
  const stride = Math.ceil(visible / room);
  const seen = new Int32Array(tables.ranks ** 2);
  const picked = [];
  for (let i = 0; i < from.length; i++) {
    if (start[from[i]] <= last && end[to[i]] >= first && seen[pair[i]]++ % stride === 0) picked.push(messages[i]);
  }
  // With more pairs than arrows, the choice is by the two ranks, and so keeps both directions or neither.
  const kept = MAX_ARROWS / picked.length;
  const lot = (a, b) => (Math.min(a, b) * 0.7548776662 + Math.max(a, b) * 0.5698402910) % 1;
  return { visible, shown: picked.filter(send => lot(rankOf(operations.call[send]), operations.peer[send]) < kept) };
}

function draw() {
  const height = TOP + rows.length * LANE + 2;
  view.width = chart.clientWidth;
  canvas.width = view.width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  graphics.scale(devicePixelRatio, devicePixelRatio);
  graphics.font = '15px system-ui, sans-serif';
  graphics.textBaseline = 'middle';
  drawAxis(height);
  drawBands();
  rows.forEach(drawLane);
  drawSelection();
  drawFailure();
  drawLabels(height);

  const { visible, shown } = pickMessages();
  const arrows = document.querySelector('#arrows g');
  arrows.classList.toggle('thinned', shown.length < visible);
  arrows.replaceChildren(...shown.map(arrow), ...cycleArrows());

  const span = view.to - view.from;
  const range = document.getElementById('range');
  range.dataset.span = span;
  range.textContent = `${isStepping() ? counted(Math.round(span), 'step') : duration(span)} in view, with `
    + (shown.length < visible ? `${shown.length} of ` : '') + `${counted(visible, 'message')}.`;
}
