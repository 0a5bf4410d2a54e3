"""Measure speed, memory and the quality of --classify. docs/performance.md explains the results."""

import argparse
import random
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

sys.path.extend(map(str, Path(__file__).resolve().parents[1:3]))  # tests/ and the project

from corpora import (
    generate_documents,
    generate_identical_classes,
    generate_messages,
    write_messages_file,
)
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from timing import compare_jobs, measure_command, print_costs, summarize_costs

import main
from helpers import sklearn_baseline
from helpers.cross_validation import cross_validate, predict_with_spam_filter
from helpers.datasets import (
    COURSE_DIRECTORY,
    PROJECT_DIRECTORY,
    format_lines,
    get_input_options,
    get_input_paths,
    load_dataset,
)
from helpers.processes import SCRIPT_COMMAND

DATASET = COURSE_DIRECTORY if COURSE_DIRECTORY.is_dir() else PROJECT_DIRECTORY
DEFAULT_COMMAND = [*SCRIPT_COMMAND, *get_input_options(DATASET)]
SKLEARN_COMMAND = [sys.executable, "-W", "ignore", sklearn_baseline.__file__]
BASELINE_SCRIPT = """
import numpy
from matplotlib.figure import Figure
figure = Figure()
figure.add_subplot().plot([0, 1])
figure.savefig("line.png")
with open("bytes", "wb") as file:
    file.writelines([b"0," * 500_000] * 103)
"""


def build_command(dataset, *options):
    return [*SCRIPT_COMMAND, *get_input_options(dataset), *options]


def measure_assignment(_):
    print("The assignment, median of 15")
    jobs = {
        "the baseline": [[sys.executable, "-c", BASELINE_SCRIPT]],
        "main.py": [DEFAULT_COMMAND],
        "main.py --analysis": [[*DEFAULT_COMMAND, "--analysis"]],
        "main.py --classify, one message": [[*DEFAULT_COMMAND, "--classify", "see you at 5"]],
    }
    if command := shutil.which("sms-spam-bayes"):
        jobs["the installed command"] = [[command, *get_input_options(DATASET)]]
    compare_jobs(jobs, 15)


def measure_large_corpora(directory):
    jobs = {"the default run": [DEFAULT_COMMAND]}
    for scale in 10, 100:
        dataset = directory / str(scale)
        print(f"{scale}x the messages: {generate_messages(dataset, scale):,} words")
        command = build_command(dataset, "--no-feature-set")
        jobs[f"{scale}x --no-feature-set"] = [command]
        jobs[f"{scale}x --no-feature-set --analysis"] = [[*command, "--analysis"]]
    jobs["10x with feature_set.csv"] = [build_command(directory / "10")]
    print("Larger corpora, median of 3")
    compare_jobs(jobs, 3)


def measure_long_documents(directory):
    print("Documents of 41 to 400 tokens, median of 3")
    jobs = {}
    for count in 25_000, 50_000:
        dataset = directory / str(count)
        generate_documents(dataset, count)
        jobs[f"{count:,} --no-feature-set"] = [build_command(dataset, "--no-feature-set")]
    compare_jobs(jobs, 3)


def measure_standard_input(directory):
    print("Messages from standard input, median of 5")
    texts = [" ".join(row).capitalize() + "." for row in load_dataset(PROJECT_DIRECTORY)[0]]
    for count in 100_000, 1_000_000:
        lines = format_lines(random.Random(0).choices(texts, k=count))
        (directory / f"{count}.txt").write_text(lines)
    command = [*DEFAULT_COMMAND, "--classify", "-"]
    sklearn_command = [*SKLEARN_COMMAND, "classify", *get_input_paths(DATASET)]
    jobs = {
        "main.py, 100,000": [command, directory / "100000.txt"],
        "scikit-learn, 100,000": [sklearn_command, directory / "100000.txt"],
        "main.py, 1,000,000": [command, directory / "1000000.txt"],
    }
    compare_jobs(jobs, 5)


def measure_messages_file(directory):
    text = "see you at 5"
    for scale, repeat_count in (1, 15), (10, 5), (100, 1):
        print(f"--messages FILE --classify TEXT at {scale}x, median of {repeat_count}")
        dataset = DATASET
        if scale > 1:
            dataset = directory / str(scale)
            generate_messages(dataset, scale)
        path = directory / f"{scale}.csv"
        write_messages_file(path, dataset)
        jobs = {
            "main.py": [[*SCRIPT_COMMAND, "--messages", path, "--classify", text]],
            "scikit-learn, words": [[*SKLEARN_COMMAND, "messages", path, text, 1]],
            "scikit-learn, words and bigrams": [[*SKLEARN_COMMAND, "messages", path, text, 2]],
        }
        compare_jobs(jobs, repeat_count)


def measure_identical_classes(directory):
    print("Identical classes, in which every prediction is a tie, median of 7")
    dataset = directory / "identical"
    generate_identical_classes(dataset, DATASET)
    jobs = {
        "the default run": [DEFAULT_COMMAND],
        "identical classes": [build_command(dataset, "--train-size", "4456")],
    }
    compare_jobs(jobs, 7)


def predict_with_laplace(train_rows, labels, test_rows):
    answers = main.solve(train_rows + test_rows, [*labels, *[0] * len(test_rows)], len(train_rows))
    return answers.predictions["laplace"]


def predict_with_sklearn(steps, train_rows, labels, test_rows):
    pipeline = make_pipeline(*steps).fit(map(" ".join, train_rows), labels)
    return pipeline.predict(map(" ".join, test_rows))


def measure_quality(_):
    print("Errors / false positives over five folds: contiguous, then three shuffles")
    word_steps = [CountVectorizer(), MultinomialNB()]
    character_steps = [TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5)), LinearSVC()]
    classifiers = {
        "the assignment's Laplace model": predict_with_laplace,
        "CountVectorizer, MultinomialNB": partial(predict_with_sklearn, word_steps),
        "character 2-5-gram TF-IDF, LinearSVC": partial(predict_with_sklearn, character_steps),
        "--classify": predict_with_spam_filter,
    }
    rows, labels = load_dataset(DATASET)
    for name, classifier in classifiers.items():
        results = [cross_validate(classifier, rows, labels, seed) for seed in (None, 0, 1, 2)]
        print(f"  {name:40}", *("{:5} / {:<3}".format(*counts) for counts in results))


def measure_sklearn_assignment(_):
    print("The assignment on scikit-learn, over the median of 7 default runs before and 7 after")
    sklearn_command = [*SKLEARN_COMMAND, "assignment", *get_input_paths(DATASET)]
    commands = [*[DEFAULT_COMMAND] * 7, sklearn_command, *[DEFAULT_COMMAND] * 7]
    costs = list(map(measure_command, commands))
    sklearn_cost = costs.pop(7)
    print_costs({"main.py": summarize_costs(costs), "scikit-learn": sklearn_cost})


PARTS = {
    "homework": measure_assignment,
    "size": measure_large_corpora,
    "documents": measure_long_documents,
    "classify": measure_standard_input,
    "messages": measure_messages_file,
    "ties": measure_identical_classes,
    "quality": measure_quality,
    "sklearn": measure_sklearn_assignment,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    help_text = "default: all but sklearn, which takes minutes"
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=[*PARTS][:-1], help=help_text)
    names = parser.parse_args().parts
    print(f"Dataset: {'course' if DATASET == COURSE_DIRECTORY else 'bundled'}")
    for name in names:
        with tempfile.TemporaryDirectory() as temporary_directory:
            PARTS[name](Path(temporary_directory))
