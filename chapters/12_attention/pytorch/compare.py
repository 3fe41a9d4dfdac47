"""Checks your softmax, layer normalisation and attention against PyTorch's, and times both."""

import argparse
import sys
from pathlib import Path

import operators


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--solutions", action="store_true", help="use the finished steps")
    source.add_argument(
        "--from",
        dest="folder",
        metavar="DIR",
        type=Path,
        default=operators.WORKSPACE,
        help="use the step files in DIR, instead of your workspace",
    )
    arguments = parser.parse_args()
    try:
        operators.load(operators.SOLUTIONS if arguments.solutions else arguments.folder)
    except operators.Unavailable as lack:
        print(f"error: {lack}", file=sys.stderr)
        return 2

    import contests  # only now, since it imports PyTorch

    return 0 if contests.run_all() else 1


if __name__ == "__main__":
    sys.exit(main())
