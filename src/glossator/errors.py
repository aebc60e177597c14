"""The one exception that Glossator raises on purpose."""


class InputError(Exception):
    """A paper, record, recipe or model cannot be used. The message is one line with the cause."""
