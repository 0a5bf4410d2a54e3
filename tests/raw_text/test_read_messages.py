"""`read_messages` finds the delimiter, header, labels and text of a table, and loses no token."""

import csv
import random

import pandas as pd
import pytest

import main
from helpers.datasets import PUBLIC_DIRECTORY, RAW_COLLECTION, load_raw_collection, needs_shared
from helpers.messages_files import (
    ORDINARY_RECORDS,
    add_ordinary_rows,
    read_records,
    read_rows,
    write_messages,
)

pytestmark = pytest.mark.usefixtures("working_directory")

TEXTS = {
    '"See you, at the ""Café"""': (0, ["see", "you", "at", "the", "café"]),
    '"WIN £100,\r\nnow"': (1, ["win", "100", "now"]),
    "NA": (0, ["na"]),
    ":)": (0, []),
    "": (0, []),
    "0800": (1, ["0800"]),
}
OK_SEE_YOU = 0, ["ok", "see", "you"]

# Each case has the rows of a file, with / between them, and its labels and texts.
SMALL_FILES = [
    ("v1,v2,,,/spam,Hello,claim your prize,,/ham,hi,,,", "1 hello claim your prize/0 hi"),
    ("label,text,Unnamed: 2/ham,see you,at five/spam,win,", "0 see you at five/1 win"),
    ("label,text,,length/ham,see you,at five,15/spam,win,,3", "0 see you at five/1 win"),
    ("label,text,,length/ham,see you,7/spam,win,,3", "0 see you/1 win"),
    ("label,content,text/ham,see you,7/spam,win,3", "0 see you/1 win"),
    ("ok, see you,ham/win cash,spam", "0 ok see you/1 win cash"),
    ("text,spam/see you,0/win cash,1", "0 see you/1 win cash"),
    ("Nachricht,spam/see you,False/win cash,True", "0 see you/1 win cash"),
    ("spam,text/ham,see you/spam,win cash", "0 see you/1 win cash"),
    ("0,1/0,see you/1,win cash", "0 see you/1 win cash"),
    ("1,2/0,see you/1,win cash", "0 see you/1 win cash"),
    (",0,1/0,ham,a/1,spam,b/2,ham,c", "0 a/1 b/0 c"),
    ("Message;Group;GroupText/yes, soon;2;Normal/win cash;1;Spam", "0 yes soon/1 win cash"),
    ("Non-Spam,hi/Spam,win/non-spam,text", "0 hi/1 win/0 text"),
    ("Spam,win/Normal,hi/Normal,text", "1 win/0 hi/0 text"),
    ("spam,win/ham,hi", "1 win/0 hi"),
    ("label,text/ham,text/spam,win", "0 text/1 win"),
    ("text,kind,size,/hi,0,2,7/win,1,3,8/ok then,0,7,9", "0 hi/1 win/0 ok then"),
    ("v1,v2,,size/ham,see you,at five,15/spam,win,,3", "0 see you at five/1 win"),
    ("Spam,win/Normal,None/Normal,hi", "1 win/0 none/0 hi"),
    ("Spam,win/Normal,1/Normal,hi", "1 win/0 1/0 hi"),
    ("ham,text/spam,win", "0 text/1 win"),
    ("ham,/spam,win/ham,hi", "0/1 win/0 hi"),
    ("1.0,win/0,hi/1,cash/0,ok", "1 win/0 hi/1 cash/0 ok"),
    ('ham\t"lunch/spam\twin/ham\tthe 12"', "0 lunch/1 win/0 the 12"),
    ('"label"\t"text"/"ham"\t"a, b, c; d"/"spam"\t"win\tnow"', "0 a b c d/1 win now"),
    ("ham;a, b, c, d/spam;win, now", "0 a b c d/1 win now"),
    ("sep=;/ham;hi/spam;win", "0 hi/1 win"),
    ("sep=;/My messages;//Klasse;Nachricht/ham;hi/spam;win", "0 hi/1 win"),
    ("SMS export, March 2011//label,text/ham,hi/spam,win", "0 hi/1 win"),
    ("label,text,links/ham,a,0/spam,b,1/ham,c,0/spam,d,2/spam,e,3", "0 a/1 b/0 c/1 d/1 e"),
    ("label,text,score/ham,hi,1e-05/spam,win,NA", "0 hi/1 win"),
    ("text,label,length/a, b,ham,4/c, d,spam,4/e,ham,5", "0 a b/1 c d/0 e"),
    ("7,ham,hi/8,spam,win, now/9,ham,ok", "0 hi/1 win now/0 ok"),
    ('label,text/ham,"buy/1, milk"/spam,win', "0 buy 1 milk/1 win"),
    # The delimiter
    ("score;label;text/0,12;ham;see you/0,98;spam;win", "0 see you/1 win"),
    ("0,12;0;see you/0,98;1;win/0,5;0;ok", "0 see you/1 win/0 ok"),
    ("ham\ta; b, c/spam\td; e, f", "0 a b c/1 d e f"),
    ("ham,hi;;;/spam,win;;;", "0 hi/1 win"),
    ("sep=,/ham,a;b/spam,c;d", "0 a b/1 c d"),
    # Optional columns, and text that was split at its commas
    ("ham,see you,5550100/spam,win cash,/ham,ok,5550101", "0 see you/1 win cash/0 ok"),
    ("see you,ham,5550100/win cash,spam,/ok,ham,5550101", "0 see you/1 win cash/0 ok"),
    ("ham,ok, see you,5/spam,win cash,,/ham,ok,,", "0 ok see you 5/1 win cash/0 ok"),
    ("ham,call,5550100/spam,win cash/ham,ok", "0 call 5550100/1 win cash/0 ok"),
    ("text,class/ok, see you,ham/win, now,spam", "0 ok see you/1 win now"),
    # Row names, and surplus fields that resemble them
    ('"label"\t"text"\t"size"/"1"\t"ham"\t"see you"\t7/"2"\t"spam"\t"win"\t3', "0 see you/1 win"),
    ('"text","label"/"m7","ok, see you","ham"/"m3","win, now","spam"', "0 ok see you/1 win now"),
    ("text,label/0,see you,ham/1,win,spam", "0 see you/1 win"),
    ("id,text,label/1,ok, see you,ham/2,win, now,spam", "0 ok see you/1 win now"),
    ("id,label,text/1,ham,hi,/2,spam,win,", "0 hi/1 win"),
    ("label,text/0,a,b/1,c,d/0,e,f", "0 a b/1 c d/0 e f"),
    # Quoted line breaks, and unmatched quotes in a tab-delimited file
    ('ham\t"see/you"/spam\twin', "0 see you/1 win"),
    ('ham\t"lunch\t6/spam\tthe 12"\t7/ham\tok\t2', "0 lunch/1 the 12/0 ok"),
    ('ham\t"wait" for me/spam\twin', "0 wait for me/1 win"),
    (
        'text,label,topic/"it gives [0, 1, 1]/thanks",0,lists/buy now,1,lists',
        "0 it gives 0 1 1 thanks/1 buy now",
    ),
    ('label,text,size/ham,"a/spam,b/c",5/spam,win,3', "0 a spam b c/1 win"),
]


