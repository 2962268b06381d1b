// Loads the service on loopback, and verifies every signature that it returns. Linux only, for the
// memory figures.
import { readFileSync } from 'node:fs';
import autocannon from 'autocannon';
import { qteslaP3 } from 'qtesla';
import { launch, TOKEN } from './launch.mjs';

const MESSAGE = 'a'.repeat(59);

/** @param {number | undefined} pid */
const megabytes = (pid) =>
  Math.round(
    Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024,
  );

/**
 * Resolves to the signatures made in a second.
 * @param {string} title @param {Record<string, string>} settings
 * @param {{ duration: number, connections: number, overallRate?: number }} load
 */
async function runLoad(title, settings, load) {
  // A plain key, since only that can verify each answer as it comes, with no promise.
  const { url, child, exited, publicKey } = await launch(settings, qteslaP3);
  const verifier = await qteslaP3.verifier(publicKey);
  const counts = { valid: 0, refused: 0, wrong: 0 };
  /** @param {number} status @param {string} body */
  const onResponse = (status, body) => {
    const signed =
      status === 200 &&
      verifier.verifySync(Buffer.from(JSON.parse(body).signature, 'base64'), MESSAGE);
    counts[signed ? 'valid' : status === 503 ? 'refused' : 'wrong']++;
  };
  /** @type {number[]} */
  const memory = [];
  const sampler = setInterval(
    () => memory.push(megabytes(child.pid)),
    (load.duration * 1000) / 6.1,
  );
  const headers = { authorization: `Bearer ${TOKEN}` };
  const { latency, errors, duration } = await autocannon({
    url,
    ...load,
    requests: [{ method: 'POST', path: '/sign', headers, body: MESSAGE, onResponse }],
    ...(load.overallRate && { ignoreCoordinatedOmission: true }),
  });
  clearInterval(sampler);
  child.kill();
  await exited;

  const rate = (/** @type {number} */ count) => Math.round(count / duration);
  console.log(`${title}, ${load.connections} connections, ${load.duration} s
  ${rate(counts.valid)} valid signatures and ${rate(counts.refused)} refusals (503) a second
  ${counts.wrong} other answers, ${errors} connection errors
  latency in ms: p50 ${latency.p50}, p90 ${latency.p90}, p99 ${latency.p99}
  resident MB over the run: ${memory.join(', ')}`);
  if (counts.wrong > 0 || errors > 0) process.exitCode = 1;
  return rate(counts.valid);
}

await runLoad('Default settings', {}, { duration: 60, connections: 64 });

// A client on the same machine can offer ten times the load only to the slowest back end.
const slow = { QTESLA_BACKEND: 'wasm', MAX_QUEUE: '16' };
const capacity = await runLoad('wasm, one thread', slow, { duration: 10, connections: 8 });
await runLoad(`wasm, offered ${10 * capacity} a second`, slow, {
  duration: 30,
  connections: 400,
  overallRate: 10 * capacity,
});
