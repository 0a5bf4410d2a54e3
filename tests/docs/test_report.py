"""The report holds for both datasets, is self-contained, and has correct examples."""

import math
import re
import tomllib
from fractions import Fraction
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import MultinomialNB

import main
from helpers import sklearn_baseline
from helpers.datasets import (
    PROJECT_DIRECTORY,
    for_each_dataset,
    get_input_options,
    load_dataset,
)
from helpers.markdown import find_code_blocks, parse_tables, read_page
from helpers.models import get_selection_inputs, to_sparse, train_on_dense
from helpers.pca import fit_pca
from helpers.sklearn_baseline import build_count_matrix
from helpers.tied_corpora import generate_tied_corpus

REPORT = "docs/answers.md"
SECTIONS = read_page(REPORT).split("## Q1.1")[1].split("## Appendix")[0]
PROSE = " ".join(re.sub(r"(?m)^\| .* files \|\n(\|.*\n)+", "", SECTIONS).split())
TABLES = parse_tables(REPORT)
RESULTS = TABLES["Supporting number"] | {
    f"{heading.removesuffix('result')}{name}": cells
    for heading in TABLES
    if heading.endswith(" result")
    for name, cells in TABLES[heading].items()
}


def get_result_column(dataset):
    assert read_page(REPORT).count(" | Course's files | Bundled files |") == 6
    return {name: cells[dataset == PROJECT_DIRECTORY] for name, cells in RESULTS.items()}


def fit_sklearn_laplace(rows, y):
    """Return the count matrix, the prior log-odds, the words' weights, and which are unseen."""
    counts = build_count_matrix(rows)
    model = MultinomialNB().fit(counts[:4460], y[:4460])
    [weights] = np.diff(model.feature_log_prob_, axis=0)
    [prior] = np.diff(model.class_log_prior_)
    return counts, prior, weights, model.feature_count_.sum(axis=0) == 0


def measure_unseen_words(rows, y):
    """Return an unseen word's weight, and the false positives and negatives without such words."""
    counts, prior, weights, is_unseen = fit_sklearn_laplace(rows, y)
    [weight] = {f"{weight:.2f}" for weight in weights[is_unseen]}
    y_pred = prior + counts[4460:] @ (weights * ~is_unseen) >= 0
    return weight, np.sum(y_pred > y[4460:]), np.sum(y_pred < y[4460:])


def count_correct_with_alpha(rows, y, alpha):
    return np.sum(sklearn_baseline.predict(build_count_matrix(rows), y, 4460, alpha) == y[4460:])


def compare_selections(predictions):
    """Return how many messages only frequency, and only forward, has correct, and the p-value."""
    disagreements = predictions[predictions.forward != predictions.frequency]
    win_count = np.sum(disagreements.frequency == disagreements.label)
    p_value = stats.binomtest(win_count, len(disagreements)).pvalue
    return win_count, len(disagreements) - win_count, p_value


def measure_components(rows, y):
    """Return the second component's AUC, and the two components' fraction of the variance."""
    pca, z = fit_pca(rows)
    auc = roc_auc_score(y[:4460], z[:, 1])
    return max(auc, 1 - auc), pca.explained_variance_ratio_.sum()


def count_impossible_messages(rows, y):
    """Count the test messages impossible in both classes: all, with an unseen word, and ham."""
    seen = [{word for i in range(4460) if y[i] == c for word in rows[i]} for c in (0, 1)]
    impossible = [i for i in range(4460, 5572) if all(set(rows[i]) - words for words in seen)]
    new = sum(bool(set(rows[i]) - seen[0] - seen[1]) for i in impossible)
    return len(impossible), new, sum(y[impossible] == 0)


def find_repeats(dataset):
    """Return True for each test message that has the words and label of a training message."""
    rows, y = load_dataset(dataset)
    examples = [(label, *sorted(row)) for row, label in zip(rows, y, strict=True)]
    training_examples = set(examples[:4460])
    return np.array([example in training_examples for example in examples[4460:]])


