"""Builds a folder of corpora from openly licensed sources. A rerun fetches only what is missing."""

import argparse
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from training.collecting.downloads import FORMATS, LINES, NOTICE, download
from training.collecting.folder import CorporaFolder, write_lines
from training.collecting.repositories import add_repositories, repository
from training.collecting.sources import PUBLIC_SOURCES, Download, Repository, Source, read_sources
from training.data.readers import numbered_lines
from training.errors import TrainingError, exit_status
from training.stages import Stages


def _fetch(stages: Stages, source: Source) -> Path:
    if isinstance(source, Repository):
        return stages.run(repository, 1, source)
    return stages.run(download, 1, source)


def _add_download(folder: CorporaFolder, source: Download, part: Path) -> dict[str, object]:
    if (part / NOTICE).exists():
        shutil.copyfile(part / NOTICE, folder.path / f"{source.name}-{NOTICE}")
    lines = [line for _, line in numbered_lines(part / LINES)]
    return folder.add(source.name, FORMATS[source.format].kind, lines, licence=source.licence)


def _credits(sources: Sequence[Source]) -> Iterator[str]:
    yield "# Sources\n\nThe corpora are selections from these works, without their markup.\n"
    yield "| Name | By | Address | Licence |\n|---|---|---|---|"
    for source in sources:
        # This file goes into the bundle, so a password in an address must not.
        url = re.sub(r"(?<=://)[^/]*@", "", source.url)
        if isinstance(source, Repository):
            origin = f"Its contributors | {url} at {source.commit}"
        else:
            origin = f"{source.credit} | {url}"
        yield f"| {source.name} | {origin} | {source.licence} |"


def _assemble(folder: CorporaFolder, parts: Sequence[tuple[Source, Path]]) -> None:
    tables = [
        *add_repositories(folder, [(s, part) for s, part in parts if isinstance(s, Repository)]),
        *(_add_download(folder, s, part) for s, part in parts if isinstance(s, Download)),
    ]
    write_lines(folder.path / "SOURCES.md", _credits([source for source, _ in parts]))
    folder.list_corpora(tables)


def _run(options: argparse.Namespace) -> int:
    sources = read_sources(options.sources)
    if unknown := set(options.only) - {source.name for source in sources}:
        raise TrainingError(f"{options.sources} has no source named {min(unknown)}")
    sources = [source for source in sources if source.name in options.only or not options.only]
    if options.list:
        print(*(f"{s.name}\t{s.licence}\t{s.url}" for s in sources), sep="\n")
        return 0
    folder = CorporaFolder(options.out, "training.gather")
    folder.claim()
    stages = Stages(options.out.resolve() / "parts")
    parts, failed = [], []
    for number, source in enumerate(sources, 1):
        print(f"[{number}/{len(sources)}] {source.name}", file=sys.stderr)
        try:
            parts.append((source, _fetch(stages, source)))
        except Exception as error:  # Whatever a host sends, it must not cost the other sources.
            print(f"{source.name} failed: {source.url}: {error}", file=sys.stderr)
            failed.append(source.name)
    if not parts:
        raise TrainingError("no source could be fetched")
    _assemble(folder, parts)
    if failed:
        print(f"Missing: {', '.join(failed)}. The same command tries again.", file=sys.stderr)
    print(f"To train on it: python -m training.all --data {options.out}")
    return 1 if failed else 0


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m training.gather", description=__doc__)
    add = parser.add_argument
    add("--out", type=Path, default="build/public", metavar="DIR", help="(default: build/public)")
    add("--sources", type=Path, default=PUBLIC_SOURCES, metavar="FILE", help="a list of your own")
    add("--only", nargs="+", default=[], metavar="NAME", help="build from these sources alone")
    add("--list", action="store_true", help="print the sources and their licences; fetch nothing")
    return exit_status(lambda: _run(parser.parse_args(arguments)))


if __name__ == "__main__":
    sys.exit(main())
