import pytest

from croupier.chains.evm.artefact import Artefact
from tests.artefacts import compile_source, compiled_sources

pytestmark = pytest.mark.system


@pytest.mark.parametrize("source", compiled_sources(), ids=lambda source: source.name)
def test_the_shipped_artefact_is_what_the_source_compiles_to(source):
    assert Artefact.of(source) == Artefact(**compile_source(source)), (
        "run `python -m tests.artefacts`"
    )


def test_there_are_artefacts_to_compare():
    assert {"demo_token.vy", "multicall.vy"} <= {source.name for source in compiled_sources()}
