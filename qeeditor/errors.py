"""The one kind of error whose message is meant for the user."""


class UserError(Exception):
    """Something the user can put right. The message names the cause and, if it can, the fix."""
