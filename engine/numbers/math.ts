// JavaScript runtimes disagree in the last bits of Math.sin and its kin. These use only + - * / and
// Math.sqrt, which agree everywhere. The order of each operation is frozen under the engine version.

const HALF_PI = Math.PI / 2;
// Each constant in two parts. The first has trailing zero bits, so its whole multiples are exact.
const HALF_PI_HIGH = 1.5707963267341256;
const HALF_PI_LOW = 6.077100506506192e-11;
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
const MIN_NORMAL = 2.2250738585072014e-308;

const bits = new DataView(new ArrayBuffer(8));

export function sin(angle: number): number {
  return sinOfQuarterTurns(angle, 0);
}

export function cos(angle: number): number {
  return sinOfQuarterTurns(angle, 1);
}

export function tan(angle: number): number {
  return sin(angle) / cos(angle);
}

export function atan(slope: number): number {
  if (slope > 1) return HALF_PI - atan(1 / slope);
  if (slope < -1) return -HALF_PI - atan(1 / slope);
  // Halving the angle twice brings it to where the series converges quickly.
  const half = slope / (1 + Math.sqrt(1 + slope * slope));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  return 4 * quarter * oddReciprocalSeries(-quarter * quarter);
}

/** Unlike `Math.atan2` it ignores the sign of zero, which the state does not keep. */
export function atan2(y: number, x: number): number {
  if (x === 0) return y === 0 ? 0 : Math.sign(y) * HALF_PI;
  const angle = atan(y / x);
  if (x > 0) return angle;
  return y >= 0 ? angle + Math.PI : angle - Math.PI;
}

export function asin(sine: number): number {
  return atan2(sine, Math.sqrt((1 - sine) * (1 + sine)));
}

export function acos(cosine: number): number {
  return atan2(Math.sqrt((1 - cosine) * (1 + cosine)), cosine);
}

export function hypot(x: number, y: number, z = 0): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function exp(power: number): number {
  if (power > 710) return Infinity;
  if (power < -746) return 0;
  if (Number.isNaN(power)) return NaN;
  const doublings = Math.round(power / Math.LN2);
  const rest = power - doublings * LN2_HIGH - doublings * LN2_LOW;
  let sum = 1;
  for (let term = 14; term > 0; term--) sum = 1 + (sum * rest) / term;
  // In two steps, because one power of two could overflow where the result does not.
  const half = doublings >> 1;
  return sum * wholePower(2, half) * wholePower(2, doublings - half);
}

export function log(value: number): number {
  if (!(value > 0)) return value === 0 ? -Infinity : NaN;
  if (value === Infinity) return value;
  if (value < MIN_NORMAL) return log(value * wholePower(2, 54)) - 54 * Math.LN2;
  bits.setFloat64(0, value);
  let doublings = (bits.getUint16(0) >> 4) - 1023;
  bits.setUint16(0, (bits.getUint16(0) & 0x000f) | 0x3ff0);
  let fraction = bits.getFloat64(0);
  if (fraction > Math.SQRT2) {
    fraction /= 2;
    doublings += 1;
  }
  const ratio = (fraction - 1) / (fraction + 1);
  return doublings * LN2_HIGH + (2 * ratio * oddReciprocalSeries(ratio * ratio) + doublings * LN2_LOW);
}

/** Stands in for `**` too. Whole exponents multiply, so `pow(1.5, 2)` is exactly 2.25. */
export function pow(base: number, exponent: number): number {
  if (Number.isInteger(exponent)) return wholePower(base, exponent);
  return exponent === 0.5 ? Math.sqrt(base) : exp(exponent * log(base));
}

function wholePower(base: number, exponent: number): number {
  let result = 1;
  let square = base;
  for (let left = Math.abs(exponent); left > 0; left = Math.floor(left / 2)) {
    if (left % 2 === 1) result *= square;
    square *= square;
  }
  return exponent < 0 ? 1 / result : result;
}

/** 1 + x/3 + x²/5 + ..., which both atan and log rest on. */
function oddReciprocalSeries(x: number): number {
  let sum = 0;
  for (let divisor = 23; divisor > 0; divisor -= 2) sum = 1 / divisor + x * sum;
  return sum;
}

function sinOfQuarterTurns(angle: number, extraTurns: number): number {
  // Beyond this the two-part constant runs out of exact bits; the remainder at least stays in range.
  const bounded = Math.abs(angle) > 1e6 ? angle % (2 * Math.PI) : angle;
  const turns = Math.round(bounded / HALF_PI);
  const rest = bounded - turns * HALF_PI_HIGH - turns * HALF_PI_LOW;
  const quadrant = (turns + extraTurns) & 3;
  const value = quadrant & 1 ? cosNearZero(rest * rest) : rest * sinOverAngle(rest * rest);
  return quadrant & 2 ? 0 - value : value;
}

function sinOverAngle(square: number): number {
  let sum = -1 / 1_307_674_368_000;
  sum = 1 / 6_227_020_800 + square * sum;
  sum = -1 / 39_916_800 + square * sum;
  sum = 1 / 362_880 + square * sum;
  sum = -1 / 5040 + square * sum;
  sum = 1 / 120 + square * sum;
  sum = -1 / 6 + square * sum;
  return 1 + square * sum;
}

function cosNearZero(square: number): number {
  let sum = 1 / 20_922_789_888_000;
  sum = -1 / 87_178_291_200 + square * sum;
  sum = 1 / 479_001_600 + square * sum;
  sum = -1 / 3_628_800 + square * sum;
  sum = 1 / 40_320 + square * sum;
  sum = -1 / 720 + square * sum;
  sum = 1 / 24 + square * sum;
  sum = -1 / 2 + square * sum;
  return 1 + square * sum;
}
