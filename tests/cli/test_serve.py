import argparse

import pytest

from dtree_core import DataError
from dtree_core.cli import serve


def parsed(*arguments):
    parser = argparse.ArgumentParser()
    serve.add_arguments(parser)
    return parser.parse_args(arguments)


def test_only_this_computer_is_served_unless_asked():
    assert serve.streamlit_arguments(parsed())[2:] == ["--server.address=127.0.0.1"]
    arguments = serve.streamlit_arguments(
        parsed("--host", "0.0.0.0", "--port", "9000", "--no-browser")
    )
    assert {"--server.address=0.0.0.0", "--server.allowedHosts=*"} < set(arguments)
    assert {"--server.port=9000", "--server.headless=true"} < set(arguments)


@pytest.mark.parametrize("arguments", [["nothing.csv"], ["--port", "70000"]])
def test_bad_arguments_are_reported_before_a_server_starts(arguments):
    with pytest.raises(DataError, match=arguments[-1]):
        serve.run(parsed(*arguments))
