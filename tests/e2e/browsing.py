"""Plain HTTP requests, with no proxy and no following of redirects."""

import http.client
from types import SimpleNamespace
from urllib.parse import urlsplit

from hosting import PATIENCE_SECONDS


def fetch(url, method="GET", body=None, **headers):
    """The answer's `status`, `headers` and `body`."""
    parts = urlsplit(url)
    link = http.client.HTTPConnection(parts.hostname, parts.port, timeout=PATIENCE_SECONDS)
    try:
        link.request(method, url.partition(parts.netloc)[2], body, headers)
        answer = link.getresponse()
        return SimpleNamespace(status=answer.status, headers=answer.headers, body=answer.read())
    finally:
        link.close()
