import argparse
import secrets


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("langkah serve", description="Serves the lessons and prints the link.")
    parser.add_argument("--port", type=int, default=8866)
    parser.add_argument("--no-browser", action="store_true", help="do not open the link")
    parser.add_argument("--token", default=secrets.token_urlsafe(18), help="the lecturer's; random by default")
    flags = parser.parse_args(arguments)

    from visualizer.server.app import Options, serve

    serve(Options(flags.token, flags.port, not flags.no_browser))
