"""The command line, from Python."""

import os
import subprocess
import sys

from ._child import EngineError, InputError, find_command

BAD_INPUT_CODE = 2


def run(*words: object) -> str:
    """Runs `acies WORDS` to its end, and gives what it printed: `run("eval", "general", "random", "--json")`."""
    ran = subprocess.run([*find_command(), *map(str, words)], capture_output=True, encoding="utf-8")
    if ran.returncode != 0:
        kind = InputError if ran.returncode == BAD_INPUT_CODE else EngineError
        raise kind(ran.stderr.strip().removeprefix("error: ") or f"acies ended with exit code {ran.returncode}.")
    sys.stderr.write(ran.stderr)
    return ran.stdout


def main() -> None:
    """The `acies` command of the wheel. The one on the PATH may be this very command, so it is not looked for."""
    try:
        command = [*find_command(on_path=False), *sys.argv[1:]]
    except EngineError as error:
        sys.exit(f"error: {error}")
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