@pytest.mark.parametrize(("rows", "expected"), SMALL_FILES)
def test_read_messages_detects_layout(rows, expected):
    assert read_rows(rows) == expected


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("label,text", "ham,ok, see you"),
        ("label,text", "ham,ok,,see,you,"),
        ("text,label", "ok, see you,ham"),
        ("label,text,,,", "ham,Ok,see you,,"),
        ("text,label,,,", "ok, see you,ham,,"),
        ("text,label,,,", "ok see you,ham"),
        (",text,label", "7,ok, see you,ham"),
        ("label,text,size", "ham,ok, see you,9"),
        ("label,text,size,,", "ham,ok, see you,9,"),
        ("label,text,note", 'ham, ok see you, "a, note"'),
        ("Label,Text", "ham,ok see you"),
        ("label, text ", ' ham , "Ok, see you"'),
        ("label,text", '"ham" , "Ok, see you" '),
        ("text,id,label", '"Ok, see you",7, ham'),
    ],
)
def test_read_messages_assigns_surplus_fields_to_text(header, line):
    path = write_messages(add_ordinary_rows(header, line))
    expected = [*ORDINARY_RECORDS * 2, OK_SEE_YOU, *ORDINARY_RECORDS * 3]
    assert read_records(path, text_column="text") == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("names", ["ham spam", "0 1", "Ham SPAM", "False True", "0.00 1.0e+00"])
