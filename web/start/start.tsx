// The first screen: a battle, a side and an opponent.

import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { LEVELS } from '../../agents/index.ts';
import { createGame, drawing, type GameRecord, messageOf, type Scenario, SIDE_NAMES } from '../../env/index.ts';
import { counted, titled } from '../../env/text.ts';
import { BUILT_IN_IDS, builtIn, switchEach } from '../../scenarios/index.ts';
import { Board } from '../board/board.tsx';
import { launch } from '../embedded.ts';
import { readModel, readRecord, readScenario } from '../files.ts';
import type { OwnModel, SavedGame } from '../storage.ts';
import { Primer } from '../table/primer.tsx';
import { SpecialRules } from '../table/rule-list.tsx';
import { switchText } from '../words/rules.ts';
import { Games } from './games.tsx';
import { FileButton, Pick } from './inputs.tsx';

const DEFAULT_LEVEL = 3;
const LEVEL_WORDS = [
  ['Recruit', 'For a first battle: it errs often'],
  ['Legionary', 'Sound at times, careless at others'],
  ['Centurion', 'Makes few plain mistakes'],
  ['General', 'A network’s first choice, at once'],
  ['Imperator', 'The same network, looking ahead'],
  ['Consul', 'A newer network that plans each turn'],
  ['Proconsul', 'Plans, and weighs your reply too'],
  ['Dictator', 'Its deepest plans: up to 3 s a turn'],
];

interface Props {
  model?: OwnModel;
  onModel(model: OwnModel): void;
  onBegin(game: SavedGame): Promise<void>;
  onReplay(record: GameRecord): void;
  onReview(record: GameRecord): void;
  onProblem(message?: string): void;
}

const switchesOf = ({ rules = [] }: Scenario) => [
  ...new Set(rules.filter(({ optional }) => optional).map(({ id, rule }) => id ?? rule)),
];

export function Start({ model, onModel, onBegin, onReplay, onReview, onProblem }: Props) {
  const builtIns = useMemo(() => BUILT_IN_IDS.map(builtIn), []);
  const given = builtIns.find((each) => JSON.stringify(each) === JSON.stringify(launch.scenario)) ?? launch.scenario;
  const [own, setOwn] = useState(given && !builtIns.includes(given) ? given : undefined);
  const [base, setBase] = useState(given ?? builtIns[0]);
  const [scenario, setScenario] = useState(base);
  const [side, setSide] = useState(launch.side ?? 'south');
  /** Undefined for the user's model. */
  const [level, setLevel] = useState(launch.model ? undefined : (launch.level ?? DEFAULT_LEVEL));
  const scene = useMemo(() => ({ view: drawing.positionOf(scenario), events: [] }), [scenario]);
  const switchedOn = switchesOf(base).filter((name) => !switchesOf(scenario).includes(name));
  const list = useRef<HTMLDivElement>(null);
  // A battle that was named at launch, or loaded from a file, may lie outside the part of the list that shows.
  useLayoutEffect(() => {
    list.current?.querySelector('label:has(:checked)')?.scrollIntoView({ block: 'nearest' });
  }, [base]);

  async function attempt(work: () => unknown) {
    onProblem();
    try {
      await work();
    } catch (error) {
      onProblem(messageOf(error));
    }
  }
  function pickBattle(battle: Scenario) {
    setBase(battle);
    setScenario(battle);
  }
  async function loadBattle(file: File) {
    const battle = await readScenario(file);
    setOwn(battle);
    pickBattle(battle);
  }
  async function loadModel(file: File) {
    onModel(await readModel(file));
    setLevel(undefined);
  }
  function begin() {
    const seed = launch.seed ?? crypto.getRandomValues(new Uint32Array(1))[0];
    return onBegin({
      record: createGame(scenario, { seed, askAlways: true }).record(),
      side,
      opponent: level ?? model?.name ?? DEFAULT_LEVEL,
    });
  }

  return (
    <div class="start">
      <header>
        <h1 class="brand">acies</h1>
        <p>Ancient battles of cards, dice and blocks, against a network that taught itself to play.</p>
        <nav>
          <Primer />
          <FileButton
            label="Replay a record…"
            accept=".json"
            onFile={(file) => attempt(async () => onReplay(await readRecord(file)))}
          />
        </nav>
      </header>
      <Games onReview={onReview} />
      <fieldset class="battles panel">
        <legend>Battle</legend>
        <div class="list" ref={list}>
          {[...(own ? [own] : []), ...builtIns].map((battle, place) => (
            <Pick
              key={place}
              group="battle"
              isOn={battle === base}
              onPick={() => pickBattle(battle)}
              title={battle.name}
            >
              {battle === own && 'Your own: '}
              {battle.south.name} and {battle.north.name}
            </Pick>
          ))}
        </div>
        <FileButton
          label="Load a scenario file…"
          accept=".yaml,.yml,.json"
          onFile={(file) => attempt(() => loadBattle(file))}
        />
      </fieldset>
      <main>
        <h2>{scenario.name}</h2>
        <p>{scenario.notes}</p>
        <div class="field" inert>
          <Board key={scenario} scene={scene} bottom={side} />
        </div>
        <SpecialRules scenario={scenario} />
        <p class="source">{[scenario.author, scenario.source].filter(Boolean).join('. ')}</p>
      </main>
      <div class="terms panel">
        <fieldset>
          <legend>Your side</legend>
          {SIDE_NAMES.map((each) => (
            <Pick key={each} group="side" isOn={each === side} onPick={() => setSide(each)} title={scenario[each].name}>
              {counted(scenario[each].hand, 'card')}, {counted(scenario[each].banners, 'banner')} to win
              {scenario.first === each && ', moves first'}
            </Pick>
          ))}
        </fieldset>
        <fieldset class="levels">
          <legend>Opponent</legend>
          {LEVELS.map((each) => (
            <Pick
              key={each}
              group="opponent"
              isOn={each === level}
              onPick={() => setLevel(each)}
              title={`Level ${each} · ${LEVEL_WORDS[each - 1][0]}`}
            >
              {LEVEL_WORDS[each - 1][1]}
            </Pick>
          ))}
          {model && (
            <Pick group="opponent" isOn={level === undefined} onPick={() => setLevel(undefined)} title="Your model">
              {model.name}
            </Pick>
          )}
          <FileButton label="Load a model…" accept=".safetensors" onFile={(file) => attempt(() => loadModel(file))} />
        </fieldset>
        {switchesOf(base).length > 0 && (
          <fieldset>
            <legend>Optional rules</legend>
            {switchesOf(base).map((name) => {
              const isOn = switchedOn.includes(name);
              const flip = () => setScenario(switchEach([scenario], isOn ? { without: name } : { with: name })[0]);
              return (
                <Pick key={name} isOn={isOn} onPick={() => attempt(flip)} title={titled(name)}>
                  {switchText(base, name)}
                </Pick>
              );
            })}
          </fieldset>
        )}
        <button type="button" class="choice begin" onClick={({ detail }) => detail < 2 && attempt(begin)}>
          Begin the battle
        </button>
      </div>
      <footer>
        An unofficial research tool for Commands &amp; Colors: Ancients, a game by Richard Borg, published by GMT Games.
        It holds none of their text or art.
      </footer>
    </div>
  );
}