@for_each_dataset
def test_report_table_matches_output_files(dataset, tmp_path, run_cli):
    summary = run_cli(
        *get_input_options(dataset), "--analysis", "--no-feature-set", "--out", str(tmp_path)
    )
    metrics = pd.read_csv(tmp_path / "metrics.csv", index_col=0)
    statistics = pd.read_csv(tmp_path / "analysis.csv", index_col=0, dtype=str).value
    by_k = np.loadtxt(tmp_path / "frequency_selection.csv")
    predictions = pd.read_csv(tmp_path / "predictions.csv")
    rows, y = load_dataset(dataset)
    impossible, new, hams = count_impossible_messages(rows, y)
    new_messages = predictions[~find_repeats(dataset)]
    mle_accuracy = np.mean(new_messages.mle == new_messages.label)
    weight, false_positive_count, missed_count = measure_unseen_words(rows, y)
    alpha_5_count = count_correct_with_alpha(rows, y, 5)
    win_count, loss_count, p_value = compare_selections(predictions)
    auc, variance_fraction = measure_components(rows, y)
    expected = {
        "Q2.1 Words in the vocabulary, V": f"{len(pd.read_csv(tmp_path / 'vocabulary.csv')):,}",
        "Q2.2 MLE test accuracy": (tmp_path / "test_accuracy.csv").read_text().strip(),
        "Q2.2 False positives: hams called spam": metrics.fp["mle"],
        "Q2.2 Messages impossible in both classes †": impossible,
        "Q2.2 Of those, with a word that training never saw †": new,
        "Q2.2 Hams among those impossible in both †": hams,
        "Q2.2 MLE accuracy without the repeated messages †": f"{mle_accuracy:.6f}",
        "Q2.3 Laplace test accuracy": (tmp_path / "test_accuracy_laplace.csv").read_text().strip(),
        "Q2.3 Test messages classified correctly with α = 5 †": f"{alpha_5_count:,}",
        "Q2.3 Log-odds of spam that an unseen word adds †": weight,
        "Q2.3 False positives if unseen words are ignored †": false_positive_count,
        "Q2.3 Missed spams if unseen words are ignored †": missed_count,
        "Q3 Accuracy with all of Vr †": f"{by_k[-1]:.6f}",
        "Q3 Disagreements won by frequency, and by forward †": f"{win_count} and {loss_count}",
        "Q3 Two-sided p of the sign test †": f"{p_value:.2f}",
        "Q3.1 Words in the reduced vocabulary, Vr": f"{len(by_k):,}",
        "Q3.1 Words selected": len(np.loadtxt(tmp_path / "forward_selection.csv")),
        "Q3.2 Best k": by_k.argmax() + 1,
        "Q4 Largest eigenvalue": statistics["pc1_variance"],
        "Q4 Second largest eigenvalue": statistics["pc2_variance"],
        "Q4 AUC of the second component †": f"{auc:.2f}",
    }
    for model, question in ("forward", "Q3.1"), ("frequency", "Q3.2"):
        expected[f"{question} Test accuracy"] = f"{metrics.accuracy[model]:.6f}"
        expected[f"{question} False positives"] = metrics.fp[model]
        expected[f"{question} Missed spams"] = metrics.fn[model]
        expected[f"{question} Holdout estimate"] = statistics[f"{model}_holdout_accuracy"]
    assert expected["Q3.2 Test accuracy"] == f"{by_k.max():.6f}"
    assert get_result_column(dataset) == {name: str(value) for name, value in expected.items()}
    printed = re.findall(r"\d(?:[\d,.]*\d)?", summary)
    assert [
        name for name in expected if "†" not in name and str(expected[name]) not in printed
    ] == []
    mistakes = parse_tables("docs/your-numbers.md")["MLE accuracy"]  # test_pages.py computes it.
    claims = [
        f"MLE would score {mistakes['`argmax` sends ties to ham'][dataset == PROJECT_DIRECTORY]}",
        f"The probability is {re.search(r'matches\) = (.*)', summary)[1]}.",
        f"disagree on under {math.ceil((win_count + loss_count + 1) / 10) * 10} test messages",
        f"hold {variance_fraction:.0%} of the variance",
    ]
    assert [claim for claim in claims if claim not in PROSE] == []
    assert p_value > float(re.search(r"gives \$p \\gt (.*?)\$", PROSE)[1])
    assert auc > float(re.search(r"an AUC above (0\.\d+)", PROSE)[1])
    assert metrics.fp["forward"] < metrics.fp["frequency"]
    assert metrics.fn["frequency"] < metrics.fn["forward"] / 2


