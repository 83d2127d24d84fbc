"""Puts the engine in the wheel: the built package around this folder, and the npm packages that it runs on."""

import json
import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py
from setuptools.errors import SetupError

PACKAGE = Path(__file__).resolve().parents[1]
# It is native code, and the wheel is for every platform. Only an export with plug-ins needs it.
LEFT_OUT = {"rolldown"}
CODE = {".js", ".cjs", ".mjs", ".json", ".wasm"}
UNUSED_FOLDERS = {"node_modules", "test", "tests", "benchmark", "benchmarks", "example", "examples"}


def manifest_of(folder):
    return json.loads((folder / "package.json").read_text(encoding="utf-8"))


def installed(name, user):
    """Where Node finds a dependency from the folder of its user."""
    for folder in (user, *user.parents):
        if (folder / "node_modules" / name).is_dir():
            return (folder / "node_modules" / name).resolve()
    raise SetupError(f"The npm package {name} is not installed. Run `npm ci` in {PACKAGE}.")


def is_needed(name, file):
    if file.name.lower().startswith(("licen", "notice")):
        return True
    # TensorFlow.js holds itself many times over, for each kind of bundler.
    if name.startswith("@tensorflow/"):
        return file.name == "package.json" or file.name.endswith((".node.js", ".wasm", ".worker.js"))
    return file.suffix in CODE and not UNUSED_FOLDERS.intersection(file.parent.parts)


def copy_dependencies(package, target):
    """Breadth first, each as near to the top as another version of it allows, as npm lays them out."""
    sources, waiting = {}, [(package, [target])]
    for user, places in waiting:
        for name in sorted(manifest_of(user).get("dependencies", {}).keys() - LEFT_OUT):
            source = installed(name, user)
            seen = [sources[place, name] for place in places if (place, name) in sources]
            if seen[-1:] == [source]:
                continue
            above = places if seen else places[:1]
            sources[above[-1], name] = source
            folder = above[-1] / "node_modules" / name
            for file in (each.relative_to(source) for each in source.rglob("*") if each.is_file()):
                if "node_modules" not in file.parts and is_needed(name, file):
                    (folder / file).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(source / file, folder / file)
            waiting.append((source, [*above, folder]))


class BuildWithEngine(build_py):
    def run(self):
        if self.editable_mode:
            return super().run()
        if not (PACKAGE / "dist/acies.js").is_file():
            raise SetupError("The wheel holds the engine, so build it in place in a checkout, after `npm ci`.")
        # Whatever an earlier build left would go into the wheel too.
        shutil.rmtree(Path(self.build_lib, "acies"), ignore_errors=True)
        super().run()
        engine = Path(self.build_lib, "acies/_engine")
        shutil.copytree(PACKAGE / "dist", engine / "dist", ignore=shutil.ignore_patterns("types", "browser"))
        for name in ("package.json", "LICENSE"):
            shutil.copyfile(PACKAGE / name, engine / name)
        copy_dependencies(PACKAGE, engine)


setup(cmdclass={"build_py": BuildWithEngine})
