/**
 * Bulk that one task makes for later ones. A task returns it under `parcels` and takes it as `parcel`. The caller only
 * hands it on, the last time with `lastUse`, and never looks inside: a pool gives it an empty one, and leaves the real
 * one on the thread that made it. Across machines, one that is lost is made again by running the same task.
 */
export class Parcel<Content = unknown> {
  readonly content: Content;
  /** What it has from `borrowFloats`, which is lent again after its last use. */
  readonly borrowed: Float32Array[];

  constructor(content: Content, borrowed: Float32Array[] = []) {
    this.content = content;
    this.borrowed = borrowed;
  }
}

/** Fresh memory for every update would set off a full garbage collection several times a second. */
const spare: Float32Array[] = [];
/** So that the next parcel of about the same size fits too. */
const HEADROOM = 1.125;

/** Dirty room for at least so many numbers. */
export function borrowFloats(count: number): Float32Array {
  const floats = spare.pop();
  return floats && floats.length >= count ? floats : new Float32Array(Math.ceil(HEADROOM * count));
}

export function recycle({ borrowed }: Parcel): void {
  spare.push(...borrowed.splice(0));
}

/** A task's parcel is gone, as when the thread that kept it has ended. */
export class LostParcel extends Error {}

// A user's task may have data of its own under the same names.

export function parcelOf(input: unknown): Parcel | undefined {
  const { parcel } = Object(input);
  return parcel instanceof Parcel ? parcel : undefined;
}

/** A task's result as it travels, and the parcels that stay behind. */
export function takeParcels(result: unknown): { result: unknown; parcels: (Parcel | undefined)[] } {
  const { parcels } = Object(result);
  if (!Array.isArray(parcels) || !parcels.some((parcel) => parcel instanceof Parcel)) return { result, parcels: [] };
  return { result: { ...Object(result), parcels: undefined }, parcels };
}

export const withParcel = (input: unknown, parcel: Parcel | undefined) => ({ ...Object(input), parcel });

/** A pool's empty parcels, and where the real one of each is. */
export class Claims<Place> {
  private readonly places = new WeakMap<Parcel, Place>();

  /** The result, with an empty parcel for each that is kept somewhere. */
  issue(result: unknown, places: (Place | undefined)[]): unknown {
    if (places.length === 0) return result;
    const parcels = places.map((place) => {
      if (place === undefined) return undefined;
      const parcel = new Parcel(undefined);
      this.places.set(parcel, place);
      return parcel;
    });
    return { ...Object(result), parcels };
  }

  /** The input without its parcel, and where that is. */
  redeem(input: unknown, lastUse = false): { input: unknown; place?: Place } {
    const parcel = parcelOf(input);
    if (!parcel) return { input };
    const place = this.places.get(parcel);
    if (place === undefined) throw new Error('A parcel can only go back to the pool that made it, until its last use.');
    if (lastUse) this.places.delete(parcel);
    return { input: withParcel(input, undefined), place };
  }
}
