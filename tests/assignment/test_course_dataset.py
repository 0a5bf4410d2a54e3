"""A full run on the course's files, against the expected output files."""

import hashlib

from helpers.datasets import COURSE_DIRECTORY, get_input_options, needs_shared
from helpers.processes import GRADED_FILES

pytestmark = needs_shared


def test_outputs_match_expected_bytes(tmp_path, run_cli):
    summary = run_cli(*get_input_options(COURSE_DIRECTORY), "--out", str(tmp_path))
    for name in GRADED_FILES[1:]:
        assert (tmp_path / name).read_bytes() == (COURSE_DIRECTORY / "expected" / name).read_bytes()
    digest = hashlib.sha256((tmp_path / "feature_set.csv").read_bytes()).hexdigest()
    assert digest == (COURSE_DIRECTORY / "expected" / "feature_set.sha256").read_text().split()[0]
    for fact in "5,572 messages x 9,259 words", "(692 of", "1,097 words", "step 29", "k = 705":
        assert fact in summary
