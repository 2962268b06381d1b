// The built site and its server.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../tools/serve.mjs';
import { OUTPUT } from '../tools/site.mjs';

test('licences.txt has what was bundled, also from inside another package, and not the rest', () => {
  const entries = readFileSync(join(OUTPUT, 'licences.txt'), 'utf8').split(`\n${'-'.repeat(80)}\n`);
  const names = entries.map((entry) => entry.trim().split('\n')[0]);
  expect(names).toEqual(
    expect.arrayContaining(['preact', '@fontsource/instrument-serif', 'd3-array', 'internmap']),
  );
  expect(names).not.toContain('d3-force');
});

test('licences.txt says that it is UTF-8, for a host that does not', () => {
  expect(readFileSync(join(OUTPUT, 'licences.txt'), 'utf8')[0]).toBe('\ufeff');
});

test('a port that is in use is called that', async () => {
  const { server } = await serve({ port: 0 });
  onTestFinished(() => void server.close());
  const { port } = server.address();
  await expect(serve({ port })).rejects.toThrow(`Port ${port} is in use. Choose another`);
});
