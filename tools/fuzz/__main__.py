"""Runs one target under atheris for a bounded time, and prints each distinct finding with its input."""

import argparse
import importlib
import logging
import math
import os
import sys
import tempfile
from pathlib import Path

from gm_bot.problem import where_raised

_HANG_SECONDS = 20


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz")
    parser.add_argument("target", choices=["chat", "irc", "seat"])
    parser.add_argument("--seconds", type=int, default=180)
    arguments = parser.parse_args()
    try:
        import atheris
    except ImportError:
        sys.exit("Fuzzing needs atheris: pip install --editable '.[test,fuzz]'")
    from freezegun import freeze_time

    with atheris.instrument_imports(include=["gm_bot"]):
        module = importlib.import_module(f"tools.fuzz.{arguments.target}")
    logging.getLogger("gm_bot").addHandler(logging.NullHandler())
    folder = Path(tempfile.mkdtemp(prefix="gm-fuzz-"))
    target = module.Target(folder, freeze_time("2030-01-01", ignore=["atheris"]).start())
    (corpus := folder / "corpus").mkdir()
    for number, seed in enumerate(seeds := list(target.seeds())):
        (corpus / str(number)).write_bytes(seed)
    (dictionary := folder / "words").write_text("".join(_entry(word) for word in target.words() if word))
    findings, runs, until = set[str](), 0, math.inf

    def run(data: bytes) -> None:
        nonlocal runs, until
        runs += 1
        if runs == len(seeds):  # however slow the machine, each of them is run
            until = os.times().elapsed + arguments.seconds  # `time` is frozen
        try:
            target.run(data)
        except Exception as error:
            kind = str(error.args[0]) if isinstance(error, AssertionError) and error.args else where_raised(error)
            if kind not in findings:
                findings.add(kind)
                print(f"Finding: {kind}\n  input: {data!r}\n  last given to the bot: {target.latest!r}", flush=True)
        if os.times().elapsed > until:
            for each in sorted(target.unreached):
                findings.add(each)
                print(f"Finding: no input reached {each}, so it is broken or needs a seed.")
            print(f"{runs} inputs, {len(findings)} findings. The corpus is in {folder}.", flush=True)
            os._exit(bool(findings))  # atheris has no way to return

    flags = [f"-dict={dictionary}", f"-timeout={_HANG_SECONDS}", f"-artifact_prefix={folder}/", "-max_len=700"]
    atheris.Setup([sys.argv[0], *flags, "-len_control=0", "-verbosity=0", str(corpus)], run)
    atheris.Fuzz()


def _entry(word: str) -> str:
    return '"' + "".join(f"\\x{byte:02x}" for byte in word.encode()[:60]) + '"\n'


main()
