"""`read_messages` rejects an invalid or ambiguous table with an error that names the cause."""

import re

import pytest

import main
from helpers.datasets import for_each_dataset
from helpers.messages_files import ORDINARY_RECORDS, add_ordinary_rows, read_records, write_messages

pytestmark = pytest.mark.usefixtures("working_directory")

INVALID_RECORDS = {
    "typo": ("label,text", "hma,hello", "got 'hma'"),
    "other number": ("label,text", "2,hello", "got '2'"),
    "underscore": ("label,text", "0_1,hello", "got '0_1'"),
    "third class": ("label,text", "smishing,hello", "got 'smishing'"),
    "empty label": ("label,text", ",hello", "got ''"),
    "repeated header": ("label,text", "label,text", "got 'label'"),
    "no label": ("text,label", "hello", "expected 2 fields, got 1"),
    "no text": ("label,id,text", "ham,7", "expected 3 fields, got 2"),
    "no index": (",text,label", "hello,ham", "expected 3 fields, got 2"),
    "no last column": ("label,text,note", "ham,hello", "expected 3 fields, got 2"),
    "unclosed quote": ("label,text", 'ham,"wait for me', "malformed quoting"),
    "text after a quote": ("label,text", 'ham,"wait" for me', "malformed quoting"),
}


@pytest.mark.parametrize("name", INVALID_RECORDS)
def test_read_messages_reports_line_and_content_of_invalid_record(name):
    header, line, cause = INVALID_RECORDS[name]
    path = write_messages(add_ordinary_rows(header, line))
    expected_message = f"^messages.csv: line 6, {re.escape(repr(line))}: .*{cause}"
    for as_is in False, True:
        with pytest.raises(ValueError, match=expected_message):
            main.read_messages(path, as_is=as_is)


# Each case has the rows of a file, with / between them.
INVALID_FILES = [
    ("label,text/hma,hello/ham,hi/spam,win", "line 2, 'hma,hello'"),
    ("2,hello/0,hi/1,win", "line 1, '2,hello'"),
    ("NA,hello/ham,hi/spam,win", "line 1, 'NA,hello'"),
    (",hello/ham,hi/spam,win", "line 1, ',hello'.*got ''$"),  # No option makes it a header.
    ("hello/hi,ham/win,spam", "line 1, 'hello'"),
    ("text,spam/hi,0/see you,/win,1", "line 3, 'see you,'"),
    ("text,spam/hi,0/text,spam/win,1/a,0/b,0/c,1", "line 3, 'text,spam'"),
    ("Normal,a/Normal,b/Spam,c/Nromal,d/Normal,e", "line 4, 'Nromal,d'"),
    ('label,text/ham,"a/b"//hma,c/spam,d', "line 5, 'hma,c'"),
    ('label,text/ham,"wait/spam,a 50" tv/ham,hi', "line 2, .*malformed quoting"),
    ("label,text/ham,hi/ham,ok", "both classes, got no spam"),
    ("label,text/spam,win/spam,cash", "both classes, got no ham"),
    ("label,text/spam,win/NA,cash/spam,now", "line 3, 'NA,cash'"),
    ("id,label/7,ham/8,spam", "no text column"),
    ("label,text/good,hi/bad,win", "line 2, .*got 'good'.*--spam-label"),
    ("class,text/good,hi/bad,win", "line 2, .*got 'good'.*--spam-label"),
    ("good,hi/bad,win/good,ok/bad,cash", "line 2, .*got 'bad'.*--spam-label"),
    ('text,label/"wait,ham/hi,spam', "line 2, .*malformed quoting"),
    ("label,text/ham,/spam,", "no text column"),
    ("label,text", "no records"),
    ("", "no records"),
]


@pytest.mark.parametrize(("rows", "expected_message"), INVALID_FILES)
def test_read_messages_rejects_invalid_file(rows, expected_message):
    with pytest.raises(ValueError, match=f"^messages.csv: .*{expected_message}"):
        main.read_messages(write_messages(rows.split("/")))


@pytest.mark.parametrize(
    "lines",
    [
        ["ham", "spam", "ham"],
        ["ham|ok, see you", "spam|win cash"],
        ["label|text", "ham|ok, see you", "spam|win cash", "ham|hi"],
        ['"ham" "see you"', '"spam" "win cash"'],
        ["version https://git-lfs.github.com/spec/v1", "oid sha256:4d7a21", "size 503663"],
        ["<!DOCTYPE html>", '<p>ham,"1" x'],
    ],
)
def test_unsupported_delimiter_is_named_with_first_line(lines):
    with pytest.raises(ValueError, match="no comma, semicolon or tab splits the rows") as error:
        main.read_messages(write_messages(["", *lines]))
    assert str(error.value).endswith(f"; the first is {lines[0]!r}")


@pytest.mark.parametrize(
    ("lines", "is_advised"),
    [
        (["ham,see you", "spam,win cash", ",call me"], False),
        (["ham,see you", "spam,win cash", "smishing,call me"], False),
        (["0,see you", "1,win cash", "Total,2 messages"], False),
        (["spam,win", "spam,cash", "NA,call me"], False),
        (["good,see you"], False),
        (["ham,see you", "junk,win cash"], True),
        (["none,see you", "junk,win cash"], True),
    ],
)
def test_spam_label_is_advised_only_for_two_labels(lines, is_advised):
    path = write_messages(["label,text", *lines])
    with pytest.raises(ValueError, match=r"line \d, .*expected a label .*, got '") as error:
        main.read_messages(path)
    assert ("--spam-label" in str(error.value)) == is_advised
    if is_advised:
        assert main.read_messages(path, spam_label="junk")[1].tolist() == [0, 1]


