import json
import sys

from visualizer.cli import options
from visualizer.running.timeline import start, trace

_OF_THE_PICTURE = ("notices.made_up", "notices.sample", "notices.view")


def main(arguments: list[str]) -> None:
    parser = options.parser("trace", "Prints every state as a line of JSON.")
    parser.add_argument("--last", action="store_true", help="print only the final state")
    request, flags = options.parse(parser, arguments)
    run, say = start(request), request.lesson.say(request.lang)
    for notice in run.inputs.notices:
        if notice.key not in _OF_THE_PICTURE:
            print(notice.text(say), file=sys.stderr)
    for state in trace(request, last=flags.last, run=run):
        print(json.dumps(state, allow_nan=False))
