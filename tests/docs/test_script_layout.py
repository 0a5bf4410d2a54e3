"""The script's docstring tells a reader which parts a change can affect."""

import ast
import re
import symtable

import pytest

import main
from helpers.markdown import read_page
from helpers.processes import GRADED_FILES

PARTS = dict(enumerate(re.split(r"^# ==== Part .*", read_page("main.py"), flags=re.MULTILINE)))


def find_defined_names(part):
    symbols = symtable.symtable(PARTS[part], "main.py", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned()}


def find_used_names(part):
    return {node.id for node in ast.walk(ast.parse(PARTS[part])) if isinstance(node, ast.Name)}


@pytest.mark.parametrize("part", [4, 5, 6])
def test_docstring_lists_entry_points_of_extension(part):
    description = re.search(rf"^Part {part} .*(\n    .*)*", main.__doc__, re.MULTILINE)[0]
    used_names = {*find_used_names(other) for other in range(1, 7) if other != part}
    assert set(re.findall(r"`(\w+)`", description)) == used_names & find_defined_names(part)
    assert find_defined_names(part).isdisjoint(find_used_names(1) | find_used_names(2))


def test_part_1_names_graded_files():
    assert [name for name in [*GRADED_FILES, "deuce_probability.png"] if name not in PARTS[1]] == []
