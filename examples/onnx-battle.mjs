// A whole battle in which an ONNX file makes every decision of the bot, from the tensors that a manual guest gives.
// This program is the table: it deals, rolls, and plays the other side at random. It needs onnxruntime-web.
//   acies export general --format onnx && node examples/onnx-battle.mjs general.onnx
import { readFileSync } from 'node:fs';
import { createGuest } from 'acies/agents';
import { FACE_NAMES, Rng, STANDARD_DECK } from 'acies/env';
import { loadScenario } from 'acies/scenarios';
import { InferenceSession, Tensor } from 'onnxruntime-web';

const [file = 'general.onnx', seed = 1] = process.argv.slice(2);
const { encoding, environment, temperature } = JSON.parse(readFileSync(`${file}.json`, 'utf8')).acies;
const session = await InferenceSession.create(readFileSync(file));
const rng = new Rng(Number(seed));

async function decide({ legal, inputs: { context, rows, rowSize } }) {
  const { logits } = await session.run({
    context: new Tensor('float32', context, [1, context.length]),
    rows: new Tensor('float32', rows, [legal.length, rowSize]),
    owners: new Tensor('int32', new Int32Array(legal.length)),
  });
  // The largest after Gumbel noise is a sample of the softmax.
  const scores = [...logits.data].map((logit) => logit - temperature * Math.log(-Math.log(1 - rng.float())));
  return legal[scores.indexOf(Math.max(...scores))].action;
}

const scenario = await loadScenario('akragas');
const pile = Object.entries(STANDARD_DECK).flatMap(([card, copies]) => Array(copies).fill(card));
const discards = [];
const draw = () => pile.splice(rng.below(pile.length), 1)[0];
const playerHand = Array.from({ length: scenario.south.hand }, draw);

function follow({ type, side, card, response }) {
  if (response === 'first-strike') follow({ type: 'card', side, card: response });
  if (type === 'shuffle') pile.push(...discards.splice(0));
  if (type === 'card') discards.push(card);
  if (type === 'card' && side === 'south') playerHand.splice(playerHand.indexOf(card), 1);
  if (type === 'draw' && side === 'south') playerHand.push(draw());
}

// `acies serve` takes the same messages from a program in any language.
const guest = createGuest();
async function send(message) {
  const reply = await guest.send(message);
  if (!reply.ok) throw new Error(reply.reason);
  reply.events.forEach(follow);
  return reply;
}

async function nextMessage(waiting) {
  if (waiting.for === 'action') return { type: 'act', action: await decide(waiting) };
  if (waiting.for === 'draw') return { type: 'draw', card: draw() };
  if (waiting.for === 'dice')
    return { type: 'dice', faces: Array.from({ length: waiting.count }, () => rng.pick(FACE_NAMES)) };
  const { options } = await send({ type: 'options' });
  return rng.pick(options.filter(({ card }) => card === undefined || playerHand.includes(card)));
}

const position = { hand: Array.from({ length: scenario.north.hand }, draw) };
let reply = await send({ type: 'open', scenario: 'akragas', bot: 'north', position, manual: true, encoding });
if (reply.environment < environment) throw new Error(`${file} was trained in a later version of the environment.`);
while (reply.waiting) reply = await send(await nextMessage(reply.waiting));
const { result, turn, banners } = reply;
console.log(
  `The bot ${result === 'north' ? 'won' : 'lost'} by ${banners.north} banners to ${banners.south}, in turn ${turn}.`,
);
