"""Starts the template process: python -m autograder.sandbox DESCRIPTOR"""

import sys

from autograder.sandbox import paths

if __name__ == "__main__":
    paths.intercept()  # Before any library takes its own hold on `open`.

    from autograder.sandbox.template import main

    main(int(sys.argv[1]))
