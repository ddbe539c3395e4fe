"""Reading a request's JSON, and refusing it in JSON."""

import asyncio
import json
from typing import Any

from aiohttp import web

LARGEST_BODY = 4096
_BODY_SECONDS = 10


async def read_body(request: web.Request) -> dict[str, Any]:
    try:
        if (request.content_length or 0) > LARGEST_BODY:
            raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
        async with asyncio.timeout(_BODY_SECONDS):
            body = json.loads(await request.read())
    except TimeoutError:
        raise error(web.HTTPRequestTimeout, "The body did not arrive.") from None
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise error(web.HTTPBadRequest, 'The body must be a JSON object, such as {"text": "done", "prompt": "1-0"}.')
    return body


def error(kind: type[web.HTTPException], text: str) -> web.HTTPException:
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "10"}}.get(kind.status_code)
    return kind(text=json.dumps({"error": text, "lines": [text]}), content_type="application/json", headers=headers)
