// Which screen is shown. The address says, so that a reload and the back button keep their meaning.
import './no-eval.ts';
import { render } from 'preact';
import { useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import * as z from 'zod';
import { type GameRecord, messageOf } from '../env/index.ts';
import { launch } from './embedded.ts';
import { gameAddress, gameIdIn, NO_STORAGE, StoredGame } from './play/stored-game.tsx';
import { addPlugins } from './plugins.ts';
import { Replay } from './replay/replay.tsx';
import { Start } from './start/start.tsx';
import {
  addGame,
  keepReplay,
  type OwnModel,
  recallModel,
  recallReplay,
  type SavedGame,
  storedGames,
} from './storage.ts';
import { humanSideOf } from './words/players.ts';

const given = launch.model && { name: launch.model.name, bytes: z.util.base64ToUint8Array(launch.model.base64) };
let pluginProblem: string | undefined;

function App({ lastModel }: { lastModel?: OwnModel }) {
  const [screen, setScreen] = useState(location.hash);
  const [replayed, setReplayed] = useState(recallReplay);
  const [model, setModel] = useState(given ?? lastModel);
  const [problem, setProblem] = useState(pluginProblem);
  useLayoutEffect(() => addEventListener('hashchange', () => setScreen(location.hash)), []);

  function show(next: string) {
    location.hash = next;
    setScreen(next);
    scrollTo(0, 0);
  }
  function giveUp(message: string) {
    setProblem(message);
    show('#start');
  }
  // Such as a stored game that a later version wrote.
  useErrorBoundary((error) => giveUp(`That could not be shown. ${messageOf(error)}`));

  async function begin(saved: SavedGame) {
    const { id, isStored } = await addGame(saved, typeof saved.opponent === 'string' ? model : undefined);
    if (!isStored) setProblem(NO_STORAGE);
    show(gameAddress(id));
  }
  function replayAt(address: string, record: GameRecord) {
    const next = { record, side: humanSideOf(record) };
    setReplayed(next);
    keepReplay(next);
    show(address);
  }
  const review = (record: GameRecord) => replayAt('#review', record);

  const id = gameIdIn(screen);
  const launched = launch.record && { record: launch.record, side: humanSideOf(launch.record) };
  const shown = screen === '#replay' || screen === '#review' ? replayed : screen === '' ? launched : undefined;
  return (
    <>
      {id !== undefined ? (
        <StoredGame key={id} id={id} onReview={review} onProblem={setProblem} onLost={giveUp} />
      ) : shown ? (
        <Replay key={screen} {...shown} isReviewed={screen === '#review'} model={given?.bytes} />
      ) : (
        <Start
          model={model}
          onModel={setModel}
          onBegin={begin}
          onReplay={(record) => replayAt('#replay', record)}
          onReview={review}
          onProblem={setProblem}
        />
      )}
      {problem && (
        <div class="problem" role="alert">
          <p>{problem}</p>
          <button type="button" onClick={() => setProblem(undefined)}>
            Close
          </button>
        </div>
      )}
    </>
  );
}

async function open() {
  if (launch.plugins) document.head.append(Object.assign(document.createElement('script'), { text: launch.plugins }));
  await addPlugins().catch((error) => {
    pluginProblem = `A plug-in does not run in this browser. ${messageOf(error)}`;
  });
  const last = storedGames().find(({ opponent }) => typeof opponent === 'string');
  render(<App lastModel={last && (await recallModel(last.id))} />, document.getElementById('app') as HTMLElement);
}
open();
