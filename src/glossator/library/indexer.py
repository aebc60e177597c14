"""One run of `index`: find what has changed, have it read, and store each paper as it ends."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from glossator.errors import InputError
from glossator.library import store
from glossator.library.database import transaction
from glossator.library.fingerprints import Seen, fingerprint, reader_fingerprint
from glossator.library.pools import Pool
from glossator.library.results import Report
from glossator.library.tasks import Failure, Limits, Outcome, Task
from glossator.library.walk import Source, Walk
from glossator.progress import say, track
from glossator.readers.folder import Folder
from glossator.writers.safe import printable

_PATIENCE = 5  # seconds before asking whether a pool has grown


class Job(NamedTuple):
    source: Source
    fingerprint: bytes
    size: int


class Indexer:
    def __init__(self, db: Connection, models: Sequence[Path]) -> None:
        self.report = Report()
        self._db = db
        self._seen = Seen(db)
        self.reader = reader_fingerprint(models, self._seen.digest)

    def plan(self, paths: Sequence[Path]) -> list[Job]:
        """What must be read. The largest come first, so that none is left to run alone."""
        walk = Walk(paths, self._seen)
        sources = track(walk.sources, len(walk.sources), "Checking")
        jobs = [job for source in sources if (job := self._job(source))]
        self._seen.save()
        self.report.notes += map(store.as_text, walk.notes)
        self._tidy(paths, walk)
        return sorted(jobs, key=lambda job: -job.size)

    def run(self, jobs: list[Job], pool: Pool, limits: Limits) -> None:
        for job, outcome in track(_outcomes(jobs, pool, limits), len(jobs), "Reading"):
            if isinstance(outcome, Failure):
                self._fail(job.source, outcome.cause, job.fingerprint if outcome.lasting else None)
                continue
            with transaction(self._db):
                store.put(self._db, [(job.source.path, job.fingerprint, outcome)])
            self.report.stored += 1

    def _job(self, source: Source) -> Job | None:
        folder = Folder(source.root)
        paths = {name: path for name in source.needs if (path := folder.path_of(name))}
        try:
            if source.needs[0] not in paths:
                raise InputError("it is no plain file, or is a link out of its folder")
            digests = [(name, self._seen.digest(path)) for name, path in paths.items()]
            size = sum(path.stat().st_size for path in paths.values())
        except (InputError, OSError) as error:
            self._fail(source, str(error), None)
            return None
        job = Job(Source(source.root, tuple(paths)), fingerprint(self.reader, digests), size)
        return None if self._is_settled(job) else job

    def _is_settled(self, job: Job) -> bool:
        path = job.source.path
        sql = "SELECT fingerprint, failure, failed_fingerprint FROM papers WHERE path = ?"
        known = self._db.execute(sql, (os.fsencode(path),)).fetchone()
        stored, failure, failed = known or (None, None, None)
        if failure and failed == job.fingerprint:
            self._tell(path, failure)
            return True
        if stored != job.fingerprint and (known or not self._follow_move(job)):
            return False
        if failure:  # The change that failed has been undone.
            with transaction(self._db):
                store.set_failure(self._db, path, None, None)
        self.report.skipped += 1
        return True

    def _follow_move(self, job: Job) -> bool:
        sql = "SELECT path FROM papers WHERE fingerprint = ?"
        for (old,) in self._db.execute(sql, (job.fingerprint,)).fetchall():
            if not os.path.lexists(old):
                sql = "UPDATE OR IGNORE papers SET path = ?, failure = NULL,"
                sql += " failed_fingerprint = NULL WHERE path = ?"
                return bool(self._db.execute(sql, (os.fsencode(job.source.path), old)).rowcount)
        return False

    def _tidy(self, paths: Sequence[Path], walk: Walk) -> None:
        """A file that has become part of another paper would otherwise be stored twice."""
        stored = {n: one for path in paths for n, one in store.under(self._db, path).items()}
        for paper, path in stored.items():
            if path in walk.included:
                with transaction(self._db):
                    store.remove(self._db, paper)
                self.report.notes.append(f"{store.as_text(path)} is now part of another paper")
        if gone := sum(not os.path.lexists(path) for path in stored.values()):
            remedy = "`glossator papers --remove-missing` drops them"
            self.report.notes.append(f"papers kept though their files are gone: {gone}; {remedy}")

    def _fail(self, source: Source, cause: str, lasting: bytes | None) -> None:
        cause = cause.encode(errors="backslashreplace").decode()
        with transaction(self._db):
            store.set_failure(self._db, source.path, cause, lasting)
        self._tell(source.path, cause)

    def _tell(self, path: Path, cause: str) -> None:
        self.report.failed[store.as_text(path)] = cause
        say(printable(f"failed: {store.as_text(path)}: {cause}"))


def _outcomes(jobs: list[Job], pool: Pool, limits: Limits) -> Iterator[tuple[Job, Outcome]]:
    """Files are loaded only as the pool has room, so memory does not grow with their number."""
    waiting = jobs[::-1]
    running: dict[Future[Outcome], Job] = {}
    while waiting or running:
        for _ in range(min(pool.room() - len(running), len(waiting))):
            job = waiting.pop()
            folder = Folder(job.source.root)
            try:
                files = {store.as_text(name): folder[name] for name in job.source.needs}
            except InputError as error:
                yield job, Failure(str(error))
            except KeyError as error:
                yield job, Failure(f"{error} was removed while indexing ran")
            else:
                running[pool.submit(Task(files, limits))] = job
        for future in wait(running, _PATIENCE, FIRST_COMPLETED).done:
            yield running.pop(future), pool.result(future)
