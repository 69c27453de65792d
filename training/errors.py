"""What the training commands report without a traceback."""

import sys
from collections.abc import Callable

from engine.bundle.manifest import ModelError


class TrainingError(Exception):
    """Something that the user can mend. The message says what and where."""


def exit_status(command: Callable[[], int | None]) -> int:
    """Runs a command, which returns nothing if it succeeds."""
    try:
        return command() or 0
    except (TrainingError, ModelError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted. Run the same command again to finish.", file=sys.stderr)
        return 130
