// What `npm run research` prints. Each name marks a place in docs/research.md.
import type { Report, Scale } from './report.js';
import { acceptance, failures, sizes } from './schemes.js';
import { timings } from './timings.js';
import { conditions, tuning } from './tuning.js';

interface Section {
  title: string;
  measure(scale: Scale): Report | Promise<Report>;
}

export const SECTIONS: Record<string, Section> = {
  timings: { title: 'Times', measure: timings },
  sizes: { title: 'Sizes', measure: sizes },
  acceptance: { title: 'Acceptance rates, with 95% intervals', measure: acceptance },
  failures: { title: 'ring-TESLA as printed and as fixed, with 95% intervals', measure: failures },
  tuning: { title: 'qTESLA-p-III as L varies, with 95% intervals', measure: tuning },
  conditions: { title: "L and the qTESLA paper's conditions", measure: conditions },
};
