// Runs the tests that are written in Python.
import { beforeEach, test } from 'vitest';
import { HAS_REAL_LIBRARIES, needPython, PYTHON, runUnittest } from './support.ts';

beforeEach(needPython);

test('the core', () => runUnittest('test_games', 'test_game', 'test_copies', 'test_child'));

test(`the adapters keep their contracts, on ${HAS_REAL_LIBRARIES ? 'the real libraries' : 'stand-ins for their libraries'}`, () =>
  runUnittest('test_gym', 'test_aec'));

test("the adapters pass Gymnasium's and PettingZoo's own checks", ({ skip }) => {
  if (!HAS_REAL_LIBRARIES) console.warn(`${PYTHON} lacks Gymnasium or PettingZoo, so their own checks are not run.`);
  skip(!HAS_REAL_LIBRARIES, 'Gymnasium or PettingZoo is not installed');
  return runUnittest('test_checkers');
});
