"""Who may use the table: scripts send its key, and browsers hold it in a cookie."""

import hashlib
import hmac

from flask import Flask, redirect, render_template, request
from flask.typing import ResponseReturnValue

OPEN_TO_ALL = {"api.health", "static"}
COOKIE_SECONDS = 400 * 24 * 3600  # as long as browsers allow


def require_key(app: Flask, key: str) -> None:
    # Cookies ignore ports, so two tables on one computer need different names.
    cookie = f"table-{hashlib.sha256(key.encode()).hexdigest()[:6]}"

    def is_key(text: str | None) -> bool:
        typed = "".join((text or "").split()).lower()  # phones add capitals and spaces
        return hmac.compare_digest(typed.encode(errors="replace"), key.lower().encode())

    @app.before_request
    def check() -> ResponseReturnValue | None:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if request.endpoint in OPEN_TO_ALL or (scheme.lower() == "bearer" and is_key(token)):
            return None
        is_page = not request.path.startswith("/api/")
        if is_page and is_key(request.args.get("key")):
            response = redirect(request.path if request.endpoint else "/", 303)
            response.set_cookie(cookie, key, COOKIE_SECONDS, httponly=True, samesite="Lax")
            return response
        if is_key(request.cookies.get(cookie)):
            if request.method in ("GET", "HEAD") or _is_from_our_page():
                return None
            return {"error": "That request came from another site, so it was not applied."}, 403
        if is_page:
            return render_template("join.html", is_wrong="key" in request.args), 401
        sentence = "This table needs its key: scan its QR code, or send the key as a bearer token."
        return {"error": sentence}, 401, {"WWW-Authenticate": "Bearer"}


def _is_from_our_page() -> bool:
    return request.headers.get("Origin", "").partition("://")[2] == request.host
