import gzip
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from glossator.errors import InputError
from glossator.readers import arxiv, read_document

TEX = gzip.compress(b"\\documentclass{article}\\begin{document}Text.\\end{document}")
TAR = gzip.compress(bytes(257) + b"ustar")
PDF = b"%PDF-1.5"
SOURCE, PRINTED = "/src/2401.01234", "/pdf/2401.01234"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers["User-Agent"]))
        status, headers, body = self.server.pages.get(self.path, (404, {}, b""))
        if status is None:
            self.server.closing.wait()
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    """Every test talks to this server alone, and notes its pauses instead of taking them."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as local:
        local.pages, local.asked, local.pauses, local.closing = {}, [], [], threading.Event()
        monkeypatch.setenv("GLOSSATOR_ARXIV_URL", f"http://127.0.0.1:{local.server_port}")
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
        monkeypatch.setattr(arxiv.time, "sleep", local.pauses.append)
        threading.Thread(target=local.serve_forever, args=[0.01]).start()
        yield local
        local.closing.set()
        local.shutdown()


@pytest.mark.parametrize(("body", "suffix"), [(TEX, "tex.gz"), (TAR, "tar.gz"), (PDF, "pdf")])
def test_the_source_takes_one_request(server, body, suffix):
    server.pages["/src/hep-th/9901001v2"] = 200, {}, body
    assert arxiv.fetch("arXiv:hep-th/9901001v2") == (f"hep-th_9901001v2.{suffix}", body)
    ((_, agent),) = server.asked
    assert agent.startswith("Glossator/")
    assert server.pauses == []


@pytest.mark.parametrize("source", [(404, {}, b""), (200, {}, gzip.compress(b"%!PS \\def"))])
def test_without_source_the_pdf_comes_after_a_pause(server, monkeypatch, source):
    monkeypatch.setattr(arxiv, "PAUSE", 1000)
    server.pages.update({SOURCE: source, PRINTED: (200, {}, PDF)})
    assert arxiv.fetch("2401.01234") == ("2401.01234.pdf", PDF)
    assert server.pauses == [pytest.approx(1000, rel=0.1)]


def test_a_redirect_on_the_same_server_is_followed(server):
    server.pages.update({SOURCE: (301, {"Location": "/new"}, b""), "/new": (200, {}, TEX)})
    assert arxiv.fetch("2401.01234")[1] == TEX
    assert len(server.pauses) == 1


def test_a_redirect_to_another_name_is_refused(server):
    server.pages[SOURCE] = 302, {"Location": f"http://localhost:{server.server_port}/new"}, b""
    with pytest.raises(InputError, match="another server"):
        arxiv.fetch("2401.01234")
    assert len(server.asked) == 1


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ((404, {}, b""), "no source or PDF"),
        ((429, {}, b""), "HTTP 429"),
        ((200, {}, bytes(2000)), "larger than"),
        ((200, {"Content-Length": "5000"}, b""), "larger than"),
        ((200, {"Content-Length": "500"}, TEX), "cut off"),
    ],
)
def test_failures_name_the_cause(server, monkeypatch, page, cause):
    monkeypatch.setattr(arxiv, "LARGEST", 1000)
    server.pages[SOURCE] = page
    with pytest.raises(InputError, match=cause):
        arxiv.fetch("2401.01234")


@pytest.mark.parametrize(
    ("limit", "seconds", "page", "cause"),
    [("SILENCE", 0.05, (None, {}, b""), "timed out"), ("LONGEST", -1, (200, {}, TEX), "took more")],
)
def test_a_slow_server_is_left(server, monkeypatch, limit, seconds, page, cause):
    monkeypatch.setattr(arxiv, limit, seconds)
    server.pages[SOURCE] = page
    with pytest.raises(InputError, match=cause):
        arxiv.fetch("2401.01234")


@pytest.mark.parametrize("identifier", ["", "2401", "../2401.01234", "2401.01234?x"])
def test_a_wrong_identifier_asks_nothing(server, identifier):
    with pytest.raises(InputError, match="no arXiv identifier"):
        arxiv.fetch(identifier)
    assert server.asked == []


def test_an_identifier_is_a_paper(server):
    server.pages[SOURCE] = 200, {}, TEX
    (sentence,) = read_document("arxiv:2401.01234").sentences
    assert (sentence.text, sentence.location.file) == ("Text.", "2401.01234.tex")
