// The chart's two time axes. In logical time a call takes one step. It ends at least a step after the
// start of each send that it receives, and not before the other ranks have entered its collective.

const STEP_WIDTH = 0.7;

function logicalClock() {
  const start = new Float64Array(tables.calls);
  const end = new Float64Array(tables.calls);
  const next = new Float64Array(lanes.length);
  const bandEntered = new Float64Array(bands.length);

  // Edge 2i is the start of call i, and 2i + 1 its end. Sorting by real time puts causes before effects.
  const timeOf = edge => (edge & 1 ? calls.end : calls.start)[edge >> 1];
  const edges = lanes.flatMap(lane => lane.calls.flatMap(call => [2 * call, 2 * call + 1]));
  edges.sort((a, b) => timeOf(a) - timeOf(b));

  let steps = 0;
  for (const edge of edges) {
    const call = edge >> 1;
    const band = calls.band[call];
    if ((edge & 1) === 0) {
      start[call] = next[calls.lane[call]];
      if (band >= 0) bandEntered[band] = Math.max(bandEntered[band], start[call]);
      continue;
    }
    let last = Math.max(start[call], band >= 0 ? bandEntered[band] : 0);
    for (let op = calls.firstOperation[call]; op < calls.firstOperation[call + 1]; op++) {
      if (operations.kind[op] === KIND.RECEIVE && operations.partner[op] >= 0) {
        last = Math.max(last, start[operations.call[operations.partner[op]]] + 1);
      }
    }
    end[call] = last + STEP_WIDTH;
    next[calls.lane[call]] = last + 1;
    steps = Math.max(steps, last + 1);
  }
  for (const lane of lanes) {
    const call = lane.calls.at(-1);
    if (call !== undefined && !calls.returned[call]) end[call] = steps - 1 + STEP_WIDTH;
  }
  return { start, end, from: 0, to: Math.max(1, steps), label: step => `${Math.round(step) + 1}`, finest: 2 };
}

function realClock() {
  const busy = lanes.filter(lane => lane.calls.length > 0);
  // Start-up would fill most of the chart, so the axis begins when the first rank has left Init.
  const from = busy.reduce((least, lane) => Math.min(least, calls.end[lane.calls[0]]), busy.length ? Infinity : 0);
  const to = busy.reduce((most, lane) => Math.max(most, calls.end[lane.calls.at(-1)]), from + 1000);
  return { start: calls.start, end: calls.end, from, to, label: seconds, finest: 100 };
}
