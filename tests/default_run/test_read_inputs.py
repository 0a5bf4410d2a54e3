"""Each way to save the two files gives the same data, or an error that names the cause."""

import random
import unicodedata

import pytest

import main
from helpers.datasets import (
    CORPUS_TEXT,
    LABELS,
    LABELS_TEXT,
    ROWS,
    format_lines,
    format_rows,
    get_input_paths,
    round_trip_corpus,
    write_inputs,
)

PADDED = [row + [""] * (6 - len(row)) for row in ROWS]
FILE_VARIANTS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "csv.writer on Windows": lambda text: text.replace("\n", "\r\r\n"),
    "CR, then a blank CRLF line": lambda text: text.replace("\n\n", "\r\r\n"),
    "mixed line ends": lambda text: text.replace("\n", "\r", 3).replace("\n", "\r\n", 3),
    "no last newline": lambda text: text[:-1],
    "trailing blank lines": lambda text: text + "\n \n\n",
    "trailing delimiters": lambda text: text + ",,,\n,,,\n",
    "spaces": lambda text: " " + text.replace(",", " , ").replace("\n", " \n "),
}
CORPORA = {
    "padded": format_rows(PADDED),
    "semicolons": format_rows(PADDED, ";") + ";;;;;\n",
    "tabs": format_rows(PADDED, "\t"),
    "quoted": format_rows([f'"{field}"' for field in row] for row in PADDED),
    "quoted and spaced": format_rows(([f'"{field}"' for field in row] for row in PADDED), " ; "),
    "TRUE": CORPUS_TEXT.replace("true", "TRUE").replace("free", "Free", 1),
    "decomposed accents": CORPUS_TEXT.replace("é", unicodedata.normalize("NFD", "é"), 1),
    "concatenated files": "\ufeff" + format_rows(ROWS[:5]) + "\ufeff" + format_rows(ROWS[5:]),
}
LABEL_FILES = {
    "floats": format_lines(map(float, LABELS)),
    "savetxt": "# label\n" + format_lines(f"{label:.18e}" for label in LABELS),
    "scientific": format_lines(f"{label:.2E}" for label in LABELS),
    "names": format_lines(("Ham", "SPAM")[label] for label in LABELS),
    "pandas booleans": format_lines(map(bool, LABELS)),
    "R booleans": '"x"\n' + format_lines(map(bool, LABELS)).upper(),
    "header": "label\n" + LABELS_TEXT,
    "a sentence as the header": "is this message spam or not\n" + LABELS_TEXT,
    "blank lines": "\n" + LABELS_TEXT.replace("\n", "\n\n"),
    "lines of spaces and delimiters": LABELS_TEXT.replace("\n", "\n \n,\n"),
    "a header after a blank line": "\nlabel\n" + LABELS_TEXT,
    "quoted and padded": format_lines(f'"{label}";;' for label in LABELS),
}


def read_as_indices(working_directory, *contents):
    """Return each token's feature index and the labels, which determine the graded files."""
    messages, labels = main.read_inputs(*write_inputs(working_directory, *contents))
    words = list(dict.fromkeys(word for message in messages for word in message))
    return [[words.index(word) for word in message] for message in messages], labels.tolist()


def test_read_inputs_accepts_paths_and_strings(working_directory):
    for names in get_input_paths(working_directory), ("tokenized_corpus.csv", "labels.csv"):
        messages, labels = main.read_inputs(*names)
        assert (messages, labels.tolist()) == (ROWS, LABELS)


@pytest.mark.parametrize("name", FILE_VARIANTS)
def test_read_inputs_accepts_encodings_and_line_endings(name, tmp_path):
    assert read_as_indices(
        tmp_path, *map(FILE_VARIANTS[name], (CORPUS_TEXT, LABELS_TEXT))
    ) == read_as_indices(tmp_path)


@pytest.mark.parametrize("name", CORPORA)
def test_read_inputs_accepts_corpus_formats(name, tmp_path):
    assert read_as_indices(tmp_path, CORPORA[name]) == read_as_indices(tmp_path)


@pytest.mark.parametrize("name", LABEL_FILES)
def test_read_inputs_accepts_label_formats(name, tmp_path):
    assert read_as_indices(tmp_path, CORPUS_TEXT, LABEL_FILES[name]) == read_as_indices(tmp_path)


def test_tokens_keep_quoted_and_other_delimiters(tmp_path):
    corpus, _ = main.read_inputs(*write_inputs(tmp_path, 'a,"1,50",;)\n"5""",b\n', "0\n1\n"))
    assert corpus == [["a", "1,50", ";)"], ['5"', "b"]]


def test_lowercasing_keeps_distinct_words_distinct(tmp_path):
    assert round_trip_corpus(tmp_path, [["Maße", "Masse"], *ROWS[1:]])[0] == ["maße", "masse"]


def test_read_inputs_limits_field_length(tmp_path):
    assert round_trip_corpus(tmp_path, [["x" * 131_072], *ROWS[1:]])[0] == ["x" * 131_072]
    with pytest.raises(ValueError, match="line 1"):
        round_trip_corpus(tmp_path, [["x" * 131_073], *ROWS[1:]])


def test_missing_file_raises_os_error(working_directory):
    with pytest.raises(FileNotFoundError):
        main.read_inputs("absent.csv", "labels.csv")


