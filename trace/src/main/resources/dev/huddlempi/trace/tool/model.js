// Loads the journal into columns of typed arrays, which keep a million calls small and quick to search.

const ANY = -(2 ** 31);
const tables = JSON.parse(document.getElementById('tables').textContent);
const KIND = Object.fromEntries(tables.kinds.map((name, ordinal) => [name, ordinal]));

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
  lane: Int32Array, site: Int32Array, start: Float64Array, end: Float64Array,
  returned: Uint8Array, firstOperation: Int32Array, band: Int32Array,
});
const operations = columns(tables.operations, {
  call: Int32Array, kind: Uint8Array, communicator: Int32Array, context: Int32Array, peer: Int32Array,
  tag: Int32Array, id: Int32Array, bytes: Float64Array, partner: Int32Array,
});

// A lane is one thread's row in the chart, and lists its calls in order. Even a rank without calls has one.
const lanes = tables.lanes.map(lane => ({ ...lane, calls: [] }));
for (let rank = 0; rank < tables.ranks; rank++) {
  if (!lanes.some(lane => lane.rank === rank)) lanes.push({ rank, number: 0, name: '', calls: [] });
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
      operations.bytes[op] = double();
    }
    calls.firstOperation[call + 1] = op;
  }
}

const rankOf = call => lanes[calls.lane[call]].rank;
const pairOf = (from, to) => from * tables.ranks + to;

function* operationsOf(call) {
  for (let op = calls.firstOperation[call]; op < calls.firstOperation[call + 1]; op++) yield op;
}

/** Gives each send and receive its partner, or -1, and returns the sends that have one. */
function pairMessages() {
  const waiting = new Map();
  const sends = [];
  operations.partner.fill(-1);
  for (let op = 0; op < tables.operations; op++) {
    const sending = operations.kind[op] === KIND.SEND;
    if ((!sending && operations.kind[op] !== KIND.RECEIVE) || operations.peer[op] < 0) continue;
    const own = rankOf(operations.call[op]);
    const pair = sending ? pairOf(own, operations.peer[op]) : pairOf(operations.peer[op], own);
    const key = (operations.id[op] >>> 0) * tables.ranks ** 2 + pair;
    const other = waiting.get(key);
    if (other === undefined) {
      waiting.set(key, op);
    } else {
      waiting.delete(key);
      operations.partner[op] = other;
      operations.partner[other] = op;
      sends.push(sending ? op : other);
    }
  }
  return sends;
}

/** Groups the ranks' calls of each collective, which are drawn as one band. Only a call's first collective counts. */
function gatherBands() {
  const known = new Map();
  const bands = [];
  calls.band.fill(-1);
  for (let op = 0; op < tables.operations; op++) {
    const call = operations.call[op];
    if (operations.kind[op] !== KIND.COLLECTIVE || operations.context[op] === 0 || calls.band[call] >= 0) continue;
    const key = operations.context[op] * 2 ** 31 + operations.id[op];
    if (!known.has(key)) known.set(key, bands.push([]) - 1);
    calls.band[call] = known.get(key);
    bands[calls.band[call]].push(call);
  }
  return bands;
}

function countTraffic() {
  const traffic = columns(tables.ranks ** 2, { count: Float64Array, bytes: Float64Array });
  for (let op = 0; op < tables.operations; op++) {
    const kind = operations.kind[op];
    const peer = operations.peer[op];
    if (peer < 0 || (kind !== KIND.SEND && kind !== KIND.PUT && kind !== KIND.GET)) continue;
    const own = rankOf(operations.call[op]);
    const pair = kind === KIND.GET ? pairOf(peer, own) : pairOf(own, peer);
    traffic.count[pair]++;
    traffic.bytes[pair] += operations.bytes[op];
  }
  return traffic;
}

readRows(await inflateRows());
const messages = pairMessages();
const bands = gatherBands();
const cycle = tables.ending?.cycle ?? [];
