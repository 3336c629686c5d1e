"""The options that `consult` and `checkdraft` share."""

from argparse import ArgumentParser


def add_setting(parser: ArgumentParser) -> None:
    parser.add_argument("--mode", help="a mode, or all; by default the current one")
    parser.add_argument("--project", help="for its decisions, and rules settled by project")
    parser.add_argument("--domain", help="for rules that were settled by domain")
    parser.add_argument("--json", action="store_true")
