// The rules of play for a newcomer. They hold for every battle, unless a card or a special rule says otherwise.
import type { FaceName } from '../../env/index.ts';
import { Dialog } from './dialog.tsx';
import { Dice } from './dice.tsx';

const FACES: [faces: FaceName[], meaning: string][] = [
  [['green', 'blue', 'red'], 'Hits a unit that bears that sign: light, medium or heavy.'],
  [
    ['sword'],
    'Hits in close combat, unless light infantry, archers, slingers, light cavalry or a war machine rolled it.',
  ],
  [['helmet'], 'Hits in close combat if a friendly leader is with the unit that rolls, or beside it.'],
  [['flag'], 'Takes no block, but drives the target back.'],
];

export function Primer() {
  return (
    <Dialog name="How to play">
      <div class="primer">
        <section>
          <h3>Winning</h3>
          <p>
            A unit is a few blocks, and each hit takes one. When its last block goes, the other side wins a{' '}
            <b>banner</b>. A fallen leader gives one too, and so do some battles’ objectives. The first side to fill its
            row of banners wins.
          </p>
        </section>
        <section>
          <h3>A turn</h3>
          <ol>
            <li>
              <b>Play a card.</b> It names a part of the field, or a kind of troops.
            </li>
            <li>
              <b>Give orders</b> to as many of those pieces as it allows. No others act.
            </li>
            <li>
              <b>Move</b> them, one at a time. Heavy foot goes 1 hex, and light cavalry 4.
            </li>
            <li>
              <b>Attack</b> once with each, in any order.
            </li>
            <li>
              <b>End the turn,</b> and draw a new card.
            </li>
          </ol>
        </section>
        <section>
          <h3>The dice</h3>
          {FACES.map(([faces, meaning]) => (
            <p key={meaning} class="face">
              <Dice faces={faces} />
              <span>{meaning}</span>
            </p>
          ))}
        </section>
        <section>
          <h3>Shooting</h3>
          <p>
            A missile unit that touches no enemy unit may shoot at one in range and in sight: 2 dice, or 1 if it has
            moved. Only the target’s colour hits, flags count, and there is no reply.
          </p>
        </section>
        <section>
          <h3>Close combat</h3>
          <p>
            A unit attacks an enemy beside it with 2 to 5 dice, by its kind and however few blocks it has left. A
            defender that is still in its hex afterwards may <b>battle back</b> with its own dice. If it has gone, the
            attacker may <b>advance</b> into the hex. Mounted units, warriors and foot with a leader may then attack
            once more.
          </p>
        </section>
        <section>
          <h3>Evading</h3>
          <p>
            Light troops other than auxilia can evade any attacker, and most other mounted units a slower one, if there
            is room behind. The attacker still rolls, but only the evader’s colour hits. The price is the ground and the
            reply: the evader falls back 2 hexes, and does not battle back.
          </p>
        </section>
        <section>
          <h3>Flags</h3>
          <p>
            Each flag sends a unit toward its own edge: 1 hex for slow foot, and up to 4 for light cavalry.{' '}
            <b>Each hex that it has no room for costs a block.</b> It may ignore one flag if it has a leader, and one if
            two friends stand beside it, so keep your line together and leave room behind it.
          </p>
        </section>
        <section>
          <h3>Leaders</h3>
          <p>
            A leader, shown as a star, rides with the unit in his hex. When it loses blocks, 2 dice are rolled, and two
            helmets kill him. If it is wiped out, or he is attacked alone, one helmet is enough; if he lives, he flees
            to the rear.
          </p>
        </section>
        <section>
          <h3>Elephants</h3>
          <p>
            An elephant ignores swords, rolls about as many dice as its target would, and rolls its own swords again.
            Before it retreats, it tramples everyone around it.
          </p>
        </section>
      </div>
      <p class="quiet">
        Cards and special rules come before all of this. In a battle, <b>Rules</b> gives its terrain and special rules,
        and pointing at a piece or tapping it gives its own figures.
      </p>
    </Dialog>
  );
}
