// TypeDoc's options. Any warning fails the run, such as one for a member without a comment.
import { ENTRIES, stemOf } from '../../scripts/lib/entries.mjs';
import { inProject } from '../../scripts/lib/project.mjs';

/**
 * Gives each entry the name that a program imports it by.
 * @param {{ converter: import('node:events').EventEmitter }} application
 */
function nameEntries({ converter }) {
  converter.on('resolveBegin', ({ project }) => {
    for (const entry of project.children) {
      entry.name = entry.name === 'index' ? 'qtesla' : `qtesla/${entry.name}`;
    }
  });
}

export default {
  entryPoints: ENTRIES.map((entry) => inProject(`src/${stemOf(entry)}.ts`)),
  tsconfig: inProject('tsconfig.build.json'),
  out: inProject('.cache/reference'),
  readme: 'none',
  disableSources: true,
  excludeExternals: true,
  sort: ['source-order'],
  // A type that an export mentions is public too, even if no entry exports it.
  plugin: ['typedoc-plugin-missing-exports', nameEntries],
  placeInternalsInOwningModule: true,
  validation: { notDocumented: true },
  requiredToBeDocumented: [
    'Variable',
    'Function',
    'Class',
    'Interface',
    'TypeAlias',
    'Constructor',
    'Property',
    'Method',
    'Accessor',
  ],
  treatWarningsAsErrors: true,
};
