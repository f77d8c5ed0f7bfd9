// Draws the visible part of the timeline. The work grows with the pixels, not with the number of calls.

const COLORS = { send: '#2f7fd1', receive: '#e08a1e', collective: '#2e9e6b', other: '#8a93a6', stuck: '#c62828' };
const LEFT = 84;
const RIGHT = 36;
const TOP = 24;
const LANE = Math.max(16, Math.min(64, Math.floor(520 / rows.length)));
const BAR = Math.min(20, LANE - 6);
const MAX_ARROWS = 1000;
const MAX_BANDS = 500;

const chart = document.getElementById('chart');
const canvas = chart.querySelector('canvas');
const graphics = canvas.getContext('2d');

// The visible range of time. In step-by-step mode, calls that begin after the cutoff are hidden.
const view = { clock: realClock(), from: 0, to: 1, cutoff: Infinity };

const plotWidth = () => canvas.width / devicePixelRatio - LEFT - RIGHT;
const xOf = time => LEFT + (time - view.from) / (view.to - view.from) * plotWidth();
const timeAt = x => view.from + (x - LEFT) / plotWidth() * (view.to - view.from);
const middleOf = lane => TOP + (lane.row + 0.5) * LANE;
const yOf = call => middleOf(lanes[calls.lane[call]]);

/** The index, in a lane's calls, of the first that ends at or after a time. */
function firstEndingFrom(lane, time) {
  let low = 0;
  for (let high = lane.calls.length; low < high;) {
    const middle = (low + high) >> 1;
    if (view.clock.end[lane.calls[middle]] < time) low = middle + 1; else high = middle;
  }
  return low;
}

function callAt(x, y) {
  const lane = rows[Math.floor((y - TOP) / LANE)];
  const call = lane?.calls[firstEndingFrom(lane, timeAt(x - 1))];
  const shown = x >= LEFT && call !== undefined && view.clock.start[call] <= Math.min(timeAt(x + 1), view.cutoff);
  return shown ? call : undefined;
}

function colorOf(call) {
  if (!calls.returned[call]) return COLORS.stuck;
  let color = COLORS.other;
  for (const op of operationsOf(call)) {
    const kind = operations.kind[op];
    if (kind === KIND.COLLECTIVE) return COLORS.collective;
    if (kind === KIND.RECEIVE || kind === KIND.POST || kind === KIND.GET) return COLORS.receive;
    if (kind === KIND.SEND || kind === KIND.PUT) color = COLORS.send;
  }
  return color;
}

function drawAxis(height) {
  const rough = (view.to - view.from) / plotWidth() * 130;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = Math.max(1, power * [1, 2, 5, 10].find(factor => factor * power >= rough));
  for (let time = Math.ceil(view.from / gap) * gap; time <= view.to; time += gap) {
    graphics.fillStyle = '#e9ebf0';
    graphics.fillRect(xOf(time), TOP, 1, height);
    graphics.fillStyle = '#5a6375';
    graphics.fillText(view.clock.label(time, gap), xOf(time) + 2, TOP / 2);
  }
}

/** At most `limit` of the items, evenly spaced. */
function sample(items, limit) {
  const stride = Math.ceil(items.length / limit);
  return stride <= 1 ? items : items.filter((item, i) => i % stride === 0);
}

const clipped = x => Math.max(LEFT - 1, Math.min(LEFT + plotWidth() + 1, x));

function drawBands() {
  const { start, end } = view.clock;
  const last = Math.min(view.to, view.cutoff);
  const visible = bands.filter(band => band.some(call => end[call] >= view.from && start[call] <= last));
  graphics.fillStyle = `${COLORS.collective}30`;
  for (const band of sample(visible, MAX_BANDS)) {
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

function drawLane(lane) {
  const { start, end } = view.clock;
  const y = middleOf(lane);
  graphics.fillStyle = '#c9ced9';
  graphics.fillRect(LEFT, y, plotWidth(), 1);
  for (let index = firstEndingFrom(lane, view.from); index < lane.calls.length;) {
    const call = lane.calls[index];
    if (start[call] > Math.min(view.to, view.cutoff)) break;
    const left = clipped(xOf(start[call]));
    const width = Math.max(1, clipped(xOf(Math.min(end[call], view.cutoff))) - left);
    graphics.fillStyle = colorOf(call);
    graphics.fillRect(left, y - BAR / 2, width, BAR);
    if (width > 20 && graphics.measureText(siteOf(call).call).width < width - 6) {
      graphics.fillStyle = '#fff';
      graphics.fillText(siteOf(call).call, left + 3, y);
    }
    // Skips the calls that would be drawn on the same pixel.
    index = Math.max(index + 1, firstEndingFrom(lane, timeAt(left + width)));
  }
}

function drawLabels(height) {
  graphics.clearRect(0, 0, LEFT, height);
  for (const lane of rows) {
    graphics.fillStyle = cycle.includes(lane.rank) ? COLORS.stuck : '#1d2330';
    graphics.fillText(lane.number === 0 ? `rank ${lane.rank}` : `  ${lane.name}`, 10, middleOf(lane), LEFT - 14);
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

function draw() {
  const height = TOP + rows.length * LANE;
  canvas.width = chart.clientWidth * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  graphics.scale(devicePixelRatio, devicePixelRatio);
  graphics.font = '12px system-ui, sans-serif';
  graphics.textBaseline = 'middle';
  drawAxis(height);
  drawBands();
  rows.forEach(drawLane);
  drawLabels(height);

  const { start, end } = view.clock;
  const last = Math.min(view.to, view.cutoff);
  const visible = messages.filter(
    send => start[operations.call[send]] <= last && end[operations.call[operations.partner[send]]] >= view.from);
  const shown = sample(visible, MAX_ARROWS);
  document.querySelector('#arrows g').replaceChildren(...shown.map(arrow), ...cycleArrows());

  const span = view.to - view.from;
  const range = document.getElementById('range');
  range.dataset.span = span;
  range.textContent = `${view.cutoff === Infinity ? duration(span) : counted(Math.round(span), 'step')} in view, with `
    + (shown.length < visible.length ? `${shown.length} of ` : '') + `${counted(visible.length, 'message')}.`;
}
