// verifyFile in Chromium: its memory on a stream, and its speed beside subtle.digest.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { build } from 'esbuild';
import puppeteer, { type Browser } from 'puppeteer-core';
import { findProgram, ROOT } from '../../scripts/lib/project.mjs';
import type { Figure } from './figure.js';

const PAGE = `
  import { qteslaP1 } from 'qtesla';
  import { signManifest, verifyManifest } from 'qtesla/manifest';

  async function checker(open) {
    const signer = await qteslaP1.signer((await qteslaP1.generateKeyPair()).secretKey);
    const { manifest, signature } = await signManifest([['a', open()]], signer);
    const release = await verifyManifest(manifest, signature, await qteslaP1.verifier(signer.publicKey));
    return () => release.verifyFile('a', open());
  }

  export async function stream(bytes) {
    const check = await checker(async function* () {
      for (let done = 0; done < bytes; done += 1e6) yield new Uint8Array(1e6).fill(1);
    });
    await check();
  }

  export async function speed(bytes) {
    const message = new Uint8Array(bytes).fill(1);
    const jobs = [() => crypto.subtle.digest('SHA-512', message), await checker(() => message)];
    const least = [Infinity, Infinity];
    for (let turn = 0; turn < 6; turn++) {
      const start = performance.now();
      await jobs[turn % 2]();
      least[turn % 2] = Math.min(least[turn % 2], performance.now() - start);
    }
    return least[0] / least[1];
  }`;

/** The most memory that any page's process has had so far, in kB. */
async function peakMemory(browser: Browser): Promise<number> {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const peakOf = ({ id }: { id: number }) =>
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]);
  return Math.max(...processInfo.filter(({ type }) => type === 'renderer').map(peakOf));
}

async function measureIn(browser: Browser, site: string, bytes: number): Promise<Figure[]> {
  const page = await browser.newPage();
  await page.goto(site);
  const call = (code: string) => page.evaluate(`import('/page.js').then((page) => page.${code})`);
  await call(`stream(${bytes / 10})`);
  const small = await peakMemory(browser);
  await call(`stream(${bytes})`);
  const growth = (await peakMemory(browser)) / small;
  const speed = Number(await call(`speed(${bytes / 10})`));
  return [
    { what: "`verifyFile`'s speed in Chromium, over `subtle.digest`'s", value: speed, unit: '×' },
    { what: "That page's peak memory for 1 GB, over 100 MB", value: growth, unit: '×' },
  ];
}

export async function measure(bytes = 1e9): Promise<Figure[]> {
  const executablePath = findProgram('chromium', 'chromium-browser', 'google-chrome');
  if (!executablePath || process.platform !== 'linux') {
    console.error('Not measured: verifyFile in a browser, which needs Linux and Chromium.');
    return [];
  }
  const stdin = { contents: PAGE, resolveDir: ROOT };
  const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', write: false });
  const browser = await puppeteer.launch({ executablePath, args: ['--no-sandbox'] });
  const server = createServer(({ url }, response) => {
    response.setHeader('content-type', url === '/' ? 'text/html' : 'text/javascript');
    response.end(url === '/' ? '<!doctype html>' : outputFiles[0]?.text);
  });
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { port } = server.address() as AddressInfo;
    return await measureIn(browser, `http://127.0.0.1:${port}/`, bytes);
  } finally {
    await browser.close();
    server.close();
  }
}
