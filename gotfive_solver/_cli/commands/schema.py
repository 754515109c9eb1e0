"""The `schema` command: prints the JSON Schema of the game file."""

import json

from gotfive_solver._cli.output import write_out
from gotfive_solver._formats.schema import json_schema


def command() -> None:
    write_out(json.dumps(json_schema(), indent=2) + "\n")
