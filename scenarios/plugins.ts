/** Registers the rules of each plug-in file, once per thread, and returns the files' absolute paths. */
export async function loadPlugins(paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const { loadPlugin } = await import('./plugins.node.ts');
  const loaded: string[] = [];
  for (const path of paths) loaded.push(await loadPlugin(path));
  return [...new Set(loaded)];
}
