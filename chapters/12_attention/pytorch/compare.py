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
    parser.add_argument("--json", action="store_true", help="print the times as JSON")
    arguments = parser.parse_args()
    try:
        operators.load(operators.SOLUTIONS if arguments.solutions else arguments.folder)
    except operators.Unavailable as lack:
        print(f"error: {lack}", file=sys.stderr)
        return 2

    import races  # only now, since it imports PyTorch

    all_right = races.run_for_json() if arguments.json else races.run_for_text()
    return 0 if all_right else 1


if __name__ == "__main__":
    sys.exit(main())
