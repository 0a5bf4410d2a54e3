"""`tokenize` and `fold_token`: typed text matches the corpus in any script or spelling."""

import re
import sys
import unicodedata

import numpy as np
import pytest

import main
from helpers.datasets import PROJECT_DIRECTORY, load_dataset, write_inputs

SPAM_TEXT = "Claim your free prize now"


def test_tokenize_splits_ascii_by_documented_rule():
    text = "X".join(map(chr, range(128)))
    assert main.tokenize(text) == re.findall("[a-z0-9']+", text.lower().replace("`", "'"))


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("मुफ़्त इनाम, जीतें!", ["मुफ़्त", "इनाम", "जीतें"]),
        ("CAFE\u0301 İndirim", ["café", "i\u0307ndirim"]),
        ("love \u2764\ufe0fyou", ["love", "\u2764", "you"]),
        ("I’ll don´t ‘go’ ＇x", ["i'll", "don't", "'go'", "'x"]),
        ("免费领取，win🎁💰now", [*"免费领取", "win", "🎁", "💰", "now"]),
        ("ⓌⒾⓃ ｶﾞ Nokia™ 5\ufffd", ["win", "ガ", "nokia", "5"]),
        ("🇬🇧 👍🏽 ‼️ 🅐", ["🇬", "🇧", "👍", "🏽", "🅐"]),
        ("soft\u00adhyphen", ["softhyphen"]),
        ("Maße Masse", ["maße", "masse"]),
        *((word, [*word]) for word in ("ฟรี", "ຟຣີ", "រង្វាន់", "무료", "です")),
    ],
)
def test_tokenize_finds_unicode_token_boundaries(text, tokens):
    assert main.tokenize(text) == tokens


@pytest.mark.parametrize(
    ("row", "typed"),
    [
        ("मुफ़्त,इनाम,जीतें", "मुफ़्त इनाम जीतें"),
        ("İndirim,HEDİYE", "İndirim HEDİYE"),
        ("kazandınız,ödül", "KAZANDINIZ ÖDÜL"),
        ("free-entry,www.win.example", "free-entry www.win.example"),
        ("免费,领取,大奖", "免费领取大奖"),
        ("무료,당첨", "무료당첨"),
        ("プレゼント,です", "プレゼントです"),
        ("ฟรี,รางวัล", "ฟรีรางวัล"),
        ("бесплатный,приз", "Бесплатный приз"),
        ("straße,größe", "STRASSE GRÖSSE"),
        ("🎁,💰", "🎁💰"),
    ],
)
def test_classify_matches_training_tokens_in_any_script(row, typed, working_directory, run_cli):
    write_inputs(working_directory, f"see,you,soon\n{row}\nat,home\nok\n", "0\n1\n0\n0\n")
    prediction, _, top_tokens = run_cli("--classify", typed).split("\t")
    assert prediction == "spam"
    assert top_tokens.split()
    assert all(token in typed.lower() for token in top_tokens.split())


@pytest.fixture(scope="module")
def classify():
    return main.SpamFilter(*load_dataset(PROJECT_DIRECTORY)).classify


def insert_in_each_word(character):
    return " ".join(word[:2] + character + word[2:] for word in SPAM_TEXT.split())


def convert_letters(name):
    def convert_letter(char):
        return unicodedata.lookup(name % ("CAPITAL" if char.isupper() else "SMALL", char.upper()))

    return " ".join("".join(map(convert_letter, word)) for word in SPAM_TEXT.split())


@pytest.mark.parametrize(
    "obfuscated_text",
    [
        *map(insert_in_each_word, "\u200b\u00ad\u2060\u0301\u0336\u034f\u20dd\ufe0f"),
        convert_letters("FULLWIDTH LATIN %s LETTER %s"),
        convert_letters("MATHEMATICAL BOLD %s %s"),
        convert_letters("CIRCLED LATIN %s LETTER %s"),
        "'Claim' your 'free' 'prize' now",
        "‘Claim’ your _free_ *prize* now",
    ],
    ids=ascii,
)
def test_classify_ignores_obfuscation(obfuscated_text, classify):
    prediction, log_odds, top_tokens = classify(obfuscated_text)
    assert (prediction, log_odds) == classify(SPAM_TEXT)[:2]
    assert prediction == "spam"
    assert len(top_tokens) == 3


@pytest.mark.parametrize("apostrophe", "’‘ʼ´`＇")
def test_classify_treats_all_apostrophes_alike(apostrophe, classify):
    assert classify(f"I don{apostrophe}t know") == classify("I don't know")


def test_top_tokens_are_not_folded(classify):
    assert "i'll" in classify("I'll still be there").top_tokens


@pytest.mark.parametrize(
    "spellings",
    [
        ("کلیک", "كليك"),
        ("جائزة", "جـائـزة"),
        ("جائزة", "جائزه"),
        ("عرض", "عَرْض"),
        ("احمد", "أحمد"),
        ("על", "עַל"),
        ("שלום", "שָׁלוֹם"),
        ("456", "۴۵۶"),
        ("456", "๔๕๖"),
        ("Nokia", "Nokia™"),
        ("don't", "don´t"),
        ("free entry", "free_entry"),
        ("\u2764", "\u2764\ufe0f"),
    ],
    ids=ascii,
)
def test_classify_scores_equivalent_spellings_equally(spellings):
    for training_token in spellings:
        spam_filter = main.SpamFilter([["hello"], ["ok"], [training_token]], np.array([0, 0, 1]))
        [(prediction, _)] = {spam_filter.classify(text)[:2] for text in spellings}
        assert prediction == "spam"


@pytest.mark.parametrize("words", [("が", "か"), ("कल", "कुल"), ("456", "457"), ("a", "\u0430")])
def test_fold_token_keeps_distinct_words_distinct(words):
    assert len({main.fold_token[word] for word in words}) == 2


@pytest.mark.parametrize("text", [np.nan, None, 5, b"win", ["win"]])
def test_tokenize_rejects_non_strings(text):
    with pytest.raises(ValueError, match="text must be a string"):
        main.tokenize(text)


def test_tokenize_is_idempotent_and_printable():
    everything = map(chr, range(sys.maxunicode + 1))
    assigned = [char for char in everything if unicodedata.category(char) not in ("Cn", "Co")]
    tokens = main.tokenize("a".join(assigned))
    assert "".join(tokens).isprintable()
    assert main.tokenize(" ".join(tokens)) == tokens


def test_memo_bounds_size_and_keeps_values():
    doubles = main.Memo(lambda n: 2 * n)
    assert all(doubles[n] == 2 * n for n in range(200_000))
    assert len(doubles) < 70_000
