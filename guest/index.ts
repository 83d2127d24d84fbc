export { createGuest, type Guest, type GuestOptions } from './guest.ts';
export { type Advice, adviceSchema, type Option, type Question, questionSchema } from './protocol/advice.ts';
export {
  type Answer,
  answerSchema,
  type GuestEvent,
  PROTOCOL_VERSION,
  type Refusal,
  type Reply,
  refusalSchema,
  type Waiting,
} from './protocol/answers.ts';
export { type Message, messageSchema, type Open, type Report } from './protocol/messages.ts';
export type { Board, Position } from './protocol/position.ts';
