"""Compiles the core with mypyc. Each install does so, and `python hatch_build.py` does it again.

`sentiglot.compiled` says which modules those are, and how their machine code is found.
"""

import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

APP = Path(__file__).resolve().parent / "app"
# Run by its path, since importing the package would need the package's dependencies.
COMPILED = runpy.run_path(str(APP / "sentiglot" / "compiled.py"))
# Without the first, no function of the library is inlined into another. mypyc's code for errors
# makes even a function of one line look long, so the second raises the limit.
LINUX_OPTIONS = ["-fno-semantic-interposition", "--param=max-inline-insns-auto=120", "-fno-plt"]


class CompileCore(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if subprocess.run([sys.executable, __file__]).returncode:
            self.app.display_warning("The core was not compiled, so it will run as plain Python.")
        elif version != "editable":
            built = COMPILED["folder"]()
            build_data["force_include"][str(built)] = built.relative_to(APP).as_posix()
            build_data.update(pure_python=False, infer_tag=True)


def compile_core() -> None:
    from importlib.machinery import EXTENSION_SUFFIXES

    from mypyc.build import mypycify
    from setuptools import setup

    target = COMPILED["folder"]()
    if any(target.rglob(f"*{EXTENSION_SUFFIXES[0]}")):
        return
    with tempfile.TemporaryDirectory() as scratch:
        # Only the core is copied. To the compiler, all else that it imports is of any type.
        for source in COMPILED["sources"]():
            copy = Path(scratch, source.relative_to(APP))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, copy)
            for package in (copy.parent, copy.parent.parent):
                (package / "__init__.py").touch()
        os.chdir(scratch)
        options = ["--ignore-missing-imports", "--follow-imports=skip", "--config-file="]
        files = [str(path.relative_to(APP)) for path in COMPILED["sources"]()]
        modules = mypycify(
            [*options, *files], opt_level="3", debug_level="0", group_name=COMPILED["LIBRARY"]
        )
        if sys.platform == "linux":
            for module in modules:
                module.extra_compile_args = [*module.extra_compile_args, *LINUX_OPTIONS]
        setup(ext_modules=modules, packages=[], script_args=["-q", "build_ext", "-b", "built"])
        os.chdir(APP)
        for old in COMPILED["BUILDS"].glob("*"):
            if old != target:
                shutil.rmtree(old)
        shutil.copytree(Path(scratch, "built"), target, dirs_exist_ok=True)


if __name__ == "__main__":
    compile_core()
