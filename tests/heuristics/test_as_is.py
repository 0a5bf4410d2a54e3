"""`--as-is` skips every heuristic check, so each file that a release read is still readable."""

import pytest

import main
from helpers.corpus_transforms import to_word_ids
from helpers.datasets import CORPUS_TEXT, LABELS, ROWS, format_lines, format_rows, write_inputs

# Corpora, with / between rows, by the last release that accepted them without --as-is.
CORPORA_BY_RELEASE = {
    "feb16f2": [
        "spam,win,cash/ham,see,you/ham,hi",
        "17,see,you/3,win,cash/8,hi",
        "see,you,NA,NA/win,free,cash,now/hi,NA,NA,NA",
        "2,0,1/0,3,0/1,0,0",
        "['win','free']/['hi']/['ok']",
    ],
    "f4aa0c3": [
        "0,0,7,8/5,6,7,8/9,8,7,6",
        "0,4,7/5,6,7/0,8,6",
        "sms0,win/sms1,see,you/sms2,hi",
        "@user123,call now/@user7,see,you/@user45,hi",
        "CAFÉ,win/café/hi",
    ],
    "08dc3fb": [
        "uk,spam,win/uk,ham,see,you/uk,ham,hi",
        "win,cash,0/see,you,soon,1/hi,2",
        "c('win','free')/c('hi')/c('see','you')",
        "hi,[PAD],[PAD]/win,free,cash/see,you,at,five",
        "Äà,íåò/äà/ok",
    ],
    "d5e9492": [
        "spam\twin,cash/ham\tsee,you,at,five/ham\thi,there",
        "token_0,token_1,token_2/see,you/hi",
    ],
}
# A line ending and a labels file in each release's format.
FORMATS = {
    "feb16f2": ("\n", "# none\nspam\n0.0\n0\n"),
    "f4aa0c3": ("\r\n", "label\nTrue\nFalse\nFalse\n"),
    "08dc3fb": ("\r\r\n", "1\r\r\n0\r\r\n0\r\r\n"),
    "d5e9492": ("\n", '1\n""\n0\n0\n'),
}
FILES = [
    (corpus, *FORMATS[release])
    for release in CORPORA_BY_RELEASE
    for corpus in CORPORA_BY_RELEASE[release]
]


def write_release_files(working_directory, corpus, line_end, labels):
    text = corpus.replace("/", line_end) + line_end
    return write_inputs(working_directory, text.encode("cp1252"), labels)


@pytest.mark.parametrize(("corpus", "line_end", "labels"), FILES, ids=ascii)
def test_as_is_reads_files_of_previous_releases(corpus, line_end, labels, tmp_path):
    paths = write_release_files(tmp_path, corpus, line_end, labels)
    encoding = None if corpus.isascii() else "cp1252"
    messages, y = main.read_inputs(*paths, as_is=True, encoding=encoding)
    assert messages == [row.split(",") for row in corpus.lower().split("/")]
    assert y.tolist() == [1, 0, 0]


VARIANTS = {
    "5-grams": lambda n, word: f"{word} a b c d",
    "tagged": lambda n, word: f"{word}|NN",
    "a handle first": lambda n, word: f"@{word}123" if n == 0 else word,
}


@pytest.mark.parametrize("name", VARIANTS)
def test_as_is_matches_results_of_word_ids(name, working_directory, run_cli, capture_cli_error):
    rows = [[VARIANTS[name](n, word) for n, word in enumerate(row)] for row in [["hi"], *ROWS]]
    labels = format_lines([0, *LABELS])
    write_inputs(working_directory, format_rows(rows), labels)
    assert "--as-is" in capture_cli_error()
    run_cli("--as-is", "--min-count", "1", "--out", "as-is")
    write_inputs(working_directory, format_rows(to_word_ids(rows, 1)), labels)
    run_cli("--min-count", "1", "--out", "word-ids")
    results = sorted(working_directory.glob("word-ids/*.csv"))
    assert len(results) == 6
    for path in results:
        assert (working_directory / "as-is" / path.name).read_bytes() == path.read_bytes()


def test_as_is_applies_to_classify(working_directory, run_cli, capture_cli_error):
    expected = run_cli("--classify", "free prize")
    write_inputs(working_directory, CORPUS_TEXT.replace("free,prize,win,", "free prize win "))
    assert "--as-is" in capture_cli_error("--classify", "free prize")
    assert run_cli("--as-is", "--classify", "free prize") == expected
