"""`read_messages` follows a table's names, and asks instead of reading the wrong column."""

import pytest

import main
from helpers.messages_files import read_rows, write_messages

pytestmark = pytest.mark.usefixtures("working_directory")


@pytest.mark.parametrize(
    "rows",
    [
        "label,text,read/0,hi,1/1,win,0",
        "predicted,Label,text/spam,0,hi/ham,1,win",
        "kind,text,lang/ham,hi,en/spam,win,en",
        "kind,text,links/ham,hi,0/spam,win,0",
        "class,label,text/1,0,hi/0,1,win",
        *(
            f"{name},text,mailbox/0,hi,Spam/1,win,Inbox"
            for name in ("class", "Category", "target", "spam", "is_spam")
        ),
        "kind,predicted,label,sms/0,spam,ham,hi/1,ham,spam,win",
        *(
            f"author,{name},label/Ann,hi,0/Bo,win,1"
            for name in ("text", "Message", "BODY", "content")
        ),
        ",0,hi/,1,win",
    ],
)
def test_names_and_class_names_decide(rows):
    assert read_rows(rows) == "0 hi/1 win"


def test_column_with_a_name_of_labels_is_not_replaced_by_valid_labels():
    with pytest.raises(ValueError, match="line 3, '2,win,1': .*got '2'"):
        read_rows("class,text,read/1,hi,0/2,win,1/3,ok,0")


@pytest.mark.parametrize(("word_count", "is_ambiguous"), [(20, False), (21, True)])
def test_text_name_decides_up_to_twice_its_words(word_count, is_ambiguous):
    rows = f"label,sms,message/ham,{'go ' * (word_count - 1)},hi/spam,go,{'win ' * 9}"
    if is_ambiguous:
        with pytest.raises(ValueError, match=r"columns 2 \(sms\), 3 \(message\); .*--text-c"):
            read_rows(rows)
    else:
        assert read_rows(rows).startswith("0 hi/1 win win")
    assert read_rows(rows, text_column="sms").endswith("go/1 go")


@pytest.mark.parametrize(("value_count", "is_ambiguous"), [(20, True), (21, False)])
def test_column_with_up_to_20_values_could_be_the_label(value_count, is_ambiguous):
    rows = "/".join(["a,b,text", *(f"c{n % value_count},{n % 2},go {n}" for n in range(60))])
    if is_ambiguous:
        with pytest.raises(ValueError, match=r"columns 1 \(a\), 2 \(b\); .*--label-column"):
            read_rows(rows)
    else:
        assert read_rows(rows).startswith("0 go 0/1 go 1/")


def test_column_of_many_values_could_be_the_label_if_half_are_labels():
    def build_table(label_count):
        rows = [f"{0 if n < label_count else f'c{n}'},{n % 2},go {n}" for n in range(60)]
        return "/".join(["a,b,text", *rows])

    assert read_rows(build_table(29)).startswith("0 go 0/1 go 1/")
    with pytest.raises(ValueError, match=r"columns 1 \(a\), 2 \(b\); .*--label-column"):
        read_rows(build_table(30))


def test_indices_and_counts_are_no_label_candidates():
    rows = ",kind,text,links,parts/0,0,a,0,1/1,1,b,1,2/2,0,c,0,3/3,1,d,2,1/4,0,e,3,1"
    assert read_rows(rows) == "0 a/1 b/0 c/1 d/0 e"
    assert read_rows(",kind,text/0,0,a/1,1,b/2,0,c") == "0 a/1 b/0 c"


def build_rows(name, labels):
    """Return a table that has labels in the column name, and 0 and 1 in the column read."""
    rows = [f"{label},message {n},{n % 2}" for n, label in enumerate(labels.split(","))]
    return "/".join([f"{name},text,read", *rows])


OTHER_LABELS = [
    "-1,1,-1",
    "-1,1",
    "1,1,1",
    "2,4,2,4",
    "-1,1,-1,nan",
    "good,bad,good",
    ",1,",
    ",,",
    ",".join("abcdefghijklmnopqrsta"),
    ",".join(["0", "1"] * 20 + [f"typo{n}" for n in range(30)]),
]


@pytest.mark.parametrize("labels", OTHER_LABELS)
def test_zero_and_one_do_not_identify_label_column(labels):
    with pytest.raises(ValueError, match=r"columns 1 \(kind\), 3 \(read\); .*--label-column"):
        read_rows(build_rows("kind", labels))
    with pytest.raises(ValueError, match="expected a label|both classes"):
        read_rows(build_rows("label", labels))


