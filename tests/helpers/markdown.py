"""Parsers for the manual's pages, tables and code blocks."""

import re

from helpers.datasets import PROJECT_DIRECTORY


def read_page(name):
    return (PROJECT_DIRECTORY / name).read_text()


def parse_tables(name):
    """Map each table's first heading to its rows, and each row's first cell to its other cells."""
    tables = {}
    for table in re.findall(r"(?:^\|.*\n)+", read_page(name).replace("**", ""), re.MULTILINE):
        rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]
        tables[rows[0][0]] = {first: cells for first, *cells in rows[2:]}
    return tables


def find_code_blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", read_page(name), re.DOTALL)
