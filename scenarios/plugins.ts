/** Registers the rules of each plug-in file, once per thread, and returns the files' absolute paths. */
export async function loadPlugins(paths: readonly string[]): Promise<string[]> {
  if (paths.length > 0) throw new Error('Plug-ins cannot be loaded yet.');
  return [];
}
