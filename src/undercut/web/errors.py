"""Every refusal has a code and a message: as JSON for programs, as a page for people."""

import math
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection

from undercut.cluster.metrics import REFUSALS
from undercut.cluster.problems import report
from undercut.rules.errors import GinError
from undercut.store.errors import StoreError
from undercut.table.refusal import RefusedError
from undercut.web.rendering import render

_STATUS_OF = {
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "full": 409,
    "illegal": 409,
    "stale": 409,
    "damaged": 410,
    "expired": 410,
    "too_large": 413,
    "malformed": 422,
    "rate_limited": 429,
    "unavailable": 503,
}
_CODE_OF = {status: code for code, status in _STATUS_OF.items()}
_TITLE_OF = {
    "not_found": "Nothing here",
    "full": "This table is full",
    "expired": "This table has closed",
    "damaged": "This game can't be opened",
    "rate_limited": "Not so fast",
    "unavailable": "Back in a moment",
}
# For a limit that frees up when the player does something, rather than with time.
_USUAL_RETRY = 30


class Problem(BaseModel):
    """Why a request was refused."""

    code: str
    message: str


_PROBLEM = {"content": {"application/json": {"schema": Problem.model_json_schema()}}}
# For the OpenAPI spec.
PROBLEMS: dict[int | str, dict[str, Any]] = {"4XX": _PROBLEM, 503: _PROBLEM}


def refusal(connection: HTTPConnection, code: str, message: str) -> Response:
    status = _STATUS_OF[code]
    REFUSALS.labels(code).inc()
    if connection.scope["path"].startswith(("/api/", "/page/", "/healthz")):
        return JSONResponse({"code": code, "message": message}, status)
    title = _TITLE_OF.get(code, "That didn't work")
    return render("message.html", status=status, title=title, message=message)


def explain(connection: HTTPConnection, error: Exception) -> Response:
    match error:
        case RefusedError():
            response = refusal(connection, error.code, error.message)
            if error.code == "rate_limited":
                response.headers["Retry-After"] = str(math.ceil(error.retry_after or _USUAL_RETRY))
            return response
        case RequestValidationError():
            first = error.errors()[0]
            field = ".".join(part for part in first["loc"][1:] if isinstance(part, str)) or "body"
            return refusal(connection, "malformed", f"{field!r:.60}: {first['msg']}.")
        case HTTPException():
            code = _CODE_OF.get(error.status_code, "malformed")
            plain = HTTPStatus(error.status_code).phrase
            message = "There is no such page." if code == "not_found" else error.detail or plain
            response = refusal(connection, code, message)
            response.headers.update(error.headers or {})
            return response
        case ClientDisconnect():
            return Response(status_code=HTTPStatus.BAD_REQUEST)
        case StoreError():
            report("request_interrupted", cause=str(error))
            return refusal(connection, "unavailable", "The database is unavailable. Try again.")
        case _:
            return refusal(connection, "malformed", str(error))


def explain_errors(app: FastAPI) -> None:
    ours = (RefusedError, StoreError, GinError)
    for kind in (*ours, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, explain)
