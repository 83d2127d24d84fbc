/**
 * Bulk that one task makes for later ones. A task returns it under `parcels` and takes it as `parcel`. The caller only
 * hands it on, the last time with `lastUse`, and never looks inside: across machines it stays where it was made, and
 * one that is lost is made again by running the same task.
 */
export interface Parcel<Content = unknown> {
  content: Content;
  /** All of its memory, which is moved between threads. */
  buffers: ArrayBuffer[];
}

export function parcelOf(input: unknown): Parcel | undefined {
  return Object(input).parcel;
}

export function parcelsOf(result: unknown): (Parcel | undefined)[] {
  return Object(result).parcels ?? [];
}
