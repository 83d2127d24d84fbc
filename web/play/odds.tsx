import type { Chances, Forecast } from '../../env/index.ts';
import { Dice } from '../table/dice.tsx';
import { percent } from '../words/names.ts';

export function Odds({
  forecast: { kind, roll, evaded, reply },
  isDefending = false,
}: {
  forecast: Forecast;
  isDefending?: boolean;
}) {
  const rows: [string, Chances | undefined][] = [
    [kind === 'fire' || kind === 'throw' ? 'Your shot' : isDefending ? 'If you stand' : 'Your attack', roll],
    [isDefending ? 'If you evade' : 'If it evades', evaded],
    [isDefending ? 'Your reply' : 'Its reply', reply],
  ];
  return (
    <table class="odds">
      <thead>
        <tr>
          <td />
          <th title="Dice rolled">Dice</th>
          <th title="The faces that hit">On</th>
          <th title="The chance of at least one hit">Hit</th>
          <th title="The chance of hits enough to eliminate">Kill</th>
          <th title="The chance of at least one flag">Flag</th>
          <th title="The blocks lost, on average">Loss</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(
          ([name, chances]) =>
            chances && (
              <tr key={name}>
                <th>{name}</th>
                <td>{chances.dice}</td>
                <td>
                  <Dice faces={chances.faces} />
                </td>
                <td>{percent(chances.hit)}</td>
                <td>{percent(chances.eliminate)}</td>
                <td>{percent(chances.flag)}</td>
                <td>{chances.blocks.toFixed(1)}</td>
              </tr>
            ),
        )}
      </tbody>
    </table>
  );
}
