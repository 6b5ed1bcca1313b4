import argparse

from visualizer.exports import site


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("langkah site", description="Writes every lesson and example as a static site.")
    parser.add_argument("folder", metavar="DIR")
    parser.add_argument("lessons", nargs="*", metavar="LESSON", help="only these: names, or .py files")
    flags = parser.parse_args(arguments)
    print(site(flags.folder, flags.lessons))
