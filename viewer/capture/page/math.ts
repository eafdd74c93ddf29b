// Math that gives the same bits in every browser, built on the engine's.

import { math } from '../../../engine/numbers/index.ts';

const { abs, sqrt, round, sign, atan2: exactAtan2, pow: exactPow, hypot: exactHypot } = Math;
// One at a time, or the bundle keeps the whole of `math`.
const exp = math.exp;
const log = math.log;
/** Past this, adding 1 to a square changes nothing, and the square may overflow. */
const HUGE = 1e150;

/** At zero, infinity and NaN the language fixes each result, so the browser's own function is exact there. */
const isOrdinary = (value: number): boolean => value !== 0 && Number.isFinite(value);

/** Games count on `log2(8)` and `cbrt(27)` being whole. */
function tidy(value: number): number {
  const whole = round(value);
  return abs(value - whole) <= abs(whole) * 1e-15 ? whole : value;
}

function log1p(x: number): number {
  const sum = 1 + x;
  return sum === 1 || x === Infinity ? x : log(sum) * (x / (sum - 1));
}

function expm1(x: number): number {
  const power = exp(x);
  if (power === 1) return x;
  return abs(x) > 1 ? power - 1 : (power - 1) * (x / log(power));
}

function sinh(x: number): number {
  return (expm1(x) - expm1(-x)) / 2;
}

function asinh(x: number): number {
  const size = abs(x);
  return sign(x) * (size > HUGE ? log(size) + Math.LN2 : log1p(size + (x * x) / (1 + sqrt(1 + x * x))));
}

/** Every function of Math that the language lets a browser approximate, but for `sqrt`, on which all agree. */
export const PORTABLE_MATH: Readonly<Record<string, (...values: number[]) => number>> = {
  sin: (x) => (x === 0 ? x : math.sin(+x)),
  cos: (x) => math.cos(+x),
  tan: (x) => (x === 0 ? x : math.tan(+x)),
  asin: (x) => (x === 0 ? x : math.asin(+x)),
  acos: (x) => math.acos(+x),
  atan: (x) => math.atan(+x),
  atan2: (y, x) => (isOrdinary(+y) && isOrdinary(+x) ? math.atan2(+y, +x) : exactAtan2(y, x)),
  exp: (x) => (x === 1 ? Math.E : exp(+x)),
  expm1: (x) => expm1(+x),
  log: (x) => log(+x),
  log1p: (x) => log1p(+x),
  log2: (x) => tidy(log(+x) / Math.LN2),
  log10: (x) => tidy(log(+x) / Math.LN10),
  pow(base, exponent) {
    if (!isOrdinary(+base) || !isOrdinary(+exponent)) return exactPow(base, exponent);
    const power = math.pow(+base, +exponent);
    return Number.isInteger(+exponent) ? power : tidy(power);
  },
  cbrt(x) {
    if (!isOrdinary(+x)) return +x;
    const root = sign(x) * exp(log(abs(x)) / 3);
    return tidy(root - (root - x / (root * root)) / 3);
  },
  hypot(...sides) {
    let sum = 0;
    for (const side of sides) sum += side * side;
    if (sum > 1e-290 && sum < Infinity) return sqrt(sum);
    const longest = Math.max(0, ...sides.map(abs));
    if (!isOrdinary(longest)) return exactHypot(...sides);
    return longest * sqrt(sides.reduce((total, side) => total + (side / longest) * (side / longest), 0));
  },
  sinh: (x) => sinh(+x),
  cosh: (x) => (exp(+x) + exp(-x)) / 2,
  tanh: (x) => (abs(x) > 20 ? sign(x) : expm1(2 * x) / (expm1(2 * x) + 2)),
  asinh: (x) => asinh(+x),
  acosh: (x) => (x > HUGE ? log(+x) + Math.LN2 : x < 1 ? NaN : log1p(x - 1 + sqrt((x - 1) * (+x + 1)))),
  atanh: (x) => (log1p(+x) - log1p(-x)) / 2,
};
