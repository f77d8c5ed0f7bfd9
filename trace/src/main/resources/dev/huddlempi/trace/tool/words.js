// What the page says of calls. It is all shown as text, never as markup.

const DEEDS_TOLD = 8;

function scaled(value, base, units) {
  let unit = 0;
  for (; value >= base && unit < units.length - 1; unit++) value /= base;
  return `${Number(value.toPrecision(4))} ${units[unit]}`;
}

const duration = nanos => scaled(nanos, 1000, ['ns', 'µs', 'ms', 's']);
const size = bytes => scaled(bytes, 1024, ['B', 'KiB', 'MiB', 'GiB', 'TiB']);
const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** With as many digits as tell apart two times that lie this many nanoseconds from each other. */
function seconds(nanos, apart) {
  return `${(nanos / 1e9).toFixed(Math.min(9, Math.max(0, 9 - Math.floor(Math.log10(apart)))))} s`;
}

const siteOf = call => tables.sites[calls.site[call]];
const callAndPlace = call => `${siteOf(call).call} at ${siteOf(call).place}`;

function tellDeed(deed) {
  const peer = deeds.peer[deed];
  const who = peer === ANY ? 'any rank' : peer < 0 ? 'another job' : `rank ${peer}`;
  const tag = deeds.tag[deed] === ANY ? 'any tag' : `tag ${deeds.tag[deed]}`;
  const bytes = size(deeds.bytes[deed]);
  const on = `on ${tables.communicators[deeds.communicator[deed]]}`;
  const partner = deeds.partner[deed] < 0 ? '' : callAndPlace(deeds.call[deeds.partner[deed]]);
  switch (deeds.kind[deed]) {
    case KIND.SEND:
      return `sends ${bytes} to ${who}, ${tag}, ${on}${partner ? `; received by ${partner}` : '; no receive recorded'}`;
    case KIND.RECEIVE:
      return `receives ${bytes} from ${who}, ${tag}, ${on}${partner && `; sent by ${partner}`}`;
    case KIND.SEEK:
      return `asks for a message from ${who}, ${tag}, ${on}`;
    case KIND.COLLECTIVE:
      return `collective ${on}${peer < 0 ? '' : `, root ${peer}`}${deeds.bytes[deed] ? `, ${bytes}` : ''}`;
    case KIND.PUT:
      return `writes ${bytes} to ${who}, ${on}`;
    case KIND.GET:
      return `reads ${bytes} from ${who}, ${on}`;
    default:
      return `moves ${bytes} of a file`;
  }
}

function tellDeeds(call) {
  const all = [...deedsOf(call)];
  const received = all.some(deed => deeds.kind[deed] === KIND.RECEIVE);
  const told = all.filter(deed => !(received && deeds.kind[deed] === KIND.SEEK));
  const more = told.length > DEEDS_TOLD ? [`and ${told.length - DEEDS_TOLD} more`] : [];
  return [...told.slice(0, DEEDS_TOLD).map(tellDeed), ...more];
}

function tellCall(call) {
  const took = duration(calls.end[call] - calls.start[call]);
  return [
    `rank ${rankOf(call)}: ${callAndPlace(call)}`,
    siteOf(call).text,
    ...tellDeeds(call),
    calls.returned[call] ? `took ${took}` : `had not returned after ${took}`,
  ].filter(Boolean).join('\n');
}
