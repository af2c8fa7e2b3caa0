"""The one error that is shown to users as a plain message."""


class UserError(Exception):
    """Something the user can mend. The message names the cause and the remedy."""


class ReadingWarning(UserWarning):
    """Some of a frame may have been misread, or not read."""