@for_each_dataset
def test_report_compares_other_alphas(dataset):
    rows, y = load_dataset(dataset)
    at_1, at_0_01, at_5 = (count_correct_with_alpha(rows, y, alpha) for alpha in (1, 0.01, 5))
    assert rf"classifies {at_1:,} correctly, $\alpha = 0.01$ classifies {at_0_01:,}," in PROSE
    assert at_5 < at_1 < at_0_01


def test_each_coding_question_starts_with_its_result():
    for question in "Q2.1", "Q2.2", "Q2.3", "Q3.1", "Q3.2":
        assert re.search(rf"## {question}: .*\n\n\| {question} result \|", read_page(REPORT))


@for_each_dataset
def test_report_explains_errors_of_laplace(dataset):
    rows, y = load_dataset(dataset)
    counts, prior, weights, is_unseen = fit_sklearn_laplace(rows, y)
    message, *unseen_words = re.findall("`(.*?)`", re.search("The test message (.*?)###", PROSE)[1])
    index = rows.index(message.split())
    assert (index >= 4460, y[index]) == (True, 0)
    assert set(unseen_words) == set(rows[index]) - {*row for row in rows[:4460]}
    assert counts[[index]] @ (weights * ~is_unseen) < -prior < counts[[index]] @ weights
    weight, false_positive_count, missed_count = measure_unseen_words(rows, y)
    laplace = main.metrics_table(main.solve(rows, y)).set_index("model").loc["laplace"]
    assert f"adds about {float(weight):.0f} to the log-odds of spam" in PROSE
    assert false_positive_count < laplace.fp / 2
    assert missed_count > laplace.fn


@for_each_dataset
def test_report_numbers_match_results(dataset):
    rows, y = load_dataset(dataset)
    answers = main.solve(rows, y)
    accuracy = answers.accuracy
    statistics, z = main.compute_statistics(answers)
    statistics = {name: value for name, value, _ in statistics}
    M = answers.M.take_columns(answers.Vr)
    fit_model = main.train(M[:3568], y[:3568], 1)
    validation_selection = main.forward_selection(fit_model, M[3568:4460], y[3568:4460])
    best_scores = np.rint(answers.forward.accuracy * 1112).astype(int)
    at_10, at_100, at_400 = answers.frequency.accuracy[[9, 99, 399]]
    impossible, _, hams = count_impossible_messages(rows, y)
    claims = [
        f"correct for {sum(y[4460:] == 0)} of the 1,112",
        f"all but {round((1 - accuracy['mle']) * 1112) - hams} of MLE's errors",
        f"rises to {accuracy['laplace']:.0%}",
        f"from {best_scores[0]} correct to {best_scores[9]:,}",
        f"{at_10:.0%} at $k = 10$, {at_100:.0%} at 100 and {at_400:.0%} at 400",
        f"gets {validation_selection.accuracy.max():.0%} of the rows it selects on",
        f"and {statistics['forward_holdout_accuracy']:.0%} of the test rows",
        f"a correlation of {np.corrcoef(z[0], answers.M.compute_row_sums()[:4460])[0, 1]:.1f}",
        f"`quadrant_purity` is {statistics['quadrant_purity']:.3f}",
        f"lowest index wins: `{main.format_forward_words(answers)[0]}`",
    ]
    assert [claim for claim in claims if claim not in PROSE] == []
    assert 0.4 < impossible / 1112 < 0.5
    assert np.diff(best_scores)[-8:].tolist() == [1] * 8
    assert {"mobile", "claim", "www", "txt"} < set(main.format_forward_words(answers))
    assert statistics["forward_holdout_accuracy"] < accuracy["laplace"] < accuracy["forward"]
    assert accuracy["forward"] < accuracy["frequency"]
    assert statistics["quadrant_purity"] == np.mean(y[:4460] == 0)
    assert statistics["frequency_holdout_accuracy"] > accuracy["frequency"] - 0.002
    assert np.ptp(answers.frequency.accuracy[len(answers.frequency.get_best_features()) :]) < 0.004


