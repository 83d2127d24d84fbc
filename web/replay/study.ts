// What the worker makes of a record: an opinion of each position at once, and the review when it is asked for.
import { proxy } from 'comlink';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Review } from '../../agents/index.ts';
import { type GameRecord, messageOf } from '../../env/index.ts';
import type { Opinion } from '../thinker/opinion.ts';
import { startThinker } from '../thinker/start.ts';

/** `model` is the user's own, which then gives the opinions. The review is always consul's. */
export function useStudy(record: GameRecord, isReviewed: boolean, model?: Uint8Array) {
  const { thinker, load, stop } = useMemo(() => startThinker(record.scenario, model), [record, model]);
  const [opinions, setOpinions] = useState<Opinion[]>([]);
  const [review, setReview] = useState<Review>();
  const [progress, setProgress] = useState(0);
  const [failure, setFailure] = useState<string>();
  const fail = (error: unknown) => setFailure(messageOf(error));

  useLayoutEffect(() => {
    const judge = model ? 'own' : 'consul';
    load(judge)
      .then(() => thinker.opinions(judge, record))
      .then(setOpinions, fail);
    return stop;
  }, [stop]);
  useEffect(() => {
    if (!isReviewed) return;
    const onProgress = proxy((share: number) => setProgress(share));
    load('consul')
      .then(() => thinker.review(record, onProgress))
      .then(setReview, fail);
  }, [stop, isReviewed]);
  return { opinions, review, progress, failure };
}
