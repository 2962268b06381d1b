// Holds the sizes in the docs to real tokens and keys.
import { readFileSync } from 'node:fs';
import { qteslaP1, qteslaP3 } from 'qtesla';
import { qteslaP1Ed25519, qteslaP3Ed25519 } from 'qtesla/hybrid';
import { exportKeySet, signJwt } from 'qtesla/jwt';
import { expect, test } from 'vitest';
import { inProject } from '../../scripts/lib/project.mjs';
import { party } from './tokens.js';

const page = ['tokens', 'limits']
  .map((name) =>
    readFileSync(inProject(`docs/${name}.md`), 'utf8')
      .split('\n## Tokens\n')
      .at(-1),
  )
  .join('\n');
const cellsOf = (name) =>
  page
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()))
    .find((cells) => cells[1] === name)
    .slice(2, -1);

async function lengthWith(claimBytes, signer) {
  const claims = { iat: 1_800_000_000, data: '' };
  claims.data = 'x'.repeat(claimBytes - JSON.stringify(claims).length);
  return (await signJwt(claims, signer)).length;
}

test.each([qteslaP1, qteslaP3, qteslaP1Ed25519, qteslaP3Ed25519])('of $name', async (scheme) => {
  const { signer } = await party(scheme, 1);
  const lengths = [
    (await signJwt({}, signer)).length,
    await lengthWith(500, signer),
    JSON.stringify((await exportKeySet([signer])).keys[0]).length,
  ];
  expect(cellsOf(scheme.name)).toEqual(lengths.map((length) => length.toLocaleString('en')));
});

test.each([
  ['A cookie', qteslaP1, 4096 - 'token='.length],
  ['A header, through nginx', qteslaP3, 8192 - 'Authorization: Bearer \r\n'.length],
])('%s has the room for claims that is stated', async (place, scheme, limit) => {
  const { signer } = await party(scheme, 1);
  const room = Number(/about (\d+) bytes/.exec(cellsOf(place)[1])[1]);
  expect(await lengthWith(room, signer)).toBeLessThanOrEqual(limit);
  expect(await lengthWith(room + 50, signer)).toBeGreaterThan(limit);
});