def test_invalid_label_error_gives_line_value_and_option():
    with pytest.raises(ValueError, match="line 2, '-1,message 0,0': .*got '-1'.*--spam-label"):
        read_rows(build_rows("label", "-1,1,-1"))


@pytest.mark.parametrize(
    ("rows", "expected_message"),
    [
        ("id,author,sms,label/7,Ann,hi,ham/8,Bo,win,spam", r"2 \(author\), 3 \(sms\); .*--text-c"),
        ("label,text,body/ham,a,b/spam,c,d", r"2 \(text\), 3 \(body\); .*--text-column"),
        ("ham,Ann,hi/spam,Bo,win", "columns 2, 3; .*--text-column"),
        ("a,b,text/ham,ham,hi/spam,ham,win", r"1 \(a\), 2 \(b\); .*--label-column"),
        ("kind,text,read/ham,hi,1/spam,win,0", r"1 \(kind\), 3 \(read\); .*--label-column"),
        ("y,text,box/0,hi,Inbox/1,win,Spam/1,free,Inbox", r"1 \(y\), 3 \(box\); .*--label-c"),
        ("class,text,spam/ham,hi,0/spam,win,1", r"1 \(class\), 3 \(spam\); .*--label-column"),
        (
            "label,sms,message/ham,see you at five,Delivered/spam,win cash now,Blocked",
            r"2 \(sms\), 3 \(message\); .*--text-column",
        ),
        ("label,Label,text/0,0,hi/1,0,win", r"1 \(label\), 2 \(label\); .*--label-column"),
    ],
)
def test_several_candidates_are_listed(rows, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        read_rows(rows)


@pytest.mark.parametrize("parameters", [{}, {"label_column": "absent"}], ids=str)
def test_error_lists_only_first_columns(parameters):
    header = ",".join(["text", *(f"c{n}" for n in range(3000))])
    with pytest.raises(ValueError, match=r"2 \(c0\), .* and 2,99\d more") as error:
        read_rows(f"{header}/hi{',0' * 3000}/win{',1' * 3000}", **parameters)
    assert len(str(error.value)) < 250


@pytest.mark.parametrize("text", ["ok, see you", "ok|see you"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_optional_column_with_letters_needs_text_column(delimiter, text):
    rows = f'ham|"{text}"|/spam|win cash|Bo/ham|ok|Ann'.replace("|", delimiter)
    with pytest.raises(ValueError, match="columns 2, 3; .*--text-column"):
        read_rows(rows)
    assert read_rows(rows, text_column=2) == "0 ok see you/1 win cash/0 ok"


@pytest.mark.parametrize("columns", [("kind", "sms"), ("4", "3"), (4, 3), (None, " SMS")])
def test_columns_are_selected_by_name_or_number(columns):
    path = write_messages(["id,author,sms,kind", '7,Ann,"ok, see you",ham', "8,Bo,win,spam"])
    messages, labels = main.read_messages(path, *columns)
    assert (messages, labels.tolist()) == ([["ok", "see", "you"], ["win"]], [0, 1])


def test_label_column_overrides_name():
    rows = "label,text,is_read/ham,hi,True/spam,win,False"
    assert read_rows(rows, label_column="is_read") == "1 hi/0 win"


@pytest.mark.parametrize(
    "rows",
    [
        "sms,0,hi/sms,1,win/sms,0,ok",
        "msg_1,0,hi/msg_2,1,win/msg_3,0,ok",
        "text_3fa,0,hi/text_b07,1,win/text_9c2,0,ok",
    ],
)
def test_values_that_resemble_names_do_not_make_a_header(rows):
    assert read_rows(rows, label_column=2, text_column=3) == "0 hi/1 win/0 ok"


def test_rare_message_that_equals_a_name_does_not_hide_header():
    rows = "/".join(["Klasse,Inhalt", "ham,Inhalt", *(f"spam,win {n}" for n in range(200))])
    assert read_rows(rows).startswith("0 inhalt/1 win 0/")


def test_first_record_with_id_is_kept():
    assert read_rows("msg_1,0,see you/msg_2,1,win", text_column=3) == "0 see you/1 win"
    assert read_rows("spam,sms,win/ham,sms,hi/ham,sms,hi", text_column=3) == "1 win/0 hi/0 hi"


@pytest.mark.parametrize("name", ["fake", "real"])
def test_label_column_may_be_named_as_a_label(name):
    rows = f"post,{name}/hi,real/win,fake"
    assert read_rows(rows, label_column=name, spam_label="fake") == "0 hi/1 win"
