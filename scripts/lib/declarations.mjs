// Builds dist/types/: the declarations that the entries reach, for `import` and for `require`.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { ENTRIES, stemOf } from './entries.mjs';
import { inProject, run } from './project.mjs';

const RELATIVE_IMPORT = /(?:from |import[ (])['"](\.[^'"]*)\.js['"]/g;

export async function buildDeclarations() {
  const all = inProject('dist/types/all');
  const tsc = inProject('node_modules/typescript/bin/tsc');
  await run(process.execPath, [tsc, '-p', 'tsconfig.build.json', '--outDir', all]);

  // The loop also visits what it adds.
  const reached = new Set(ENTRIES.map(stemOf));
  for (const stem of reached) {
    const file = inProject(all, `${stem}.d.ts`);
    for (const [, path = ''] of readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT)) {
      reached.add(posix.join(stem, '..', path));
    }
    for (const format of ['esm', 'cjs']) {
      cpSync(file, inProject('dist/types', format, `${stem}.d.ts`));
    }
  }
  rmSync(all, { recursive: true });
  // The same declarations describe the CommonJS build once their folder says so.
  writeFileSync(inProject('dist/types/cjs/package.json'), '{ "type": "commonjs" }\n');
}
