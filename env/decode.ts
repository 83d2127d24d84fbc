import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/**
 * The text of a scenario, a config or a record, decoded as a browser would: UTF-8, or UTF-16 after its byte-order mark.
 * A byte that fits neither becomes U+FFFD.
 */
export function decodeText(bytes: Uint8Array | ArrayBuffer): string {
  return legacyHookDecode(bytes);
}
