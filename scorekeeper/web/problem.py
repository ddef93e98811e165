"""A request that cannot be answered, for a reason other than the game's rules."""


class ProblemError(Exception):
    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message
