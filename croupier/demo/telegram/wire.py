"""The Bot API's JSON and its errors."""

from typing import Any

Json = dict[str, Any]


class ApiError(Exception):
    def __init__(self, code: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.code = code
        self.body = present(
            ok=False, error_code=code, description=description, parameters=parameters or None
        )


def bad_request(detail: str, **parameters: int) -> ApiError:
    return ApiError(400, f"Bad Request: {detail}", **parameters)


def forbidden(detail: str) -> ApiError:
    return ApiError(403, f"Forbidden: {detail}")


def too_many_requests(seconds: int) -> ApiError:
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


def present(**fields: Any) -> Json:
    """Telegram leaves out the fields that have no value."""
    return {name: value for name, value in fields.items() if value is not None}
