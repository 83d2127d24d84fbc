// Which screen is shown. The address says, so that a reload and the back button keep their meaning.
import './no-eval.ts';
import { render } from 'preact';
import { useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import * as z from 'zod';
import { messageOf } from '../env/index.ts';
import { launch } from './embedded.ts';
import { Play } from './play/play.tsx';
import { addPlugins } from './plugins.ts';
import { Replay } from './replay/replay.tsx';
import { Start } from './start/start.tsx';
import { keep, keepModel, type OwnModel, recall, recallModel, type SavedGame } from './storage.ts';

const NO_STORAGE = 'This browser would not store it, so the game will not survive a reload. “Save record” still works.';
const given = launch.model && { name: launch.model.name, bytes: z.util.base64ToUint8Array(launch.model.base64) };
let pluginProblem: string | undefined;

function App({ storedModel }: { storedModel?: OwnModel }) {
  const [screen, setScreen] = useState(location.hash);
  const [game, setGame] = useState(() => recall('game'));
  const [replayed, setReplayed] = useState(() => recall('replay'));
  const [model, setModel] = useState(given ?? storedModel);
  const [problem, setProblem] = useState(pluginProblem);
  useLayoutEffect(() => addEventListener('hashchange', () => setScreen(location.hash)), []);

  function show(next: string) {
    location.hash = next;
    setScreen(next);
  }
  // Such as a stored game that another version wrote.
  useErrorBoundary((error) => {
    setProblem(`That could not be shown. ${messageOf(error)}`);
    show('#start');
  });

  function save(saved: SavedGame) {
    setGame(saved);
    if (!keep('game', saved)) setProblem(NO_STORAGE);
  }
  function begin(saved: SavedGame) {
    save(saved);
    if (model && typeof saved.opponent === 'string') keepModel(model).catch(() => setProblem(NO_STORAGE));
    show('#game');
  }
  function review({ record, side }: Omit<SavedGame, 'opponent'>) {
    setReplayed({ record, side });
    keep('replay', { record, side });
    show('#replay');
  }

  const opponent = [model, storedModel].find((each) => each?.name === game?.opponent);
  const canResume = game?.record && (typeof game.opponent === 'number' || opponent !== undefined);
  const record = screen === '#replay' ? replayed?.record : screen === '' ? launch.record : undefined;
  return (
    <>
      {screen === '#game' && canResume ? (
        <Play saved={game} model={opponent?.bytes} onSave={save} onReview={review} />
      ) : record ? (
        <Replay key={screen} record={record} side={(screen && replayed?.side) || 'south'} model={given?.bytes} />
      ) : (
        <Start
          unfinished={canResume && !game.record.result ? game : undefined}
          model={model}
          onModel={setModel}
          onBegin={begin}
          onReplay={(read) => review({ record: read, side: 'south' })}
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

const open = (storedModel?: OwnModel) =>
  render(<App storedModel={storedModel} />, document.getElementById('app') as HTMLElement);
if (launch.plugins) document.head.append(Object.assign(document.createElement('script'), { text: launch.plugins }));
addPlugins()
  .catch((error) => {
    pluginProblem = `A plug-in does not run in this browser. ${messageOf(error)}`;
  })
  .then(recallModel)
  .then(open, () => open());
