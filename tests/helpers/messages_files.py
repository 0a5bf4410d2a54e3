"""Functions that write a messages file and read it back."""

from pathlib import Path

import main

ORDINARY_RECORDS = [(0, ["hi"]), (1, ["win"])]


def write_messages(lines, encoding="utf-8", line_ending="\r\n"):
    """Write lines to messages.csv in the working directory, and return its name."""
    Path("messages.csv").write_bytes(line_ending.join(lines).encode(encoding))
    return "messages.csv"


def read_records(path, **parameters):
    """Return the label and the tokens of each message that read_messages finds in path."""
    messages, labels = main.read_messages(path, **parameters)
    return list(zip(labels.tolist(), messages, strict=True))


def read_rows(rows, **parameters):
    """Write rows, which have / between them, and return the labels and tokens in the same form."""
    records = read_records(write_messages(rows.split("/")), **parameters)
    return "/".join(" ".join([str(label), *tokens]) for label, tokens in records)


def add_ordinary_rows(header, *lines, template=None):
    """Return header, 4 ordinary rows, lines and 6 more. template formats an ordinary row."""
    if template is None:
        names = header.lower().replace(" ", "").split(",")
        fields = {"label": "{label}", "text": "{text}", "": ""}
        template = ",".join(fields.get(name, "7") for name in names)
    rows = [template.format(label="ham", text="hi"), template.format(label="spam", text="win")] * 5
    return [*filter(None, [header]), *rows[:4], *lines, *rows[4:]]
