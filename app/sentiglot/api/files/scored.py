"""A file with each row's result added."""

import codecs
from collections.abc import Iterator

from sentiglot.analyser import Analyser
from sentiglot.api.files.parameters import ScoredFileQuery
from sentiglot.api.files.upload import Upload, plan_for
from sentiglot.formats.results import ScoredTable
from sentiglot.formats.writers import WRITERS
from sentiglot.jobs import BATCH, Job


def scored_file(analyser: Analyser, upload: Upload, query: ScoredFileQuery) -> Iterator[bytes]:
    """What `sentiglot score --bom` writes. A fault of the file is raised before the first piece."""
    on_bad_row = (lambda line, fault: None) if query.skip_bad_rows else None
    with upload.table(on_bad_row) as table:
        text_at = plan_for(table, query).text_at
        characters = sum(len(cells[text_at]) for _, cells in upload.rows(table))
        analyser.limits.check_work(query.method, characters)
    with upload.table(on_bad_row) as table:
        added = [field.strip() for field in query.add.split(",") if field.strip()]
        plan = plan_for(table, query).yielding(added)
        layout, job = ScoredTable(table.header, plan.fields(added)), Job(analyser, plan)
        scored = job.run(table.batches(BATCH), workers=1)
        batches = (layout.batch(rows, results) for rows, results, _ in scored)
        pieces = WRITERS[query.format](layout.columns, batches)
        yield (codecs.BOM_UTF8 if query.format == "csv" else b"") + next(pieces, b"")
        yield from pieces
