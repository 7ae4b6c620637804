"""The two kinds of trouble that are nobody's grade."""


class UserError(Exception):
    """Something that whoever ran the command can put right. The message is one line."""


class GraderError(Exception):
    """A fault of the course or of the grading machine, never to be charged to a student."""
