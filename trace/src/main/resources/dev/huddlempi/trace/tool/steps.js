// The chart's two time axes. In logical time a call takes one step, and lasts until what it needs has begun.

const STEP_WIDTH = 0.7;

/** For each receive operation, the call that posted it. */
function findPosts() {
  const posts = Array.from({ length: tables.ranks }, () => []);
  const postOf = operations.call.slice();
  for (const kind of [KIND.POST, KIND.RECEIVE]) {
    for (let op = 0; op < tables.operations; op++) {
      if (operations.kind[op] !== kind || operations.post[op] < 0) continue;
      const own = posts[rankOf(operations.call[op])];
      if (kind === KIND.POST) own[operations.post[op]] = operations.call[op];
      else postOf[op] = own[operations.post[op]] ?? postOf[op];
    }
  }
  return postOf;
}

/** The index, in a list sorted by time, of the first item that ends at or after a time. */
function firstEndingFrom(items, end, time) {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    if (end[items[middle]] < time) low = middle + 1; else high = middle;
  }
  return low;
}

function logicalClock() {
  // Infinity marks a step that is not yet known, and so passes on to all that depends on it.
  const start = new Float64Array(tables.calls).fill(Infinity);
  const end = new Float64Array(tables.calls).fill(Infinity);
  const postOf = findPosts();
  const stepAfter = call => (call === undefined ? 0 : Math.ceil(end[call]));

  /** A call begins after its thread's previous one, and after those that its rank's other threads have ended. */
  function firstStep(lane, index) {
    let step = stepAfter(lane.calls[index - 1]);
    for (const other of lane.siblings) {
      const ended = firstEndingFrom(other.calls, calls.end, calls.start[lane.calls[index]]);
      step = Math.max(step, stepAfter(other.calls[ended - 1]));
    }
    return step;
  }

  function lastStep(call) {
    let step = start[call];
    const needs = (other, delay) => {
      if (calls.start[other] <= calls.end[call]) step = Math.max(step, start[other] + delay);
    };
    for (let op = calls.firstOperation[call]; op < calls.firstOperation[call + 1]; op++) {
      const kind = operations.kind[op];
      const partner = operations.partner[op];
      const waitsHere = operations.completion[op] === COMPLETION.IN_CALL;
      if (operations.band[op] >= 0 && (waitsHere || kind === KIND.COLLECTIVE_DONE)) {
        for (const member of bands[operations.band[op]]) needs(member, 0);
      } else if (kind === KIND.RECEIVE && partner >= 0) {
        needs(operations.call[partner], 1);
      } else if (kind === KIND.SEND && waitsHere && partner >= 0) {
        needs(postOf[partner], 0);
      } else if (kind === KIND.SEND_DONE && partner >= 0 && operations.partner[partner] >= 0
        && operations.completion[partner] === COMPLETION.IN_LATER_CALL) {
        needs(postOf[operations.partner[partner]], 0);
      }
    }
    return step;
  }

  let open = lanes.map(lane => ({
    calls: lane.calls, next: 0, siblings: lanes.filter(other => other !== lane && other.rank === lane.rank),
  }));
  let steps = 0;
  while ((open = open.filter(lane => lane.next < lane.calls.length)).length > 0) {
    let advanced = false;
    for (const lane of open) {
      for (; lane.next < lane.calls.length; lane.next++) {
        const call = lane.calls[lane.next];
        if (start[call] === Infinity && (start[call] = firstStep(lane, lane.next)) < Infinity) advanced = true;
        if ((end[call] = lastStep(call) + STEP_WIDTH) === Infinity) break;
        steps = Math.max(steps, stepAfter(call));
        advanced = true;
      }
    }
    if (!advanced) {
      // Equal virtual times can suggest a cycle. The call that ended first cannot have needed the others.
      const endOf = lane => calls.end[lane.calls[lane.next]];
      const lane = open.reduce((first, other) => (endOf(other) < endOf(first) ? other : first));
      const call = lane.calls[lane.next++];
      start[call] = Math.min(start[call], steps);
      end[call] = steps++ + STEP_WIDTH;
    }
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
  const to = busy.reduce((most, lane) => Math.max(most, calls.end[lane.calls.at(-1)]), Math.max(from + 1000, failure?.nanos ?? 0));
  return { start: calls.start, end: calls.end, from, to, label: seconds, finest: 100 };
}
