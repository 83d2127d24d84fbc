// `moreTags`: tags for pieces that a file inherits, picked by selectors.
import type { Selector } from '../../env/battle/parameters.ts';
import { armyProfiles } from '../../env/battle/profile.ts';
import { select } from '../../env/battle/selection.ts';
import { SIDE_NAMES, type SideName } from '../../env/board/side.ts';
import { LEADERS, UNITS } from '../../env/board/types.ts';
import type { Army, Scenario } from '../../env/scenario.ts';
import { closeGaps } from './assemble.ts';
import { strangerProblems } from './checks.ts';
import type { FileProblem, Path } from './problems.ts';
import { MOST_TAGS, type Tagging } from './schema.ts';

const profilesOf = (scenario: Scenario) => SIDE_NAMES.flatMap((side) => armyProfiles(side, scenario[side]));

/** `picks` says of each piece in turn whether it gets the tags: the units, their leaders, then the lone leaders. */
function taggedArmy(army: Army, tags: string[], picks: boolean[]): Army {
  const tagged = <Piece extends { tags?: string[] }>(piece: Piece) => ({
    ...piece,
    tags: [...new Set([...(piece.tags ?? []), ...tags])],
  });
  const units = army.units
    .map((unit) => (picks.shift() ? tagged(unit) : unit))
    .map((unit) => {
      if (!unit.leader || !picks.shift()) return unit;
      return {
        ...unit,
        leader: tagged(typeof unit.leader === 'string' ? { name: unit.leader, tags: [] } : unit.leader),
      };
    });
  const leaders = army.leaders?.map((leader) => (picks.shift() ? tagged(leader) : leader));
  return { ...army, units, ...(leaders && { leaders }) };
}

function addTagging(scenario: Scenario, { tags, units, leaders }: Tagging, path: Path, problems: FileProblem[]) {
  const profiles = profilesOf(scenario);
  const pick = (key: string, selector: Selector | undefined, among: number) => {
    if (!selector) return [];
    const picked = select(profiles, selector, among);
    const strangers = strangerProblems(selector, [...path, key], profiles);
    problems.push(...strangers);
    if (strangers.length === 0 && !picked.includes(true)) {
      const message = `The selector ${JSON.stringify(selector)} matches no ${key.slice(0, -1)}.`;
      problems.push({ path: [...path, key], message, suggestion: 'Change it, or remove the entry.' });
    }
    return picked;
  };
  if (!units && !leaders)
    problems.push({
      path,
      message: 'These tags are given to nobody.',
      suggestion: 'Add a selector as "units" or "leaders".',
    });
  const picked = [pick('units', units, UNITS), pick('leaders', leaders, LEADERS)];
  const picks = profiles.map((_, piece) => picked.some((selection) => selection[piece]));
  const armyOf = (side: SideName) => taggedArmy(scenario[side], tags, picks);
  const tagged = { ...scenario, south: armyOf('south'), north: armyOf('north') };
  if (profilesOf(tagged).some((profile) => profile.tags.length > MOST_TAGS))
    problems.push({ path, message: `A piece has at most ${MOST_TAGS} tags.`, suggestion: 'Remove some.' });
  return tagged;
}

/** The entries apply in turn, so one may pick pieces by the tags of an earlier one. The armies must be whole. */
export function addTags(scenario: Scenario, taggings: (Tagging | undefined)[], problems: FileProblem[]): Scenario {
  const armies = { ...scenario, south: closeGaps(scenario.south), north: closeGaps(scenario.north) };
  return taggings.reduce(
    (tagged: Scenario, tagging, place) =>
      tagging?.tags ? addTagging(tagged, closeGaps(tagging), ['moreTags', place], problems) : tagged,
    armies,
  );
}
