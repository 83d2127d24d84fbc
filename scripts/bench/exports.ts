import { exportJs } from '../../agents/export/js.node.ts';
import { loadGeneral } from '../../models/load.node.ts';
import { type Benchmark, type Figure, perSecond } from './benchmark.ts';
import { benchPositions, quickModel } from './players.ts';

/** The whole of a decision by a `js` export, from the JSON of a view. */
export const exported: Benchmark = async ({ scenarios, seconds }) => {
  const views = benchPositions(scenarios).map((view) => view.toJSON());
  const figures: Figure[] = [];
  for (const [name, model] of Object.entries({ 'a quick network': quickModel(), general: await loadGeneral() })) {
    const source = Buffer.from(await exportJs(model));
    const { default: opponent } = await import(`data:text/javascript;base64,${source.toString('base64')}`);
    const rate = perSecond(seconds, () => {
      for (const view of views) opponent.act(view);
      return views.length;
    });
    figures.push({ name: `js export of ${name}, one decision`, value: 1000 / rate, unit: 'ms' });
    figures.push({ name: `js export of ${name}, size`, value: source.length / 1000, unit: 'kB' });
  }
  return figures;
};
