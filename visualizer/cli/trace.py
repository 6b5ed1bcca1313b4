import json

from visualizer.cli import options
from visualizer.running.timeline import trace


def main(arguments: list[str]) -> None:
    parser = options.parser("trace", "Prints every state as a line of JSON.")
    parser.add_argument("--last", action="store_true", help="print only the final state")
    request, flags = options.parse(parser, arguments)
    for state in trace(request, last=flags.last):
        print(json.dumps(state, allow_nan=False))