def test_backslash_before_quote_gets_remedy():
    path = write_messages(['"label","text"', '"ham","a 50\\" tv"', '"spam","win"'])
    with pytest.raises(ValueError, match="line 2, .*malformed quoting; .*doubled.*write.csv"):
        main.read_messages(path)


def test_table_may_have_more_titles_than_records():
    path = write_messages([*["A title"] * 5, "label,text", "ham,hi", "spam,win"])
    assert read_records(path) == ORDINARY_RECORDS


def test_read_messages_rejects_short_row_without_header():
    path = write_messages(add_ordinary_rows(None, "hello,ham", template="7,{text},{label}"))
    with pytest.raises(ValueError, match="line 5, 'hello,ham': expected 3 fields, got 2"):
        main.read_messages(path)


def test_read_messages_rejects_short_row_with_text_column():
    path = write_messages(["label,text,note", "ham,Ok, see you", "spam,win cash"])
    with pytest.raises(ValueError, match="line 3, 'spam,win cash': expected 3 fields, got 2"):
        main.read_messages(path, text_column="text")


@pytest.mark.parametrize(
    ("header", "lines", "merged_text"),
    [
        ("label,text", ['ham,"lunch', "spam,win", 'ham,the 12"'], "lunch spam win ham the 12"),
        ("text,label", ['"lunch,spam', 'the 12",ham'], "lunch spam the 12"),
        ("id,label,text", ['7,ham,"lunch', '8,spam,the 12"'], "lunch 8 spam the 12"),
        ("label,text,size", ['ham,"lunch,6', 'spam,the 12",7'], "lunch 6 spam the 12"),
    ],
)
def test_read_messages_rejects_merged_records_unless_as_is(header, lines, merged_text):
    path = write_messages(add_ordinary_rows(header, *lines))
    with pytest.raises(ValueError, match="line 6, .*contains a record.*--as-is"):
        main.read_messages(path)
    assert read_records(path, as_is=True)[4] == (0, merged_text.split())


@pytest.mark.parametrize("labels", [("0", "1"), ("ham", "spam")], ids=str)
@pytest.mark.parametrize("other_space", ["", " "], ids=repr)
@pytest.mark.parametrize("padding", [" {}", "{} ", " {} "], ids=repr)
def test_read_messages_rejects_merged_records_with_spaces(padding, other_space, labels):
    ham, spam = labels
    merged_lines = [f'"see you,{padding.format(ham)}', f'win a TV 42",{padding.format(spam)}']
    other_lines = [f"hi,{other_space}{ham}", f"win,{other_space}{spam}"]
    path = write_messages(["text,label", other_lines[0], *merged_lines, other_lines[1]])
    with pytest.raises(ValueError, match="line 3, .*contains a record"):
        main.read_messages(path)


def test_long_text_may_have_a_line_like_a_record():
    lines = ["label,text", '0,"Suspects:', "1,the cook", "", "2,the driver", "Who was it?"]
    with pytest.raises(ValueError, match="line 2, .*contains a record"):
        main.read_messages(write_messages([*lines[:-1], 'Who was it?"', "1,win"]))
    assert len(read_records(write_messages([*lines, 'Reply."', "1,win"]))) == 2


def test_empty_label_does_not_make_a_quoted_line_a_record():
    lines = ["text,label", "win cash,1", "see you,0", "no label yet,", '"Hi,', "see you,", 'bye",0']
    with pytest.raises(ValueError, match="line 4, 'no label yet,': .*got ''$"):
        main.read_messages(write_messages(lines))


def test_read_messages_treats_first_row_with_sentence_as_record_unless_as_is():
    path = write_messages(["hma,I will be there at five", "ham,hi", "spam,win"])
    with pytest.raises(ValueError, match="line 1, .*got 'hma'.*--as-is"):
        main.read_messages(path)
    assert read_records(path, as_is=True) == ORDINARY_RECORDS


@pytest.mark.parametrize(
    ("parameters", "expected_message"),
    [
        ({"text_column": "body"}, r"one of 1 \(label\), 2 \(text\), 3 \(text\); got 'body'"),
        ({"text_column": "text"}, r"any of the columns 2 \(text\), 3 \(text\)"),
        ({"label_column": 0}, "label_column .* got 0"),
        ({"label_column": 4}, "label_column .* got 4"),
        ({"text_column": 1}, "must differ; got 1 for both"),
        ({"label_column": 2, "text_column": 3}, "line 2, .*got 'hi'"),
    ],
)
def test_read_messages_rejects_invalid_column(parameters, expected_message):
    path = write_messages(["label,text,Text", "ham,hi,a", "spam,win,b"])
    with pytest.raises(ValueError, match=expected_message):
        main.read_messages(path, **parameters)


@for_each_dataset
def test_read_messages_rejects_tokenized_corpus(dataset):
    with pytest.raises(ValueError, match="no label column.*tokenized corpus with --corpus"):
        main.read_messages(dataset / "tokenized_corpus.csv")


def test_read_messages_rejects_file_over_size_limit():
    with open("large.csv", "wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(ValueError, match="100 MB"):
        main.read_messages("large.csv")
