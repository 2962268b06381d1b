// The two theories in which ir.js can write a function. Each instruction takes its result's width
// in bits, and then its operands as SMT-LIB terms.

export const WORD = 2n ** 32n;
const power = (bits) => 1n << BigInt(bits);

const isConstant = (a) => /^\d+$/.test(a);

/** For each term that `wrap` made, its width and how it was built. */
const wrapped = new Map();

/** `build(low)` gives a term that equals the result mod 2^low, for any `low` up to `bits`. */
function wrap(bits, build) {
  const term = `(mod ${build(bits)} ${power(bits)})`;
  wrapped.set(term, { width: bits, build });
  return term;
}

/** `a` mod 2^bits, with no idle wrapping, as z3 can't get past that. */
function unwrapped(bits, a) {
  const { width, build } = wrapped.get(a) ?? {};
  return width >= bits ? build(bits) : a;
}

const wrapping = (operator) => (bits, a, b) =>
  wrap(bits, (low) => `(${operator} ${unwrapped(low, a)} ${unwrapped(low, b)})`);

const signed = (bits, a) => `(ite (< ${a} ${power(bits - 1)}) ${a} (- ${a} ${power(bits)}))`;
const bit = (condition) => `(ite ${condition} 1 0)`;

/** The two words of each term that `join` made. */
const halves = new Map();

/** Words as whole numbers in [0, 2^bits). `product`, of two unknowns, is left to be defined. */
export const INTEGERS = {
  sort: 'Int',
  constant: (value, bits) => `${BigInt.asUintN(bits, BigInt(value))}`,
  zext: (_, a) => a,
  sext: (bits, a, from) => INTEGERS.trunc(bits, signed(from, a)),
  trunc: (bits, a) => (bits === 32 && halves.get(a)?.[0]) || wrap(bits, (low) => unwrapped(low, a)),
  add: wrapping('+'),
  sub: wrapping('-'),
  mul(bits, a, b) {
    if (isConstant(a) || isConstant(b)) return wrapping('*')(bits, a, b);
    return wrap(bits, () => `(product ${[a, b].sort().join(' ')})`);
  },
  lshr: (_, a, b) => `(div ${a} ${power(b)})`,
  /** Only to spread the sign. */
  ashr(bits, a, b) {
    if (Number(b) !== bits - 1) throw new Error(`The model has no ashr by ${b}`);
    return `(ite (< ${a} ${power(b)}) 0 ${power(bits) - 1n})`;
  },
  /** Only of a spread sign, or with a mask of low bits. */
  and(bits, a, mask) {
    const isPositive = a.match(`^\\(ite (.*) 0 ${power(bits) - 1n}\\)$`)?.[1];
    if (isPositive) return `(ite ${isPositive} 0 ${mask})`;
    const ones = BigInt(mask).toString(2);
    if (ones.includes('0')) throw new Error(`The model has no mask ${mask}`);
    return INTEGERS.trunc(ones.length, a);
  },
  umin: (_, a, b) => `(ite (< ${a} ${b}) ${a} ${b})`,
  umull: (bits, a, b) => INTEGERS.mul(bits, a, b),
  eq: (_, a, b) => bit(`(= ${a} ${b})`),
  ugt: (_, a, b) => bit(`(> ${a} ${b})`),
  ult: (_, a, b) => bit(`(< ${a} ${b})`),
  sgt: (bits, a, b) => bit(`(> ${signed(bits, a)} ${signed(bits, b)})`),
  select: (_, condition, a, b) => `(ite (= ${condition} 1) ${a} ${b})`,
  /** Two 32-bit words as one of 64 bits, and back. */
  join(_, low, high) {
    const wasSplit = high.match(`^\\(div (.*) ${WORD}\\)$`)?.[1];
    if (wasSplit && low === INTEGERS.trunc(32, wasSplit)) return wasSplit;
    const whole = `(+ ${low} (* ${WORD} ${high}))`;
    halves.set(whole, [low, high]);
    return whole;
  },
  split: (_, a) => [INTEGERS.trunc(32, a), halves.get(a)?.[1] ?? INTEGERS.lshr(64, a, 32)],
};

export const BIT_VECTORS = {
  sort: '(_ BitVec 32)',
  constant: (value, bits) => `(_ bv${INTEGERS.constant(value, bits)} ${bits})`,
  ...Object.fromEntries(
    ['add', 'sub', 'and', 'ashr'].map((name) => [name, (_, a, b) => `(bv${name} ${a} ${b})`]),
  ),
};

/** z3's older solver for arithmetic. The default one is slow on `times`, and stalls on butterflies. */
export const SIMPLEX = '(set-option :smt.arith.solver 2)';

export const declare = (sort, ...names) =>
  names.map((name) => `(declare-const ${name} ${sort})`).join('');

export const trueProduct = (sort) =>
  `(define-fun product ((a ${sort}) (b ${sort})) ${sort} (* a b))`;

/** All that a proof needs to know of the two products in `times`. z3 can't take both steps at once. */
export const lemma = (q) => `(and (<= 0 (product quotient x) ${WORD * WORD - 1n})
  (<= 0 (- (* ${WORD} (product value x)) (* ${q} (product quotient x))) (* ${q} ${WORD - 1n})))`;

/** x * value, less the multiple of q that Shoup's method takes away. */
export const shoup = (q) => `(- (product value x) (* ${q} (div (product quotient x) ${WORD})))`;
