// Each scheme's sizes and rates, measured, beside those that its paper prints.
import { type Algorithms, complete } from '../../src/research/algorithms.js';
import { FAMILY } from '../../src/research/family.js';
import { qtesla } from '../../src/research/qtesla/algorithms.js';
import { P1, P3 } from '../../src/research/qtesla/parameters.js';
import { RING_TESLA_1 } from '../../src/research/ring-tesla/ring-tesla.js';
import { stream, tableSampler } from '../../src/research/streams.js';
import { makeKeys, signAll } from './counts.js';
import { type Report, rate, type Scale, seedFor, show, table, transform, whole } from './report.js';

interface Subject {
  algorithms: Algorithms;
  /** How many of a key's secrets face a test, and how many of those the paper's rate is for. */
  tested: [inKey: number, inRate: number];
  /** How many keys and signatures a full run makes. */
  sample: [keys: number, signatures: number];
  paper: { sizes?: [pk: number, sk: number, signature: number]; keygen?: string; sign?: string };
}

const { tesla416, tesla768, teslaQ416, ringTesla1, ringTesla2, teslaSharp1, teslaSharp2 } = FAMILY;

const RING_1: Omit<Subject, 'algorithms'> = {
  tested: [2, 2],
  sample: [400, 2000],
  paper: { sizes: [3072, 1728, 1418], keygen: '0.5', sign: '0.23' },
};
const RING_2: Omit<Subject, 'algorithms'> = {
  tested: [2, 2],
  sample: [400, 2000],
  paper: { sizes: [3328, 1920, 1488], keygen: '0.99', sign: '0.34' },
};

const sharp = (algorithms: Algorithms, ...sizes: [number, number, number]): Subject => ({
  algorithms,
  tested: [0, 0],
  sample: [20, 8000],
  paper: { sizes, sign: '0.78' },
});

const SUBJECTS: Subject[] = [
  {
    algorithms: tesla416,
    tested: [800, 800],
    sample: [12, 600],
    paper: { sizes: [1123200, 695552, 1280], keygen: '0.35', sign: '0.357' },
  },
  {
    algorithms: tesla768,
    tested: [1376, 1376],
    sample: [8, 240],
    paper: { sizes: [3698688, 2058240, 2336], keygen: '0.99', sign: '0.217' },
  },
  { algorithms: teslaQ416, tested: [800, 800], sample: [8, 200], paper: {} },
  ...ringTesla1.map((algorithms) => ({ algorithms, ...RING_1 })),
  ...ringTesla2.map((algorithms) => ({ algorithms, ...RING_2 })),
  sharp(teslaSharp1[0], 3328, 2112, 1616),
  sharp(teslaSharp1[1], 3360, 2112, 1616),
  sharp(teslaSharp2[0], 7168, 4224, 3488),
  sharp(teslaSharp2[1], 7200, 4608, 3488),
  {
    algorithms: qtesla(P1),
    tested: [5, 1],
    sample: [200, 600],
    paper: { sizes: [14880, 5224, 2592], keygen: '0.59', sign: '0.13' },
  },
  {
    algorithms: qtesla(P3),
    tested: [6, 1],
    sample: [100, 400],
    paper: { sizes: [38432, 12392, 5664], keygen: '0.43', sign: '0.14' },
  },
  {
    algorithms: FAMILY.qteslaP3Tuned,
    tested: [6, 1],
    sample: [100, 400],
    paper: { sizes: [38432, 12392, 5664] },
  },
];

export function sizes(): Report {
  const rows = SUBJECTS.map(({ algorithms, paper }) => {
    const { publicKey, secretKey } = complete(algorithms.generateKeyPair(seedFor('key'))).result;
    const digest = algorithms.startDigest().digest();
    const signature = complete(algorithms.signer(secretKey)(digest, seedFor('random'))).result;
    const cells = [publicKey, secretKey, signature].flatMap(({ length }, i) => {
      const printed = paper.sizes?.[i];
      return [whole(length), printed ? whole(printed) : ''];
    });
    return [algorithms.name, ...cells];
  });
  const heading = ['Bytes', 'Public key', 'Paper', 'Secret key', 'Paper', 'Signature', 'Paper'];
  return { text: table(heading, ...rows) };
}

/** The rate of ring-TESLA-I's checkE if "largest" means largest with its sign. */
function signedReading(count: number): string {
  const { n, sigma, omega, L, secretBits } = RING_TESLA_1;
  const [sample, key] = [tableSampler(n, sigma, secretBits), seedFor('signed')];
  const sums = Array.from({ length: count }, (_, i) =>
    sample(stream(key, i))
      .sort()
      .subarray(-omega)
      .reduce((sum, x) => sum + x),
  );
  const kept = rate(sums.filter((sum) => sum <= L).length, count);
  return show(
    transform(kept, (x) => x * x),
    3,
  );
}

export function acceptance(scale: Scale): Report {
  const rows = SUBJECTS.map(({ algorithms, tested: [inKey, inRate], sample, paper }) => {
    const { keys, kept } = makeKeys(algorithms, scale(sample[0]), inKey);
    const { signatures, attempts } = signAll(algorithms, keys.slice(0, 20), scale(sample[1]));
    return [
      algorithms.name,
      whole(keys.length),
      inKey > 0
        ? show(
            transform(kept, (x) => x ** inRate),
            3,
          )
        : 'no test',
      paper.keygen ?? '',
      whole(signatures),
      show(rate(signatures, attempts), 3),
      paper.sign ?? '',
    ];
  });
  const heading = [
    'Acceptance',
    'Keys',
    'Key generation',
    'Paper',
    'Signatures',
    'Signing',
    'Paper',
  ];
  const signed = `If checkE summed signed coefficients, ring-TESLA-I would keep ${signedReading(scale(4000))} of its keys.`;
  return { text: `${table(heading, ...rows)}\n\n${signed}` };
}

export function failures(scale: Scale): Report {
  const rows = [
    { variants: ringTesla1, paper: '0.97' },
    { variants: ringTesla2, paper: '0.46' },
  ].flatMap(({ variants: [fixed, printed], paper }) => {
    const { keys } = makeKeys(fixed, scale(50), 2);
    return [printed, fixed].map((algorithms) => {
      const { signatures, failures } = signAll(algorithms, keys, scale(10_000));
      const percent = show(
        transform(rate(failures, signatures), (x) => 100 * x),
        2,
      );
      return [
        algorithms.name,
        whole(signatures),
        whole(failures),
        percent,
        algorithms === printed ? paper : '0',
      ];
    });
  });
  return {
    text: table(
      ['Honest signatures', 'Made', 'Refused', 'Percent', "TESLA#'s appendix B"],
      ...rows,
    ),
  };
}
