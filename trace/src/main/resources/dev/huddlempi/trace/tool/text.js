// Describes calls in words. The page shows these strings as text, never as markup.

const MAX_OPERATIONS_SHOWN = 8;

function scaled(value, base, units) {
  let unit = 0;
  for (; value >= base && unit < units.length - 1; unit++) value /= base;
  return `${Number(value.toPrecision(4))} ${units[unit]}`;
}

const duration = nanos => scaled(nanos, 1000, ['ns', 'µs', 'ms', 's']);
const size = bytes => scaled(bytes, 1024, ['B', 'KiB', 'MiB', 'GiB', 'TiB']);
const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Formats a time with enough digits to distinguish times that are `apart` nanoseconds apart. */
function seconds(nanos, apart) {
  return `${(nanos / 1e9).toFixed(Math.min(9, Math.max(0, 9 - Math.floor(Math.log10(apart)))))} s`;
}

const siteOf = call => tables.sites[calls.site[call]];
const nameOfSite = site => `${site.call} at ${site.place}`;
const callAndPlace = call => nameOfSite(siteOf(call));

/** Lanes have the job's ranks, and a communicator may number its root otherwise. */
function describeRoot(op) {
  const [inJob, inCommunicator] = [operations.peer[op], operations.tag[op]];
  if (inCommunicator < 0) return '';
  if (inJob < 0) return `, root ${inCommunicator} of its group`;
  return `, root is rank ${inJob}${inJob === inCommunicator ? '' : ` (${inCommunicator} in this communicator)`}`;
}

function describeOperation(op) {
  const peer = operations.peer[op];
  const who = peer === ANY ? 'any rank' : peer < 0 ? 'another job' : `rank ${peer}`;
  const tag = operations.tag[op] === ANY ? 'any tag' : `tag ${operations.tag[op]}`;
  const bytes = size(operations.bytes[op]);
  const on = `on ${tables.communicators[operations.communicator[op]]}`;
  const partner = operations.partner[op] < 0 ? '' : callAndPlace(operations.call[operations.partner[op]]);
  switch (operations.kind[op]) {
    case KIND.SEND:
      return `sends ${bytes} to ${who}, ${tag}, ${on}${partner ? `; received by ${partner}` : '; no receive recorded'}`;
    case KIND.RECEIVE:
      return `receives ${bytes} from ${who}, ${tag}, ${on}${partner && `; sent by ${partner}`}`;
    case KIND.POST:
      return `asks for a message from ${who}, ${tag}, ${on}`;
    case KIND.COLLECTIVE:
      return `collective ${on}${describeRoot(op)}${operations.bytes[op] ? `, ${bytes}` : ''}`;
    case KIND.COLLECTIVE_DONE:
      return `completes a collective ${on}${describeRoot(op)}`;
    case KIND.COLLECTIVE_SEND:
      return `passes ${bytes} to ${who}`;
    case KIND.SEND_DONE:
      return `completes the send of ${bytes} to ${who}, ${tag}, ${on}${partner && `; begun by ${partner}`}`;
    case KIND.PUT:
      return `writes ${bytes} to ${who}, ${on}`;
    case KIND.GET:
      return `reads ${bytes} from ${who}, ${on}`;
    default:
      return `moves ${bytes} of a file`;
  }
}

function describeOperations(call) {
  const all = [...operationsOf(call)];
  const received = all.some(op => operations.kind[op] === KIND.RECEIVE);
  const listed = all.filter(op => !(received && operations.kind[op] === KIND.POST));
  const more = listed.length > MAX_OPERATIONS_SHOWN ? [`and ${listed.length - MAX_OPERATIONS_SHOWN} more`] : [];
  return [...listed.slice(0, MAX_OPERATIONS_SHOWN).map(describeOperation), ...more];
}

function describeCall(call) {
  const took = duration(calls.end[call] - calls.start[call]);
  return [
    `rank ${rankOf(call)}: ${callAndPlace(call)}`,
    siteOf(call).text,
    calls.caller[call] >= 0 && `called from ${nameOfSite(tables.sites[calls.caller[call]])}`,
    ...describeOperations(call),
    calls.returned[call] ? `took ${took}` : `had not returned after ${took}`,
    !calls.returned[call] && failure && failure.rank !== rankOf(call) && `rank ${failure.rank} failed, which ended the job`,
  ].filter(Boolean).join('\n');
}
