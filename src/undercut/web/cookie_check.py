"""Finds out whether a browser keeps cookies, before a seat is given to it and lost for good."""

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from undercut.web.addresses import is_encrypted
from undercut.web.rendering import render

_TRIAL_COOKIE = "undercut_trial"
_TRIAL_SECONDS = 60


def cookie_detour(request: Request, back_to: str) -> Response | None:
    """For a newcomer's form: None to go on, or else the answer to give.

    The browser is handed a cookie and told to post the same form again. A program, which doesn't
    ask for a page, is spared that.
    """
    if _TRIAL_COOKIE in request.cookies or "text/html" not in request.headers.get("accept", ""):
        return None
    response: Response
    if "cookie" in request.query_params:
        response = render("cookie_needed.html", status=403, back_to=back_to)
    else:
        response = RedirectResponse(f"{request.url.path}?cookie=sent", 307)
    # On the refusal too, so that a reload works once cookies are allowed.
    secure = is_encrypted(request)
    response.set_cookie(_TRIAL_COOKIE, "1", _TRIAL_SECONDS, httponly=True, secure=secure)
    return response


def end_trial(request: Request, response: Response) -> None:
    if _TRIAL_COOKIE in request.cookies:
        response.delete_cookie(_TRIAL_COOKIE, httponly=True, secure=is_encrypted(request))
