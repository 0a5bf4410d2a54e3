"""`--encoding`: input files are decoded strictly, by their BOM, else by it, else as UTF-8."""

import codecs
import re
from pathlib import Path

import pytest

import main
from helpers.datasets import (
    CORPUS_TEXT,
    COURSE_DIRECTORY,
    LABELS,
    LABELS_TEXT,
    ROWS,
    get_input_paths,
    needs_shared,
    write_inputs,
)
from helpers.messages_files import write_messages

LEGACY_CORPORA = [
    *((f"{CORPUS_TEXT}a,{word}\nb\n", "cp1252", 1) for word in ("CAFÉ", "ÉCOLE", "Über")),
    ("a,b\nア,ヂ\nヂ\n" * 4, "shift_jis", 2),
    ("Да,нет\nда,ok\n" * 6, "cp1251", 1),
    ("免费,领取\n哈ok\n" * 6, "gbk", 1),
    ("a\nb\nCafé,2×A,ÿ\n" * 4, "cp1252", 3),
    ("a\rb\rÉté,señor,\x81x\r" * 4, "latin-1", 3),
    ("a\r\ndon’t,a,b\r\n" * 6, "mac-roman", 2),
]


@pytest.mark.parametrize(("text", "encoding", "line_number"), LEGACY_CORPORA, ids=ascii)
def test_legacy_corpus_needs_encoding(text, encoding, line_number, tmp_path):
    paths = write_inputs(tmp_path, text.encode(encoding), "0\n1\n" * 6)
    for as_is in False, True:
        with pytest.raises(ValueError, match=f"line {line_number}: byte 0x.*--encoding.*cp1252"):
            main.read_inputs(*paths, as_is)
    expected = [line.split(",") if line else [] for line in text.lower().splitlines()]
    assert main.read_inputs(*paths, encoding=encoding)[0] == expected


@pytest.mark.parametrize(
    "labels",
    [
        f"CATÉGORIE\n{LABELS_TEXT}".encode("cp1252"),
        f"ÉTAT\n{LABELS_TEXT}".encode("cp1252"),
        LABELS_TEXT.encode("utf-8-sig"),
        LABELS_TEXT.encode("utf-16"),
    ],
    ids=["header", "accented first letter", "UTF-8 BOM", "UTF-16 BOM"],
)
def test_encoding_applies_to_both_files_and_allows_bom(labels, tmp_path):
    paths = write_inputs(tmp_path, CORPUS_TEXT.encode("cp1252"), labels)
    messages, y = main.read_inputs(*paths, encoding="cp1252")
    assert (messages, y.tolist()) == (ROWS, LABELS)


@pytest.mark.parametrize("option", [None, "cp1252", "utf-16", "utf-32"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_bom_overrides_encoding(encoding, option, working_directory):
    contents = (f"\ufeff{text}".encode(encoding) for text in (CORPUS_TEXT, LABELS_TEXT))
    assert main.read_inputs(*write_inputs(working_directory, *contents), encoding=option)[0] == ROWS
    path = write_messages(["\ufeffham,café", "spam,£5"], encoding)
    assert main.read_messages(path, encoding=option)[0] == [["café"], ["5"]]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
def test_wide_encoding_without_bom_needs_encoding(encoding, working_directory):
    path = write_messages(["ham,hi", "spam,win"], encoding)
    with pytest.raises(ValueError, match="needs --encoding"):
        main.read_messages(path)
    assert main.read_messages(path, encoding=encoding)[0] == [["hi"], ["win"]]


@pytest.mark.parametrize(
    ("bom", "encoding", "expected"),
    [
        (b"", None, ["cp1252", "gb18030"]),
        (b"", "ascii", ["cp1252", "gb18030", "utf-8"]),
        (b"", "cp1252", ["gb18030", "utf-8"]),
        (b"", "Windows-1252", ["gb18030", "utf-8"]),
        (codecs.BOM_UTF8, "latin-1", []),
    ],
)
def test_decoding_error_recommends_only_other_encodings(bom, encoding, expected, tmp_path):
    paths = write_inputs(tmp_path, bom + b"hi\n\x81\n")
    with pytest.raises(ValueError, match="line 2: byte 0x81") as error:
        main.read_inputs(*paths, encoding=encoding)
    assert re.findall(r"(?:such as|or) (\S+)", str(error.value)) == expected
    assert ("BOM declares" in str(error.value)) == bool(bom)


def test_table_in_gb18030_is_read_as_advised(working_directory):
    path = write_messages(["ham,我到家", "spam,免费"], "gb18030")
    with pytest.raises(ValueError, match=r"set encoding \(--encoding\) to the file's own.*gb18030"):
        main.read_messages(path)
    assert main.read_messages(path, encoding="gb18030")[0] == [[*"我到家"], [*"免费"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_nul_is_reported_with_its_line(encoding, working_directory):
    path = write_messages(["label,text", "ham,café", "spam,win\0", "ham,hi"], encoding)
    with pytest.raises(ValueError, match="^messages.csv, line 3: a NUL byte"):
        main.read_messages(path)


@pytest.mark.parametrize("encoding", ["no-such-codec", "hex", "", "undefined"])
def test_unknown_encoding_is_rejected(encoding, working_directory, capture_cli_error):
    assert f"text encoding, such as cp1252; got {encoding!r}" in capture_cli_error(
        "--encoding", encoding
    )


def test_encoding_applies_to_tables_and_classify(working_directory, run_cli, capture_cli_error):
    run_cli("--analysis", "--out", "utf-8")
    expected = run_cli("--classify", "café")
    write_inputs(working_directory, CORPUS_TEXT.encode("cp1252"))
    assert "such as cp1252" in capture_cli_error("--classify", "café")
    assert run_cli("--encoding", "cp1252", "--classify", "café") == expected
    run_cli("--encoding", "cp1252", "--analysis", "--out", "cp1252")
    for name in "vocabulary.csv", "predictions.csv":
        assert Path("cp1252", name).read_bytes() == Path("utf-8", name).read_bytes()


def test_encoding_applies_to_messages(working_directory, run_cli, capture_cli_error):
    path = write_messages(["label,text", "spam,win", "ham,CAFÉ au lait"], "cp1252")
    options = "--messages", path, "--classify", "café"
    assert "line 3: byte 0xc9 is not valid utf-8" in capture_cli_error(*options)
    assert run_cli(*options, "--encoding", "cp1252").endswith("\tcafé\n")


@needs_shared
def test_course_corpus_in_cp1252_gives_same_results(working_directory, run_cli, capture_cli_error):
    corpus, labels = (path.read_text() for path in get_input_paths(COURSE_DIRECTORY))
    corpus = re.sub("^ü", "Ü", corpus, flags=re.MULTILINE)
    write_inputs(working_directory, corpus.encode("cp1252", "replace"), labels)
    assert "such as cp1252" in capture_cli_error()
    summary = run_cli("--encoding", "cp1252", "--no-feature-set")
    assert "9,259 words" in summary
    assert "k = 705" in summary
