"""Fields beyond a table's columns are padding or part of the text, or else an error."""

import tracemalloc

import pytest

from helpers.messages_files import read_rows

pytestmark = pytest.mark.usefixtures("working_directory")

EXPECTED = "0 see you/1 win cash"


@pytest.mark.parametrize("parameters", [{}, {"as_is": True}], ids=str)
@pytest.mark.parametrize(
    "rows",
    [
        "text,label,read/see you,0,1,/win cash,1,0,",
        "text,label,read/see you,0,1,,/win cash,1,0, ,",
        "label,text,label_num/ham,see you,0,/spam,win cash,1,",
        "label,text,size/ham,see you,,/spam,win cash,8,",
        "label,text,size/ham,see, you,7,/spam,win cash,8,",
        "text,label/1,see you,ham,/2,win cash,spam,",
    ],
)
def test_trailing_delimiter_on_every_record_is_padding(rows, parameters):
    assert read_rows(rows, **parameters) == EXPECTED


def test_trailing_delimiter_on_some_records_is_error_unless_text_is_last():
    with pytest.raises(ValueError, match="line 3, 'win cash,1,0,': expected 3 fields, got 4"):
        read_rows("text,label,read/see you,0,1/win cash,1,0,")
    assert read_rows("read,label,text/1,0,see you/0,1,win cash,") == EXPECTED


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("label,subject,text/ham,hi, Jo,see you/spam,offer,win cash", "0 jo see you/1 win cash"),
        ("label,text,note/ham,see, you,Bob/spam,win cash,", EXPECTED),
        ("label,text,size/ham,see, you,/spam,win cash,8", EXPECTED),
    ],
)
def test_surplus_that_may_not_be_text_needs_as_is(rows, expected):
    with pytest.raises(ValueError, match="line 2, .*expected 3 fields, got 4; .*--as-is"):
        read_rows(rows)
    assert read_rows(rows, as_is=True) == expected


def test_labels_with_letters_do_not_prevent_surplus():
    assert read_rows("label,text/Normal,see, you/Spam,win cash") == EXPECTED


@pytest.mark.parametrize(
    "rows",
    [
        "ham,see you,Mum/spam,win cash,/ham,ok,Bob",
        "ham, see you, Mum/spam, win cash, /ham, ok, Bob",
        "ham,see you, Mum/spam,win cash,/ham,ok,Bob",  # Only half start with a space.
    ],
)
def test_partly_empty_last_column_gives_both_answers(rows):
    with pytest.raises(ValueError, match="columns 2, 3; .*--text-column.*--as-is"):
        read_rows(rows)
    assert read_rows(rows, text_column=2) == f"{EXPECTED}/0 ok"
    assert read_rows(rows, text_column=2, as_is=True) == f"{EXPECTED}/0 ok"
    assert read_rows(rows, as_is=True) == "0 see you mum/1 win cash/0 ok bob"


@pytest.mark.parametrize("parameters", [{}, {"text_column": 2}], ids=str)
@pytest.mark.parametrize(
    "rows",
    [
        'ham,see you,/spam,win cash, call now/ham,"ok, bye",',
        'ham,see you,/spam,win cash," call now"/ham,ok," bye"',
        "ham,see you,/spam,win cash, call now/ham,ok,bye/"
        + "ham,a, b/ham,a,b/ham,c,/" * 4
        + "ham,a, b",
    ],
)
def test_partly_empty_last_column_continues_text_after_spaces(rows, parameters):
    assert read_rows(rows, **parameters).startswith("0 see you/1 win cash call now/0 ok bye")


def test_as_is_does_not_join_numbers_or_a_column_after_the_label():
    assert read_rows("ham,see you,5550100/spam,win cash,", as_is=True) == EXPECTED
    with pytest.raises(ValueError, match=r"columns 1, 3; set text_column \(--text-column\)$"):
        read_rows("see you,ham,Mum/win cash,spam,", as_is=True)


def test_over_a_tenth_of_the_records_decide_the_width():
    """The other records have a comma in the text, or else these lack a column."""
    short_rows = ["ham,see you", "spam,win cash"] * 5
    rows = "/".join([*short_rows, *["ham,call,5550100"] * 89])
    assert read_rows(rows).endswith("/0 call 5550100")
    with pytest.raises(ValueError, match="line 1, .*expected 3 fields, got 2"):
        read_rows(f"{rows}/spam,call,5550100", label_column=1, text_column=2)


def test_memory_is_linear_in_short_rows_under_many_names():
    names = ",".join(f"c{n}" for n in range(5000))
    rows = "/".join([f"label,text,{names}", "0,go" + ",7" * 5001, *["1,win"] * 10_000])
    tracemalloc.start()
    with pytest.raises(ValueError, match="line 3, .*expected 5002 fields, got 2"):
        read_rows(rows)
    _, peak_size = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak_size < 150 * 10**6  # The read buffer is 100 MB. A full matrix would be 400 MB.


def test_many_unnamed_columns_continue_text():
    rows = "/".join(["label,text" + "," * 2001 + "id", *(f"{y},go{',a' * 2000},7" for y in "01")])
    assert read_rows(rows) == f"0 go{' a' * 2000}/1 go{' a' * 2000}"
