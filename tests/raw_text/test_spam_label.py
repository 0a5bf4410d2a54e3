"""`spam_label` names the spam class, and the one other label is ham."""

import pytest

from helpers.messages_files import read_rows

pytestmark = pytest.mark.usefixtures("working_directory")


@pytest.mark.parametrize("header", ["", "label,text/", "Klasse,Inhalt/"])
@pytest.mark.parametrize(
    ("ham", "spam", "spam_label"),
    [
        ("no", "Yes", "YES"),
        ("f", "t", "t"),
        ("-1", "1", 1),
        ("1", "-1", -1),
        ("1", "2", "2"),
        ("1.0", "0.0", 0),
        ("True", "False", False),
        ("spam", "ham", "ham"),
        ("LABEL_0", "LABEL_1", "label_1"),
        ("none", "junk", "junk"),
        ("__label__ham", "__label__spam", "__label__spam"),
    ],
)
def test_spam_label_names_spam_class(ham, spam, spam_label, header):
    rows = f"{header}{ham},hi/{spam},win/{ham},ok"
    assert read_rows(rows, spam_label=spam_label) == "0 hi/1 win/0 ok"
    rows = f"{header}{spam},win/{ham},hi/{ham},ok"
    assert read_rows(rows, spam_label=spam_label) == "1 win/0 hi/0 ok"


@pytest.mark.parametrize(("ham", "spam"), [("-1", "1"), ("1", "2"), ("no", "yes")])
def test_column_of_other_labels_may_be_named_spam(ham, spam):
    rows = f"spam,Inhalt/{ham},hi/{spam},win/{ham},ok"
    assert read_rows(rows, spam_label=spam) == "0 hi/1 win/0 ok"


def test_column_may_be_named_as_spam_label():
    assert read_rows("text,fake/hi,real/win,fake/ok,real", spam_label="fake") == "0 hi/1 win/0 ok"


def test_record_with_text_like_a_name_is_no_header():
    rows = "no,hi/no,ok/yes,message/no,text"
    assert read_rows(rows, spam_label="yes") == "0 hi/0 ok/1 message/0 text"


@pytest.mark.parametrize(
    ("rows", "expected_message"),
    [
        ("maybe,a/no,b/yes,c/no,d", "line 2, .*'yes' .*got 'maybe'"),
        (",a/,b/yes,c/no,d", "line 2, .*got ''"),
        ("NA,a/yes,b", "line 2, .*got 'NA'"),
        ("n,a/n,b/y,c", "line 4, .*'yes' .*got 'y'"),
        ("no,a/no,b", "got no spam"),
        ("yes,a/yes,b", "got no ham"),
    ],
)
def test_spam_label_needs_exactly_two_labels(rows, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        read_rows(f"label,text/{rows}", spam_label="yes")


HAM_NAMES = [
    *("is_ham", "ham", "isHam", "ISHAM", "hamFlag", "not_spam", "Non-Spam", "isNotSpam", "nospam"),
    *("legitimate", "genuine", "Normal", "is_safe", "valid", "Benign", "is real"),
]


@pytest.mark.parametrize("labels", [("1", "0"), ("True", "False")], ids=str)
@pytest.mark.parametrize("name", HAM_NAMES)
def test_column_named_after_ham_needs_spam_label(name, labels):
    rows = "text,{}/hi,{}/win,{}".format(name, *labels)
    with pytest.raises(ValueError, match="1 may mean ham; .*--spam-label"):
        read_rows(rows)
    assert read_rows(rows, spam_label=labels[1]) == "0 hi/1 win"
    assert read_rows(rows, spam_label=labels[0]) == "1 hi/0 win"


@pytest.mark.parametrize("rows", ["text,is_spam/hi,0/win,1", "text,ham_or_spam/hi,ham/win,spam"])
def test_unambiguous_column_needs_no_spam_label(rows):
    assert read_rows(rows) == "0 hi/1 win"


@pytest.mark.parametrize("name", ["label_normalized", "unsafe", "is_invalid", "unreal", "sham"])
def test_part_of_a_word_does_not_mean_ham(name):
    assert read_rows(f"text,{name}/hi,0/win,1") == "0 hi/1 win"


def test_empty_spam_label_is_rejected():
    with pytest.raises(ValueError, match="line 3, .*expected '' .*got '0'"):
        read_rows("text,is_ham/hi,1/win,0", spam_label="")
