"""The report: one list of blocks, written as HTML or as a PDF."""

from pathlib import Path

from core.errors import Progress, no_progress
from core.export.report.content import report_of
from core.export.report.html_report import as_html
from core.files import write_bytes
from core.project import Project
from core.snapshot import Snapshot


def save_report(
    project: Project, snapshot: Snapshot, path: Path, progress: Progress = no_progress
) -> None:
    report = report_of(project, snapshot, lambda share: progress(share / 2))
    if path.suffix.lower() == ".pdf":
        from core.export.report.pdf_report import as_pdf as write  # ReportLab is slow to import.
    else:
        write = as_html
    write_bytes(path, write(report, lambda share: progress((1 + share) / 2)))
