"""`gec-lsp baseline`: records the documents' findings, so that `check` reports only new ones."""

from argparse import Namespace
from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path

from gec_lsp.checking.findings import Finding
from gec_lsp.cli.documents import Documents
from gec_lsp.cli.projects import Projects, absolute
from gec_lsp.cli.terminal import counted
from gec_lsp.project.baseline import BASELINE, write_baseline
from gec_lsp.project.folders import file_inside


def run(arguments: Namespace) -> int:
    documents = Documents(arguments)
    tops = [absolute(name) for name in arguments.paths]
    found: defaultdict[Path, dict[str, list[Finding]]] = defaultdict(dict)
    # A folder's baseline is written even if none of its files is left.
    for top in filter(Path.is_dir, tops):
        found[_folder_of_baseline(documents.projects, top, tops)] = {}
    with closing(documents.outcomes(documents.jobs())) as outcomes:
        for job, outcome in outcomes:
            path = absolute(job.name)
            folder = _folder_of_baseline(documents.projects, path.parent, tops)
            findings = job.suppressions.undismissed(outcome.review.findings)
            found[folder][path.relative_to(folder).as_posix()] = findings
    if documents.projects.have_problems:
        # Lines would be dropped for a rule that could not be read, or added for excluded files.
        documents.omissions.fail("no baseline was written, since the settings have a problem")
        return documents.close()

    def is_outdated(folder: Path, name: str) -> bool:
        path = folder / name
        if documents.omissions.errors and path.exists():
            return False  # It may be among the files that could not be read.
        # A hidden or ignored file was recorded by name, and this run has not looked at it.
        passed = path.exists() and not documents.project(str(path)).skips(path, None)
        return not passed and any(map(path.is_relative_to, tops))

    summary = []
    for folder, files in found.items():
        try:
            write_baseline(file_inside(folder, BASELINE), files, partial(is_outdated, folder))
        except ValueError as error:
            documents.omissions.fail(error)
            continue
        total = counted(sum(map(len, files.values())), "finding")
        summary.append(
            f"Recorded {total} from {counted(len(files), 'file')} in {folder / BASELINE}."
        )
    return documents.close(*summary)


def _folder_of_baseline(projects: Projects, folder: Path, tops: list[Path]) -> Path:
    """That of the nearest baseline. A new one goes as high as the run and its projects reach."""
    project = projects.at(folder)
    if project.baseline:
        return project.baseline.parent
    reach = {project.root, projects.at(Path.cwd()).root, *tops}
    return next((above for above in reversed(project.record_folders) if above in reach), folder)