MALFORMED_CORPORA = {
    "title": ("My SMS corpus\n" + CORPUS_TEXT, "11 rows", "10 labels", "title"),
    "header": ("a,b,c\n" + CORPUS_TEXT, "11 rows", "10 labels", "header"),
    "extra blank row": (CORPUS_TEXT.replace("\n", "\n\n", 1), "11 rows", "10 labels", "blank"),
    "missing row": (format_rows(ROWS[1:]), "9 rows", "10 labels", "missing row"),
    "missing row and trailing blanks": (
        format_rows(ROWS[1:]) + "\n\n",
        "9 rows and then 2 blank",
        "trailing blank lines",
    ),
    "unclosed quote": (CORPUS_TEXT.replace("true", '"true'), "line 4", "unclosed quote"),
    "two unclosed quotes": (CORPUS_TEXT.replace("prize", '"prize'), "line 5", "unclosed quote"),
    "unclosed quote at the end": (CORPUS_TEXT[:-1] + ',"x', "line 10", "unclosed quote"),
    "unclosed quote in a long file": ('"' + CORPUS_TEXT * 1000, "line 1:", "unclosed quote"),
    "huge field": ("x" * 200_000, "line 1", "131,072"),
    "empty": ("", "empty"),
    "only blanks": ("\n,,\n", "empty"),
    "binary": (b"PK\x03\x04\x14\x00\x00\x00", "binary"),
    "truncated UTF-16": (CORPUS_TEXT.encode("utf-16")[:-1], "corrupt"),
}
MALFORMED_LABELS = {
    "nan first": ("nan\n" + LABELS_TEXT, "line 1", "got 'nan'"),
    "NA first": ("NA\n" + LABELS_TEXT, "line 1", "got 'na'"),
    "2 first": ("2\n" + LABELS_TEXT, "line 1", "got '2'"),
    "null first": ("NULL\n" + LABELS_TEXT[2:], "line 1", "got 'null'"),
    "None first": ("None\n" + LABELS_TEXT, "line 1", "got 'none'"),
    "N/A first": ("#N/A\n" + LABELS_TEXT, "line 1", "got '#n/a'"),
    "fraction": (LABELS_TEXT.replace("1", "0.5"), "line 2", "got '0.5'"),
    "underscore": (LABELS_TEXT.replace("1", "0_1"), "line 2", "got '0_1'"),
    "underscore first": ("0_0\n" + LABELS_TEXT[2:], "line 1", "got '0_0'"),
    "second header": ("label\n" + LABELS_TEXT + "label\n", "line 12", "expected a label"),
    "index column": (
        format_lines(f"{i},{y}" for i, y in enumerate(LABELS)),
        "line 1",
        "index column",
    ),
    "the header 0": ("0\n" + LABELS_TEXT, "11 labels", "the header 0"),
    "the header spam": ("spam\n" + LABELS_TEXT, "11 labels", "the header 0 or spam"),
    "two headers": ("sms\n\nlabel\n" + LABELS_TEXT, "line 3", "got 'label'"),
    "only a header": ("label\n", "0 labels"),
    "empty": ("", "empty"),
}


@pytest.mark.parametrize("name", MALFORMED_CORPORA)
def test_cli_rejects_malformed_corpus(name, working_directory, capture_cli_error):
    content, *expected_messages = MALFORMED_CORPORA[name]
    write_inputs(working_directory, content)
    message = capture_cli_error()
    assert "--as-is" not in message
    assert capture_cli_error("--as-is") == message
    assert [
        expected_message
        for expected_message in ("tokenized_corpus.csv", *expected_messages)
        if expected_message not in message
    ] == []


@pytest.mark.parametrize("name", MALFORMED_LABELS)
def test_cli_rejects_malformed_labels(name, working_directory, capture_cli_error):
    content, *expected_messages = MALFORMED_LABELS[name]
    write_inputs(working_directory, labels=content)
    message = capture_cli_error()
    assert [
        expected_message
        for expected_message in ("labels.csv", *expected_messages)
        if expected_message not in message
    ] == []


def test_cli_rejects_swapped_or_repeated_files(working_directory, capture_cli_error):
    assert "swapped" in capture_cli_error(
        "--corpus", "labels.csv", "--labels", "tokenized_corpus.csv"
    )
    assert "both" in capture_cli_error("--corpus", "labels.csv")


def test_cli_rejects_file_over_size_limit(working_directory, capture_cli_error):
    with get_input_paths(working_directory)[0].open("wb") as file:
        file.truncate(100_000_001)
    assert "100 MB" in capture_cli_error()


def mutate_bytes(data, rng):
    if rng.random() < 0.1:
        return rng.randbytes(rng.randrange(40))
    pieces = [*(bytes([byte]) for byte in b'\0\n\r",;\t 01a\x1b\x85\xff'), b"\xff\xfe", b"nan", b""]
    for _ in range(rng.randrange(4)):
        offset = rng.choice([0, rng.randrange(len(data) + 1)])
        data = data[:offset] + rng.choice(pieces) + data[offset + rng.randrange(3) :]
    return data


@pytest.mark.parametrize("file_index", [0, 1], ids=["corpus", "labels"])
def test_mutated_bytes_give_aligned_data_or_error(file_index, tmp_path):
    rng, errors = random.Random(file_index), []
    for _ in range(1000):
        contents = [
            text.encode(rng.choice(["utf-8", "utf-16"])) for text in (CORPUS_TEXT, LABELS_TEXT)
        ]
        contents[file_index] = mutate_bytes(contents[file_index], rng)
        try:
            corpus, labels = main.read_inputs(*write_inputs(tmp_path, *contents))
        except main.UserError as error:
            errors.append(str(error))
            continue
        assert len(corpus) == len(labels) == len(ROWS)
        assert set(labels) <= {0, 1}
        assert all(word and word == word.strip() for row in corpus for word in row)
    assert 100 < len(errors) < 900
    assert all(get_input_paths(tmp_path)[file_index].name in message for message in errors)