@for_each_dataset
def test_selected_words_indicate_spam_and_frequent_words_do_not(dataset):
    answers = main.solve(*load_dataset(dataset))
    ham, spam = answers.model.log_theta()[:, answers.Vr]
    indicates_spam = spam - ham > np.log(3)
    assert indicates_spam[answers.forward.feature_indices].mean() > 0.75
    assert indicates_spam[answers.frequency.feature_indices[:100]].mean() < 0.15


@pytest.mark.parametrize(
    "rule",
    [
        "they see the test rows' words, but never their labels",
        "at least 10 times in the whole corpus",
        "occurrences in the training rows alone",
        "ties go by first appearance",
        "the best $k$ is the first to reach it",
        "has no term in the sum of equation 2.6, so the prior decides: it is ham",
        "This changes no prediction",
    ],
)
def test_report_states_rules_of_graded_files(rule):
    assert rule in PROSE


@for_each_dataset
def test_prior_decides_most_messages_and_many_k_tie(dataset):
    rows, y = load_dataset(dataset)
    answers = main.solve(rows, y)
    selected = set(main.format_forward_words(answers))
    has_no_selected_word = np.array([selected.isdisjoint(row) for row in rows[4460:]])
    assert has_no_selected_word.mean() > 0.5
    assert not answers.predictions["forward"][has_no_selected_word].any()
    assert np.sum(answers.frequency.accuracy == answers.frequency.accuracy.max()) > 20


@for_each_dataset
def test_exact_arithmetic_changes_no_prediction(dataset, monkeypatch):
    def compare(model, M, y_pred, *scores, resolve=main.resolve_near_ties):
        unchanged.append(np.array_equal(resolve(model, M, y_pred.copy(), *scores), y_pred))
        return y_pred

    unchanged = []
    monkeypatch.setattr(main, "resolve_near_ties", compare)
    main.estimate_holdout_accuracy(main.solve(*load_dataset(dataset)))
    assert set(unchanged) == {True}


@for_each_dataset
def test_report_metrics_and_comparisons_match_results(dataset):
    answers = main.solve(*load_dataset(dataset))
    always_ham, mle, laplace, forward, _ = main.metrics_table(answers).itertuples()
    all_of_vr = answers.frequency.accuracy[-1]
    claims = [
        f"only {np.mean(answers.y[4460:]):.0%} of the test messages are spam",
        f"is {always_ham.accuracy:.0%} accurate",
        f"F-measure is about {mle.f_measure:.1f}",
        f"precision {laplace.precision:.2f}, recall {laplace.recall:.2f}",
        f"F-measure {laplace.f_measure:.2f}: it calls {laplace.fp} hams spam",
        f"misses {laplace.fn} spams",
        f"classifies {(all_of_vr - forward.accuracy) * 1112:.0f} more test messages correctly",
    ]
    assert [claim for claim in claims if claim not in PROSE] == []
    assert (mle.recall, mle.precision) == (1, pytest.approx(0.25, abs=0.02))
    expected_lead = 2 if dataset == PROJECT_DIRECTORY else 1
    assert (forward.accuracy - laplace.accuracy) * 1112 == pytest.approx(expected_lead)


