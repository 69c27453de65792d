"""The one exception that the training command reports without a traceback."""


class TrainingError(Exception):
    """Something that the user can mend. The message says what and where."""
