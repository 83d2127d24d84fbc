import os
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from numpy.testing import assert_equal

from acies import EngineError, Games, InputError

HANGS = "export default { name: 'stuck', act() { console.log('thinking'); for (;;); } };"


class Lifetime(unittest.TestCase):
    def opponent(self, code):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        file = Path(folder.name, "bot.mjs")
        file.write_text(code)
        return file

    def play_until_it_fails(self, games):
        step = games.reset(1)
        for _ in range(100):
            step = games.step(step.mask.argmax(1))

    def test_closing_or_dropping_the_games_ends_the_child(self):
        closed, dropped = Games(), Games()
        pids = closed.pid, dropped.pid
        closed.close(), closed.close()
        del dropped
        for pid in pids:
            self.assertRaises(ProcessLookupError, os.kill, pid, 0)
        self.assertRaisesRegex(EngineError, "is closed", closed.reset)

    def test_the_death_of_the_child_is_reported_at_every_call(self):
        with Games() as games:
            os.kill(games.pid, signal.SIGKILL)
            for _ in range(2):
                self.assertRaisesRegex(EngineError, f"process {games.pid}. was ended by SIGKILL", games.reset)

    def test_a_death_in_mid_step_is_reported(self):
        with Games(opponent=self.opponent("export default { name: 'x', act: () => process.exit(3) };")) as games:
            self.assertRaisesRegex(EngineError, "exit code 3", self.play_until_it_fails, games)

    def test_an_opponent_that_throws_is_named_and_what_it_prints_does_no_harm(self):
        code = "export default { name: 'rash', act() { process.stdout.write('.'); throw new Error('Oops.'); } };"
        with Games(opponent=self.opponent(code)) as games:
            self.assertRaisesRegex(InputError, '"rash" failed. Oops', self.play_until_it_fails, games)

    def test_a_busy_child_ends_when_its_parent_is_killed(self):
        code = "import acies, sys; acies.Games('akragas', 2, opponent=sys.argv[1]).reset()"
        with subprocess.Popen([sys.executable, "-c", code, self.opponent(HANGS)], stderr=subprocess.PIPE) as parent:
            self.assertEqual(parent.stderr.readline(), b"thinking\n")
            parent.kill()
            # The child shares that pipe, so this returns only once the child has ended.
            self.assertEqual(parent.communicate(timeout=20), (None, b""))

    def test_an_interrupted_call_cannot_spoil_the_next(self):
        with Games("akragas", 2, opponent=self.opponent(HANGS)) as games:
            signal.signal(signal.SIGALRM, signal.default_int_handler)
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            self.assertRaises(KeyboardInterrupt, games.reset)
            self.assertRaisesRegex(EngineError, "interrupted", games.reset)

    def test_a_fork_can_neither_use_nor_end_the_games(self):
        with Games() as games:
            fork = os.fork()
            if fork == 0:
                try:
                    self.assertRaisesRegex(EngineError, "before a fork", games.reset)
                    games.close()
                    os._exit(0)
                finally:
                    os._exit(1)
            self.assertEqual(os.waitpid(fork, 0)[1], 0)
            self.assertTrue(games.reset().mask.any())

    def test_replies_can_cross_the_pipe_where_there_are_no_files_in_memory(self):
        with Games("akragas", 64) as shared, mock.patch.dict(vars(os)):
            vars(os).pop("memfd_create", None)
            with Games("akragas", 64) as piped:
                assert_equal(vars(piped.reset(1)), vars(shared.reset(1)))

    def test_a_missing_or_mismatched_engine_is_named(self):
        with mock.patch.dict(os.environ, ACIES_BIN="nowhere.js"):
            self.assertRaisesRegex(EngineError, "ACIES_BIN is nowhere.js", Games)
        with mock.patch.dict(os.environ, PATH=""):
            self.assertRaisesRegex(EngineError, "no `node` on the PATH", Games)
        with mock.patch("acies._child.PROTOCOL", 0):
            self.assertRaisesRegex(InputError, "same release", Games)