def test_read_messages_accepts_any_label_spelling(names, encoding):
    lines = [f"{text},7,{names.split()[label]}" for text, (label, _) in TEXTS.items()]
    path = write_messages(["text,id,label", *lines * 6], encoding)
    assert read_records(path) == [*TEXTS.values()] * 6


@pytest.mark.parametrize("line_ending", ["\n", "\r", "\r\r\n"])
def test_read_messages_accepts_any_line_ending(line_ending):
    path = write_messages(add_ordinary_rows("label,text"), line_ending=line_ending)
    assert read_records(path) == ORDINARY_RECORDS * 5


@pytest.mark.parametrize("empty", ["", " ", ",", ",,,", " , "])
def test_read_messages_skips_empty_rows(empty):
    path = write_messages([empty, *add_ordinary_rows("label,text", empty), empty, ""])
    assert read_records(path) == ORDINARY_RECORDS * 5


@pytest.mark.parametrize(
    "text", ["word " * 28_000, "x" * 140_000, "a\nb\n\nc"], ids=["words", "one word", "lines"]
)
def test_read_messages_keeps_long_text_as_one_message(text):
    limit = csv.field_size_limit()
    records = read_records(write_messages(add_ordinary_rows("label,text", f'ham,"{text}"')))
    assert (len(records), records[4]) == (11, (0, text.split()))
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize("header", ["Text;Class", ""])
def test_read_messages_finds_rare_spam_in_sorted_file(header):
    lines = [header, *["hi, there;Normal"] * 20_000, "win;Spam"]
    assert read_records(write_messages(lines)) == [(0, ["hi", "there"])] * 20_000 + [(1, ["win"])]


def test_read_messages_reads_kaggle_layout_before_and_after_pandas():
    lines = [f"{main.CLASS_NAMES[label]},{text},,," for text, (label, _) in TEXTS.items()] * 6
    path = write_messages(["v1,v2,,,", *lines, 'spam,Hello," claim your","prize\\""",'], "cp1252")
    expected = [*TEXTS.values()] * 6 + [(1, ["hello", "claim", "your", "prize"])]
    assert read_records(path, encoding="cp1252") == expected
    pd.read_csv(path, encoding="cp1252", keep_default_na=False).to_csv("saved.csv")
    assert read_records("saved.csv") == expected


@needs_shared
def test_read_messages_reads_original_collection():
    expected = [(label == "spam", main.tokenize(text)) for label, text in load_raw_collection()]
    assert read_records(RAW_COLLECTION) == expected


@needs_shared
@pytest.mark.parametrize(
    ("name", "encoding", "expected"),
    [
        ("kaggle_spam.csv", "cp1252", (5572, 747, 89_010)),
        ("split_at_commas.csv", None, (5089, 682, 81_104)),
        ("with_counts.csv", None, (5169, 653, 81_044)),
        ("multiline.tsv", None, (5583, 757, 88_759)),
    ],
)
def test_read_messages_reads_public_copies(name, encoding, expected):
    messages, labels = main.read_messages(PUBLIC_DIRECTORY / name, encoding=encoding)
    assert (len(messages), labels.sum(), sum(map(len, messages))) == expected


def test_quoted_list_is_no_record_with_text_column():
    rows = 'comment,label,topic/"it gives [0, 1, 1]/thanks",0,lists/buy now,1,lists'
    assert read_rows(rows, text_column="comment") == "0 it gives 0 1 1 thanks/1 buy now"


def test_backslash_escapes_are_read_literally():
    assert read_rows("ham\tsee\\nyou/spam\twin") == "0 see nyou/1 win"


@pytest.mark.parametrize("seed", range(30))
def test_read_messages_handles_unquoted_commas_in_any_column_order(seed):
    rng = random.Random(seed)
    names = rng.sample(["label", "text", "id", "note"], 4)
    lines = [",".join(names)]
    expected = []
    for label in [0, 1] * 10:
        parts = ["go", *rng.choices(["", "1", "spam", "you"], k=rng.randrange(4))]
        fields = {"label": label, "text": ",".join(parts), "id": 7, "note": rng.choice(["", "x"])}
        lines.append(",".join(str(fields[name]) for name in names))
        expected.append((label, [*filter(None, parts)]))
    assert read_records(write_messages(lines), text_column="text", as_is=True) == expected
