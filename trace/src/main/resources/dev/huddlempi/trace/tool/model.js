// Loads the journal into columns of typed arrays, which keep a million calls small and quick to search.

const ANY = -(2 ** 31);
const tables = JSON.parse(document.getElementById('tables').textContent);
const ordinals = names => Object.fromEntries(names.map((name, ordinal) => [name, ordinal]));
const KIND = ordinals(tables.kinds);
const COMPLETION = ordinals(tables.completions);

function columns(length, types) {
  return Object.fromEntries(Object.entries(types).map(([name, Type]) => [name, new Type(length)]));
}

async function inflateRows() {
  const text = atob(document.getElementById('rows').textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new DataView(await new Response(inflated).arrayBuffer());
}

// The operations of call i are those from firstOperation[i] up to firstOperation[i + 1].
const calls = columns(tables.calls + 1, {
  lane: Int32Array, site: Int32Array, caller: Int32Array, start: Float64Array, end: Float64Array,
  returned: Uint8Array, firstOperation: Int32Array,
});
const operations = columns(tables.operations, {
  call: Int32Array, kind: Uint8Array, communicator: Int32Array, context: Int32Array, peer: Int32Array,
  tag: Int32Array, id: Int32Array, post: Int32Array, completion: Uint8Array, bytes: Float64Array,
  partner: Int32Array, band: Int32Array,
});
const spans = columns(tables.spans, { region: Int32Array, depth: Int32Array, start: Float64Array, end: Float64Array });

// A lane is one thread's row in the chart, and lists its calls in order. Even a rank without calls has one.
const lanes = tables.lanes.map(lane => ({ ...lane, calls: [], path: [], regions: [] }));
for (let rank = 0; rank < tables.ranks; rank++) {
  if (!lanes.some(lane => lane.rank === rank)) lanes.push({ rank, number: 0, name: '', calls: [], path: [], regions: [] });
}
const rows = [...lanes].sort((a, b) => a.rank - b.rank || a.number - b.number);
rows.forEach((lane, row) => { lane.row = row; });

function readRows(data) {
  let at = 0;
  const byte = () => data.getUint8(at++);
  const int = () => data.getInt32((at += 4) - 4);
  const double = () => data.getFloat64((at += 8) - 8);
  let op = 0;
  for (let call = 0; call < tables.calls; call++) {
    calls.lane[call] = int();
    calls.site[call] = int();
    calls.caller[call] = int();
    calls.start[call] = double();
    calls.end[call] = double();
    calls.returned[call] = byte();
    lanes[calls.lane[call]].calls.push(call);
    for (let left = int(); left > 0; left--, op++) {
      operations.call[op] = call;
      operations.kind[op] = byte();
      operations.communicator[op] = int();
      operations.context[op] = int();
      operations.peer[op] = int();
      operations.tag[op] = int();
      operations.id[op] = int();
      operations.post[op] = int();
      operations.completion[op] = byte();
      operations.bytes[op] = double();
    }
    calls.firstOperation[call + 1] = op;
  }
  for (let span = 0; span < tables.spans; span++) {
    const lane = lanes[int()];
    spans.region[span] = int();
    spans.depth[span] = int();
    spans.start[span] = double();
    spans.end[span] = double();
    if (spans.region[span] < 0) lane.path.push(span); else (lane.regions[spans.depth[span]] ??= []).push(span);
  }
  // The critical path is written from its end.
  for (const lane of lanes) lane.path.reverse();
}

const rankOf = call => lanes[calls.lane[call]].rank;
const pairOf = (from, to) => from * tables.ranks + to;

function* operationsOf(call) {
  for (let op = calls.firstOperation[call]; op < calls.firstOperation[call + 1]; op++) yield op;
}

/**
 * Gives each send and receive its partner, or -1, and returns the sends that have one. The completion of a
 * nonblocking send gets that send as its partner.
 */
function pairMessages() {
  const unmatched = new Map();
  const matched = [];
  const keyOf = op => {
    const own = rankOf(operations.call[op]);
    const pair = operations.kind[op] === KIND.RECEIVE ? pairOf(operations.peer[op], own) : pairOf(own, operations.peer[op]);
    return (operations.id[op] >>> 0) * tables.ranks ** 2 + pair;
  };
  const completions = new Map();
  operations.partner.fill(-1);
  for (let op = 0; op < tables.operations; op++) {
    if (operations.kind[op] === KIND.SEND_DONE) completions.set(keyOf(op), op);
  }
  for (let op = 0; op < tables.operations; op++) {
    const sending = operations.kind[op] === KIND.SEND;
    if ((!sending && operations.kind[op] !== KIND.RECEIVE) || operations.peer[op] < 0) continue;
    const key = keyOf(op);
    if (sending && completions.has(key)) operations.partner[completions.get(key)] = op;
    const other = unmatched.get(key);
    if (other === undefined) {
      unmatched.set(key, op);
    } else {
      unmatched.delete(key);
      operations.partner[op] = other;
      operations.partner[other] = op;
      matched.push(sending ? op : other);
    }
  }
  return matched;
}

/** Groups the ranks' calls that enter each collective. They are drawn as one band. */
function gatherBands() {
  const known = new Map();
  const bands = [];
  operations.band.fill(-1);
  for (let op = 0; op < tables.operations; op++) {
    const kind = operations.kind[op];
    if ((kind !== KIND.COLLECTIVE && kind !== KIND.COLLECTIVE_DONE) || operations.context[op] === 0) continue;
    const key = operations.context[op] * 2 ** 31 + operations.id[op];
    if (!known.has(key)) known.set(key, bands.push([]) - 1);
    operations.band[op] = known.get(key);
    if (kind === KIND.COLLECTIVE) bands[operations.band[op]].push(operations.call[op]);
  }
  return bands;
}

readRows(await inflateRows());
const messages = pairMessages();
const bands = gatherBands();
const cycle = tables.ending?.cycle ?? [];
const { failure } = tables;