@for_each_dataset
def test_report_gives_effect_of_repeated_messages(dataset):
    answers = main.solve(*load_dataset(dataset))
    is_repeat = find_repeats(dataset)
    is_correct = {name: y == answers.y[4460:] for name, y in answers.predictions.items()}
    changes = {name: mask[~is_repeat].mean() - mask.mean() for name, mask in is_correct.items()}
    assert f"{is_repeat.sum()} test messages have the same word counts" in PROSE
    assert f"the other {np.sum(~is_repeat)} test messages" in PROSE
    assert is_correct["mle"][is_repeat].all()
    assert -0.05 < changes.pop("mle") < -0.04
    assert max(map(abs, changes.values())) < 0.002


def test_report_and_script_give_required_python_and_setup():
    version = tomllib.loads(read_page("pyproject.toml"))["project"]["requires-python"].lstrip(">=")
    for text in main.__doc__, read_page(REPORT).split("|")[0]:
        for part in (
            f"Python {version}",
            f"python{version} -m venv",
            "pip install -r requirements.txt",
        ):
            assert part in text
    assert "Command Prompt or PowerShell 7" in read_page(REPORT)
    [commands] = find_code_blocks(REPORT, "sh")
    assert commands.endswith("\npython main.py --analysis\n")


def test_report_prose_mentions_no_second_dataset():
    assert re.findall("dataset|bundled|edition|course", PROSE, re.IGNORECASE) == []


def test_cited_equation_shows_its_label():
    """No-break spaces precede the label, because LibreOffice drops other spaces in a formula."""
    assert re.findall(r"\\text\{ (\(\d\))\} \$\$", PROSE) == ["(1)"]
    assert set(re.findall(r" (\(\d\))", PROSE)) == {"(1)"}


def select_forward_from(first, model, M, y):
    """Return the final score and the step count of forward selection from feature `first`."""
    order = [first, *np.delete(np.arange(M.shape[1]), first)]  # Index 0 wins the first tie.
    actual = main.forward_selection(main.restrict_model(model, order), M.take_columns(order), y)
    return round(actual.accuracy[-1] * len(y)), len(actual.feature_indices)


@for_each_dataset
def test_report_range_matches_other_first_words(dataset):
    answers = main.solve(*load_dataset(dataset))
    inputs = get_selection_inputs(answers)
    correct_counts, words = zip(
        *(select_forward_from(j, **inputs) for j in range(len(answers.Vr))), strict=True
    )
    assert f"from {min(correct_counts) / 1112:.0%} to {max(correct_counts) / 1112:.0%}" in PROSE
    assert f"with {min(words)} to {max(words)} words" in PROSE


def test_report_prose_has_no_dataset_specific_number():
    # These hold for both datasets, and equal a number of one by chance.
    prose = PROSE.replace(r"$\alpha = 0.01$ classifies 1,097", "").replace("hold 11%", "")
    numbers = set(re.findall(r"\d[\d,.]*\d", prose.replace("$", " ")))
    differing = {*cells for cells in RESULTS.values() if len(set(cells)) > 1} - {"10"}  # min_count
    assert "1,062" in numbers
    assert numbers & differing == set()


def test_report_links_only_to_generated_figures(bundled_run):
    links = re.findall(r"\]\((.*?)\)", read_page(REPORT))
    assert sorted(links) == sorted(path.name for path in bundled_run.output_directory.glob("*.png"))


def test_report_names_existing_functions():
    names = set(re.findall(r"`(?:NaiveBayes\.)?(\w+_\w+|train|score|predict)`", PROSE))
    assert names - {*dir(main), *dir(main.NaiveBayes)} == {"quadrant_purity"}


