"""Writing many documents, with Typst at work on some while Python prepares the next."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from quizgen.files.writing import write_atomically
from quizgen.printing.document import Document, Layout
from quizgen.printing.printers import PRINTERS, Finish

THREADS = 2
_LONG_DOCUMENT = 600  # items


def with_ending(stem: Path, file_format: str) -> Path:
    return stem.with_name(f"{stem.name}.{file_format}")


def print_documents(
    documents: Iterable[tuple[Path, Document]],
    layout: Layout,
    formats: Sequence[str],
    threads: int = THREADS,
    write: Callable[[Path, bytes], None] = write_atomically,
) -> list[Path]:
    """Write each document in each format, at its path with the format's ending added."""
    written = []
    running: list[Future[None]] = []

    def finish_and_write(path: Path, finish: Finish) -> None:
        write(path, finish())

    def wait_until(most_running: int) -> None:
        while len(running) > most_running:
            running.pop(0).result()

    with ThreadPoolExecutor(threads) as typesetters:
        for stem, document in documents:
            # A long document needs all the memory that we allow, so it is typeset alone.
            is_long = sum(len(booklet.items) for booklet in document.booklets) > _LONG_DOCUMENT
            for name in formats:
                written.append(with_ending(stem, name))
                finish = PRINTERS[name](document, layout)
                wait_until(0 if is_long else threads)
                running.append(typesetters.submit(finish_and_write, written[-1], finish))
                wait_until(0 if is_long else threads)
        wait_until(0)
    return written
