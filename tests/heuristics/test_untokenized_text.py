"""Untokenized text, and valid tokens that resemble it."""

import pytest

from helpers.datasets import (
    CORPUS_TEXT,
    RAW_COLLECTION,
    ROWS,
    format_lines,
    format_rows,
    needs_shared,
    round_trip_corpus,
    write_inputs,
)

UNTOKENIZED = {
    "sentences": (format_rows(ROWS, " "), 1),
    "rows in one field": (format_lines(f'"{",".join(row)}"' for row in ROWS), 1),
    "another delimiter": (format_rows(ROWS[:8]) + format_rows(ROWS[8:], ";"), 9),
    "short sentences": ("ok\nsee you\nwin cash\nyes, please\nhi\n" * 2, 2),
    "one row not split": (CORPUS_TEXT.replace("free,prize,win,", "free prize win "), 5),
    "labels and text": ("ham\tOk\nham\tI will be there at five\n" * 5, 2),
    "Chinese sentences": ("你好\n免费领取大奖，请回复\n" * 5, 2),
}


@pytest.mark.parametrize("name", UNTOKENIZED)
def test_heuristics_report_line_of_untokenized_text(name, capture_heuristic_error):
    corpus, line = UNTOKENIZED[name]
    assert capture_heuristic_error(corpus).startswith(
        f"has untokenized text, a list or a second delimiter in line {line}: "
    )


@pytest.mark.parametrize("options", [[], ["--as-is"]], ids=str)
def test_unclosed_quote_after_sentence_is_named(options, working_directory, capture_cli_error):
    write_inputs(working_directory, 'ok,I will be there at five\nok,"wait\nwin\n', "0\n0\n1\n")
    assert "line 2: an unclosed quote" in capture_cli_error(*options)


@needs_shared
def test_cli_rejects_original_collection_as_corpus(working_directory, capture_cli_error):
    for options in [], ["--as-is"], ["--labels", str(RAW_COLLECTION)]:
        message = capture_cli_error("--corpus", str(RAW_COLLECTION), *options)
        assert "unclosed quote" in message
        assert "use --messages" in message


@pytest.mark.parametrize("corpus", ['ham\t"wait\nspam\twin\n', "ham,I will be there at five\n"])
def test_raw_text_under_default_name_gets_one_hint(corpus, working_directory, capture_cli_error):
    write_inputs(working_directory, corpus)
    assert capture_cli_error().count("use --messages") == 1


def test_untokenized_text_is_reported_before_count_mismatch(working_directory, capture_cli_error):
    write_inputs(working_directory, format_rows(ROWS + ROWS[:1], " "))
    assert "untokenized text" in capture_cli_error()
    assert "11 rows" in capture_cli_error("--as-is")


@pytest.mark.parametrize(
    "token", ["0800 169 6031", "+44 20 7946 0958 1", ". . . . .", "câu lạc bộ", "8:00 pm", "1e+10"]
)
def test_heuristics_accept_tokens_with_spaces_or_times(token, tmp_path):
    rows = [[token, "now"], [token], *ROWS[2:]]
    assert round_trip_corpus(tmp_path, rows) == rows


@pytest.mark.parametrize(
    ("row", "extra"), [(["ok", "a b c d"], "ok,a b c d e"), (["a b c"], "a b c d")]
)
def test_heuristics_limit_words_per_field(row, extra, tmp_path, capture_heuristic_error):
    assert round_trip_corpus(tmp_path, [row, *ROWS[1:]])[0] == row
    assert "line 1" in capture_heuristic_error(format_rows([[extra], *ROWS[1:]]))
