// Opens a stored game with the model that it was begun against, and gives way when another tab plays it.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { GameRecord } from '../../env/index.ts';
import { GameSlot, type OwnModel, recallModel, type SavedGame, watchStorage } from '../storage.ts';
import { Elsewhere } from './elsewhere.tsx';
import { Play } from './play.tsx';

export const NO_STORAGE =
  'This browser would not store it, so the game will not survive a reload. “Save record” still works.';

export const gameAddress = (id: string) => (id ? `#game/${id}` : '#game');
export const gameIdIn = (address: string) => /^#game\/?(\w*)$/.exec(address)?.[1];

interface Props {
  id: string;
  onReview(record: GameRecord): void;
  onProblem(message: string): void;
  /** The game cannot be opened. */
  onLost(message: string): void;
}

export function StoredGame({ id, onReview, onProblem, onLost }: Props) {
  const [opened, setOpened] = useState<{ slot: GameSlot; saved: SavedGame; model?: OwnModel }>();
  const [newer, setNewer] = useState<SavedGame>();

  async function open() {
    const slot = new GameSlot(id);
    const saved = slot.read();
    if (!saved) return onLost('This browser no longer holds that game.');
    const model = typeof saved.opponent === 'string' ? (opened?.model ?? (await recallModel(id))) : undefined;
    if (typeof saved.opponent === 'string' && model?.name !== saved.opponent)
      return onLost(
        `This browser no longer holds ${saved.opponent}, that game’s opponent. You can still save its record.`,
      );
    setOpened({ slot, saved, model });
    setNewer(undefined);
  }
  function giveWay() {
    if (opened?.slot.isOutdated) setNewer(new GameSlot(id).read());
  }
  function save(saved: SavedGame) {
    const outcome = opened?.slot.write(saved);
    if (outcome === 'outdated') giveWay();
    if (outcome === 'refused') onProblem(NO_STORAGE);
  }
  useLayoutEffect(() => void open(), []);
  useLayoutEffect(() => watchStorage(giveWay), [opened]);

  if (newer) return <Elsewhere saved={newer} onPlay={open} />;
  return opened && <Play saved={opened.saved} model={opened.model?.bytes} onSave={save} onReview={onReview} />;
}
