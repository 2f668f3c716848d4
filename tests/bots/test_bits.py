import doctest

import pytest

from tests.positions import held
from undercut.bots.kernels import bits as kernel_bits
from undercut.rules import bits
from undercut.rules.cards import card_named, cards_in

NOTATION = {"cards": held, "cards_in": cards_in, "card": lambda text: card_named(text).index}


@pytest.mark.parametrize("module", [bits, kernel_bits], ids=["rules", "kernels"])
def test_every_helper_has_an_example_that_runs(module):
    helpers = doctest.DocTestFinder(exclude_empty=False).find(module)[1:]
    without_examples = {each.name.split(".")[-1] for each in helpers if not each.examples}
    # Python can't call the two intrinsics.
    assert without_examples <= {"_popcount", "_trailing_zeros", "count", "first_index"}
    failed, attempted = doctest.testmod(module, extraglobs=NOTATION)
    assert (failed, attempted > 0) == (0, True)
