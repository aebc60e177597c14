"""A paper from arXiv, fetched as its rules for programs ask."""

import os
import re
import tempfile
import threading
import time
import zlib
from contextlib import suppress
from email.message import Message
from http.client import HTTPException, HTTPResponse
from importlib.metadata import version
from pathlib import Path
from typing import IO
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from glossator.errors import InputError

SERVER = "https://export.arxiv.org"
"""The host that arXiv sets aside for programs. GLOSSATOR_ARXIV_URL names another."""
PAUSE = 3.0
"""Seconds between requests."""
SILENCE = 30.0
"""Seconds that the server may send nothing."""
LONGEST = 300.0
"""Seconds that one download may take."""
LARGEST = 100_000_000
"""Bytes in one download."""

_IDENTIFIER = re.compile(
    r"(?:\d{4}\.\d{4,5}|[a-z]+(?:-[a-z]+)?(?:\.[A-Z]{2})?/\d{7})(?:v[1-9]\d*)?", re.ASCII
)
_ONE_AT_A_TIME = threading.Lock()


def fetch(identifier: str) -> tuple[str, bytes]:
    """A file name and the source of the paper, or its PDF if it has no TeX source."""
    identifier = re.sub("^arxiv:", "", identifier.strip(), flags=re.IGNORECASE).strip()
    if not _IDENTIFIER.fullmatch(identifier):
        raise InputError(
            f"{identifier!r} is no arXiv identifier; write arxiv:2401.01234 or arxiv:hep-th/9901001"
        )
    stem = identifier.replace("/", "_")
    # 403 is also the answer when authors withhold their source.
    source = _get("src", identifier, absent=(403, 404, 410))
    if suffix := _suffix(source):
        return stem + suffix, source
    pdf = _get("pdf", identifier, absent=(404, 410))
    if not pdf.startswith(b"%PDF"):
        raise InputError(f"arXiv has no source or PDF for {identifier}; check the identifier")
    return f"{stem}.pdf", pdf


def _suffix(source: bytes) -> str | None:
    """None for what is neither TeX nor PDF, such as PostScript or a notice of withdrawal."""
    if source.startswith(b"%PDF"):
        return ".pdf"
    head, packed = source, ""
    with suppress(zlib.error):
        head, packed = zlib.decompressobj(wbits=31).decompress(source, 1_000_000), ".gz"
    if head[257:262] == b"ustar":
        return f".tar{packed}"
    is_tex = re.search(rb"\\(?:document(?:class|style)|begin|input|def)\b", head)
    return f".tex{packed}" if is_tex and not head.startswith(b"%!") else None


def _get(kind: str, identifier: str, absent: tuple[int, ...]) -> bytes:
    """Empty if the server answers with a status in `absent`."""
    server = os.environ.get("GLOSSATOR_ARXIV_URL", SERVER).rstrip("/")
    if urlsplit(server).scheme not in ("http", "https"):
        raise InputError(f"GLOSSATOR_ARXIV_URL is {server!r}, which is no http or https address")
    agent = {"User-Agent": f"Glossator/{version('glossator')} (one paper at a reader's request)"}
    request = Request(f"{server}/{kind}/{identifier}", headers=agent)
    try:
        with _ONE_AT_A_TIME:
            _wait_for_turn(request.host)
            with build_opener(_Redirects).open(request, timeout=SILENCE) as response:
                return _body(response, identifier)
    except HTTPError as error:
        error.close()
        if error.code in absent:
            return b""
        raise InputError(
            f"arXiv did not give {identifier} (HTTP {error.code}); try again later"
        ) from error
    except (OSError, HTTPException) as error:
        cause = " ".join(str(getattr(error, "reason", error)).split())
        raise InputError(f"cannot fetch {identifier} from {request.host}: {cause}") from error


def _body(response: HTTPResponse, identifier: str) -> bytes:
    deadline = time.monotonic() + LONGEST
    body = bytearray()
    while len(body) + (response.length or 0) <= LARGEST:
        if not (chunk := response.read1(1 << 16)):
            if response.length:
                raise InputError(f"the download of {identifier} was cut off; try again")
            return bytes(body)
        body += chunk
        if time.monotonic() > deadline:
            raise InputError(f"the download of {identifier} took more than {LONGEST:g} seconds")
    raise InputError(f"{identifier} is larger than {LARGEST / 1e6:g} MB; download it yourself")


def _wait_for_turn(host: str) -> None:
    """The time of the last request is a file's, so that commands in a loop keep the pause too."""
    owner = re.sub(r"\W", "_", f"{Path.home().name}-{host}")
    stamp = Path(tempfile.gettempdir(), f"glossator-arxiv-{owner}")
    with suppress(FileNotFoundError):
        time.sleep(min(PAUSE, max(0.0, stamp.stat().st_mtime + PAUSE - time.time())))
    stamp.touch()


class _Redirects(HTTPRedirectHandler):
    """A redirect is a request like any other, and stays with arXiv."""

    max_redirections = 3

    def redirect_request(
        self, req: Request, fp: IO[bytes], code: int, msg: str, headers: Message, newurl: str
    ) -> Request | None:
        old, new = urlsplit(req.full_url), urlsplit(newurl)
        is_arxiv = new.scheme == "https" and f".{new.hostname}".endswith(".arxiv.org")
        if new[:2] != old[:2] and not is_arxiv:
            raise InputError(
                f"{old.netloc} sent the download on to another server; it was not followed"
            )
        _wait_for_turn(req.host)
        return Request(newurl, headers=req.headers)
