import doctest
import re
from pathlib import Path

from undercut.records.reader import read_record
from undercut.rules import hollywood
from undercut.web import limits, spreadsheet

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"


def test_the_python_examples_run():
    result = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_examples_in_docstrings_run():
    for module in (hollywood, spreadsheet):
        result = doctest.testmod(module)
        assert (result.failed, result.attempted > 0) == (0, True)


def test_the_example_record_verifies():
    example = re.search(r"```text\n(.*?)```", (DOCS / "records.md").read_text(), re.S)[1]
    assert len(read_record(example.encode()).deals) == 1


def test_the_stated_rates_are_the_real_ones():
    rows = re.findall(
        r"\| (?:player|address) \| (\S+) \| (\S+) \|", (DOCS / "hosting.md").read_text()
    )
    rates = [rate for rate in vars(limits).values() if isinstance(rate, limits.Rate)]
    assert rows == [(f"{rate.burst:,}", f"{rate.a_minute:,}") for rate in rates]


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *DOCS.glob("*.md")):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)
