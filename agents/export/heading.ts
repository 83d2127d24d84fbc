/** The first line of a `js` export and of its declarations, by which they are told from a user's own files. */
export const EXPORT_HEADING = '// An opponent for Commands & Colors: Ancients, exported by acies.';
