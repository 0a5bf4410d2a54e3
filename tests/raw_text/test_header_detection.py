"""`read_messages` tells a header from a title and from a first record, or asks which it is."""

import pytest

from helpers.messages_files import read_rows

pytestmark = pytest.mark.usefixtures("working_directory")

EXPECTED = "0 see you/1 win cash"


@pytest.mark.parametrize(
    "rows",
    [
        # A value that repeats is not a label.
        "spam,text,read/ham,see you,read/spam,win cash,read",
        "Klasse,Inhalt,5g/ham,see you,5/spam,win cash,5",
        "Exported,2024-01-05/label,date,text/ham,2024-01-05,see you/spam,2024-01-05,win cash",
        # A label of another column, or in another spelling, is a name.
        "Spam,Nachricht/0,see you/1,win cash",
        "text,0/see you,ham/win cash,spam",
        "Spam,Nachricht/0,see you,/1,win cash,",
        # Numbers alone
        "1,0/see you,ham/win cash,spam",
        "1,0/see you,0/win cash,1",
        "2,1/see you,0/win cash,1",
        "0,2/0,see you/1,win cash",
        "17,0/see you,ham/win cash,spam",
        # spam beside a text's name
        "spam,text/ham,see you/spam,win cash",
        "Message,Spam/see you,Normal/win cash,Spam",
        "Exported,2024-01-05/spam,text/ham,see you/spam,win cash",
        # A common name outranks a number or a sentence.
        "label,text,2024/ham,see you,5/spam,win cash,6",
        "Rows,2/label,text/0,see you/1,win cash",
    ],
)
@pytest.mark.parametrize("as_is", [False, True])
def test_first_row_is_header(rows, as_is):
    assert read_rows(rows, as_is=as_is) == EXPECTED


def test_name_that_is_a_value_of_another_column_is_header():
    rows = "label,sms,channel/ham,see you,sms/spam,win cash,sms"
    assert read_rows(rows, text_column=2) == EXPECTED


def test_option_identifies_uncommon_header_below_title():
    rows = "Exported,2024-01-05/Klasse,Inhalt/ham,see you/spam,win cash"
    assert read_rows(rows, label_column="klasse") == EXPECTED


@pytest.mark.parametrize(
    ("rows", "expected_record"),
    [
        ("ham,Text/ham,see you/spam,win cash", "0 text"),
        ("False,Ok/False,see you/True,win cash", "0 ok"),
        ("Normal,Ok/Normal,see you/Spam,win cash", "0 ok"),
        ("spam,free prize/not spam,see you/spam,win cash", "1 free prize"),
        (f"0,{'好' * 21}/0,see you/1,win cash", "0" + " 好" * 21),
    ],
)
def test_first_row_is_record(rows, expected_record):
    assert read_rows(rows) == f"{expected_record}/{EXPECTED}"


def test_first_row_with_surplus_field_before_its_label_is_record():
    assert read_rows("ok, bye,Normal/see you,Normal/win cash,Spam") == f"0 ok bye/{EXPECTED}"


def test_column_of_text_names_is_not_header():
    rows = "spam,text,free prize/ham,text,see you/spam,text,win cash"
    assert read_rows(rows, text_column=3) == f"1 free prize/{EXPECTED}"


AMBIGUOUS_TABLES = [
    ("spam,email/ham,see you/spam,win cash", "1 email", "label_column", "spam"),
    ("spam,sms/not spam,see you/spam,win cash", "1 sms", "label_column", "spam"),
    ("0,Text/0,see you/1,win cash", "0 text", "label_column", "0"),
    ("text,0/see you,0/win cash,1", "0 text", "label_column", "0"),
    ("0,645/0,see you/1,win cash", "0 645", "label_column", "0"),
    (f"0,{'好' * 20}/0,see you/1,win cash", "0" + " 好" * 20, "label_column", "0"),
    ("1,Inhalt/0,see you/1,win cash", "1 inhalt", "text_column", "Inhalt"),
    ("1,7/0,see you/1,win cash", "1 7", "text_column", "7"),
]


@pytest.mark.parametrize(("rows", "record", "parameter", "name"), AMBIGUOUS_TABLES)
def test_ambiguous_first_row_gives_both_answers(rows, record, parameter, name):
    option = parameter.replace("_", "-")
    expected_message = f"line 1, .*--{option} NAME if this line is the header, or --as-is if"
    for parameters in {}, {"spam_label": "spam"}, {"spam_label": 0}:
        with pytest.raises(ValueError, match=expected_message):
            read_rows(rows, **parameters)
    assert read_rows(rows, **{parameter: name}) == EXPECTED
    assert read_rows(rows, **{parameter: name}, as_is=True) == EXPECTED
    assert read_rows(rows, as_is=True) == f"{record}/{EXPECTED}"


@pytest.mark.parametrize(
    "rows", ["0,Text/1,win/0,ok", "Spam,Inhalt,sent at/ham,see you,5/spam,win cash,6"]
)
def test_name_of_text_column_alone_makes_first_row_ambiguous(rows):
    with pytest.raises(ValueError, match="--as-is if it is a record"):
        read_rows(rows)


def test_column_numbers_do_not_make_an_ambiguous_row_the_header():
    with pytest.raises(ValueError, match="--as-is if it is a record"):
        read_rows("1,Ok/0,see you/1,win cash", label_column=1, text_column=2)


def test_zero_based_label_column_does_not_make_a_record_the_header():
    with pytest.raises(ValueError, match="must be one of 1, 2; got 0"):
        read_rows("0,see you/1,win cash", label_column=0)


def test_first_row_above_spam_alone_is_ambiguous():
    rows = "Normal,see you/Spam,win cash"
    with pytest.raises(ValueError, match="--as-is if it is a record"):
        read_rows(rows)
    assert read_rows(rows, as_is=True) == EXPECTED
    assert read_rows("Normal,see you at home soon/Spam,win").startswith("0 see you at")
    with pytest.raises(ValueError, match="got no ham"):
        read_rows("label,text/spam,win cash", as_is=True)


@pytest.mark.parametrize(("name", "is_header"), [("a b c d", True), ("a b c d e", False)])
def test_name_has_at_most_four_words(name, is_header):
    rows = f"Klasse,{name}/ham,see you/spam,win cash"
    if is_header:
        assert read_rows(rows) == EXPECTED
    else:
        with pytest.raises(ValueError, match="line 1, .*got 'Klasse'"):
            read_rows(rows)


def test_header_is_found_within_1000_rows():
    table = "label,text/ham,see you/spam,win cash"
    assert read_rows("Exported,today/" * 999 + table) == EXPECTED
    with pytest.raises(ValueError, match="no label column|got 'Exported'"):
        read_rows("Exported,today/" * 1000 + table)
