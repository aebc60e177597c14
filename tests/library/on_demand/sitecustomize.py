"""With this folder on PYTHONPATH, a worker's reader does what the paper's first word says.

It stands in for the models, unless that word is `real`.
"""

import os
import re
import signal
import sys
import time
from pathlib import Path


def analyse(document, models):
    order, _, argument = document.sentences[0].text.partition(" ")
    if order == "real":
        return real(document, models)
    if order in ("wait", "spin"):
        gates = Path(os.environ["GATES"])
        (gates / f"{argument}.{os.getpid()}.{os.getppid()}").touch()
        if order == "spin":
            re.match("(a+)+$", "a" * 99 + "b")
        while not (gates / f"open-{argument}").exists():
            time.sleep(0.02)
    if order == "crash":
        os.kill(os.getpid(), signal.SIGSEGV)
    if order == "raise":
        raise ZeroDivisionError(argument)
    if order == "swell":
        held = b"x" * 400_000_000
        time.sleep(len(held))
    os.write(1, b"noise from a library\n")
    title = " ".join(models) or None
    return Analysis(
        source=document.source, title=title, language="en", warnings=(), document=document
    )


if "glossator.library.child" in sys.orig_argv:
    from glossator import Analysis, pipeline
    from glossator.readers import read_data

    read_data(b"Loaded before a time limit starts.", "warm.txt", {})
    real, pipeline.analyse = pipeline.analyse, analyse
