// From what a file says, and the battle that it extends, to one scenario.
import { SIDE_NAMES } from '../../env/board/side.ts';
import type { Scenario, TerrainMap } from '../../env/scenario.ts';
import { isMapping } from './problems.ts';
import type { ScenarioFile } from './schema.ts';

type Place = string | { hex: string } | undefined;
export type Places = Record<string, Place[]>;

export function hexOfPlace(place: Place): string | undefined {
  return typeof place === 'object' ? place.hex : place;
}

/** A kind that the file gives replaces that kind, and a hex that it names loses what it had. */
function mergeTerrain(inherited: TerrainMap = {}, given: ScenarioFile['terrain']): TerrainMap {
  if (!given) return inherited;
  if (Object.keys(given).length === 0) return {};
  const named = Object.values(given as Places)
    .flat()
    .map(hexOfPlace);
  const kept = Object.entries(inherited as Places).map(([kind, places]) => [
    kind,
    places.filter((place) => !named.includes(hexOfPlace(place))),
  ]);
  const merged: Places = { ...Object.fromEntries(kept), ...given };
  return Object.fromEntries(Object.entries(merged).filter(([kind, places]) => kind !== 'clear' && places.length > 0));
}

/** Lists keep the gaps that unreadable items left, so that their places still match the file's. */
export function assemble(file: ScenarioFile, base?: Scenario): Scenario {
  const { $schema: _, format: _format, extends: _base, with: _with, without: _without, ...additions } = file;
  const { moreRules, moreTags: _tags, ...given } = additions;
  const { id: _id, ...inherited } = base ?? {};
  const scenario = { ...inherited, ...given } as Scenario;
  for (const side of SIDE_NAMES) scenario[side] = { ...base?.[side], ...scenario[side] };
  if (scenario.terrain) scenario.terrain = mergeTerrain(base?.terrain, file.terrain);
  if (moreRules) scenario.rules = [...(scenario.rules ?? []), ...moreRules];
  return scenario;
}

export function closeGaps<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.filter((item) => item !== undefined).map(closeGaps) as Value;
  if (!isMapping(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, closeGaps(item)])) as Value;
}