def test_report_formulas_avoid_forms_that_break_libreoffice():
    formulas = " ".join(re.findall(r"\$+([^$]+)\$+", PROSE))
    bare_bracket_before_power = r"(?<!\\right)\)\^"
    bare_bracket_after_sum = r"\\(?:sum|prod)\S* \("
    for form in bare_bracket_before_power, bare_bracket_after_sum, r"\\setminus":
        assert re.findall(form, formulas) == []


@pytest.mark.parametrize("alpha", [1, 0.25])
def test_log_theta_is_dirichlet_posterior_mode(alpha):
    T = np.array([3, 0])

    def compute_negative_log_posterior(p):
        theta = np.array([p, 1 - p])
        return -stats.dirichlet.logpdf(theta, [alpha + 1] * 2) - T @ np.log(theta)

    mode = optimize.minimize_scalar(
        compute_negative_log_posterior, bounds=(0, 1), method="bounded"
    ).x
    theta = np.exp(main.NaiveBayes(np.ones(2), np.array([T, T]), alpha).log_theta())
    assert theta[0, 0] == pytest.approx(mode, abs=1e-4)
    assert r"every parameter equal to** $\alpha + 1$" in PROSE


@pytest.mark.parametrize(("name", "alpha"), [("MLE", 0), ("Laplace", 1)])
def test_report_worked_example_matches_model(name, alpha):
    pattern = "hams `(.*?)` and `(.*?)`, and on the spam `(.*?)`.*? the message `(.*?)`"
    answers = main.solve(map(str.split, re.search(pattern, PROSE).groups()), [0, 0, 1, 0], 3)
    model, message = main.NaiveBayes(answers.model.N, answers.model.T, alpha), answers.M[3:]
    rows = parse_tables(REPORT)["Word"]
    printed = np.array([[float(Fraction(cell)) for cell in row] for row in rows.values()]).T
    assert list(rows) == list(answers.vocabulary)
    assert printed[:2].tolist() == model.T.tolist()
    assert printed[2 + 2 * alpha :][:2] == pytest.approx(np.exp(model.log_theta()))
    *sums, prediction = parse_tables(REPORT)["Model"][name]
    for cell, [score] in zip(sums, model.log_joint(message), strict=True):
        factors, result = re.fullmatch(r"log\((.*)\) = (.*)", cell).groups()
        assert math.prod(map(Fraction, factors.split(" · "))) == pytest.approx(math.exp(score))
        assert result == f"{score:.2f}".replace("inf", "∞").replace("-", "−")
    assert prediction == ("spam" if model.predict(message)[0] else "ham")


def assert_pseudocode_matches(model, M, y):
    [code] = find_code_blocks(REPORT, "python")
    score = cache(lambda *words: main.score(model, M, y, list(words)))
    exec(code, names := {"Vr": list(range(M.shape[1])), "A": lambda S: score(*S) / len(y)})
    assert len(code.splitlines()) == 5
    assert names["S"] == main.forward_selection(model, M, y).feature_indices.tolist()


@pytest.mark.parametrize("seed", range(30))
def test_report_pseudocode_matches_forward_selection_on_ties(seed):
    counts, y, test_counts, y_true, alpha = generate_tied_corpus(seed)
    assert_pseudocode_matches(
        train_on_dense(counts, y, alpha), to_sparse(test_counts), np.array(y_true)
    )


@for_each_dataset
def test_retraining_for_each_candidate_and_each_k_gives_same_selections(dataset):
    answers = main.solve(*load_dataset(dataset))
    inputs = get_selection_inputs(answers)
    ranked = answers.frequency.feature_indices
    scores = [main.score(**inputs, feature_indices=ranked[:k]) for k in range(1, len(ranked) + 1)]
    assert answers.frequency.accuracy.tolist() == [score / 1112 for score in scores]
    assert_pseudocode_matches(**inputs)
