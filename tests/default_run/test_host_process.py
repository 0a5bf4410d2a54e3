"""`main([...])` runs inside another program, such as a notebook, and restores its state."""

import importlib.util
import logging
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import matplotlib
import pytest

import main
from helpers.datasets import LABELS, PROJECT_DIRECTORY, ROWS
from helpers.processes import run_code, snapshot_directory


def test_main_runs_in_thread(working_directory, run_cli):
    with ThreadPoolExecutor() as pool:
        assert "Wrote" in pool.submit(run_cli).result()


@pytest.mark.parametrize("handler", [signal.SIG_DFL, signal.SIG_IGN, print])
def test_main_restores_signal_handler(handler, working_directory, run_cli, monkeypatch):
    active_handlers = []
    monkeypatch.setattr(main, "draw_deuce", lambda _: active_handlers.append(signal.getsignal(15)))
    before = signal.signal(signal.SIGTERM, handler)
    run_cli()
    assert signal.signal(signal.SIGTERM, before) == handler
    assert (active_handlers == [handler]) == (handler != signal.SIG_DFL)


def test_main_restores_matplotlib_and_logging_settings(working_directory, run_cli):
    handlers = [*logging.root.handlers]
    with matplotlib.rc_context({"savefig.dpi": 300, "font.size": 30}):
        run_cli()
        assert (matplotlib.rcParams["savefig.dpi"], matplotlib.rcParams["font.size"]) == (300, 30)
    assert logging.root.handlers == handlers


def test_script_restores_logger_level(working_directory):
    """IPython's %run runs the script in the same way."""
    code = f"""
import contextlib, logging, runpy
with contextlib.suppress(SystemExit):
    runpy.run_path({str(PROJECT_DIRECTORY / "main.py")!r}, run_name="__main__")
print(logging.getLogger("__main__").level == logging.NOTSET)
"""
    assert run_code(working_directory, code).endswith("True\n")


def test_script_leaves_caller_objects_collectable(working_directory):
    code = f"""
import contextlib, gc, runpy, weakref
class Cycle: pass
cycle = Cycle()
cycle.itself, weak_reference = cycle, weakref.ref(cycle)
with contextlib.suppress(SystemExit):
    runpy.run_path({str(PROJECT_DIRECTORY / "main.py")!r}, run_name="__main__")
del cycle
gc.collect()
print(weak_reference())
"""
    assert run_code(working_directory, code).endswith("None\n")


def test_interrupt_propagates_and_leaves_no_files(working_directory, monkeypatch):
    before, hook = snapshot_directory(working_directory), sys.excepthook
    monkeypatch.setattr(main, "draw_selections", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        main.main([])
    assert snapshot_directory(working_directory) == before
    assert sys.excepthook is hook


def test_load_matplotlib_preserves_backend(working_directory):
    code = """
import os, main
main.main([])
import matplotlib
print(matplotlib.get_backend(), os.environ["MPLBACKEND"])
"""
    assert run_code(working_directory, code, MPLBACKEND="svg").endswith("svg svg\n")


def test_load_matplotlib_preserves_backend_after_interrupt(working_directory):
    code = """
import os, sys, main
class Interrupt:
    def find_spec(name, *_):
        if name == "matplotlib":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupt)
try:
    main.main([])
except KeyboardInterrupt:
    sys.meta_path.remove(Interrupt)
    import matplotlib
    print(matplotlib.get_backend(), os.environ["MPLBACKEND"])
"""
    assert run_code(working_directory, code, MPLBACKEND="svg") == "svg svg\n"


def test_script_loads_by_path():
    spec = importlib.util.spec_from_file_location("homework", PROJECT_DIRECTORY / "main.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    assert module.solve(ROWS, LABELS).accuracy == {"mle": 1, "laplace": 1}


def test_star_import_gives_documented_names_and_loads_no_library(tmp_path):
    code = """
import sys
from main import *
print(solve.__name__, read_messages.__name__, {"matplotlib", "pandas"} & set(sys.modules))
"""
    assert run_code(tmp_path, code, MPLBACKEND="missing") == "solve read_messages set()\n"
