import * as fc from 'fast-check';

/** Checks `numRuns` generated values, the same ones in every run. */
export function forAll(arbitrary, numRuns, check) {
  return fc.assert(fc.asyncProperty(arbitrary, check), { seed: 20_260_101, numRuns });
}
