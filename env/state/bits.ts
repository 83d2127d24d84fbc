/** The place of the lowest bit that is set. Walking a set's bits is quicker than testing each possible member. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
