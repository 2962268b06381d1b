// What the entries that are built on the core cost.
import { measure as command } from './features/cli.js';
import type { Figure } from './features/figure.js';
import { measure as hybrids } from './features/hybrid.js';
import { measure as tokens } from './features/jwt.js';
import { measure as manifests } from './features/manifest.js';
import { measure as manifestsInBrowser } from './features/manifest-browser.js';

export async function measureFeatures(): Promise<Figure[]> {
  return [
    ...(await hybrids()),
    ...(await tokens()),
    ...(await command()),
    ...(await manifests()),
    ...(await manifestsInBrowser()),
  ];
}
