"""How a file is to be read, scored and summarised. The names are those of the commands' options."""

from typing import Annotated, Literal

from pydantic import Field

from sentiglot.api.parameters import LexiconQuery, ReleaseQuery
from sentiglot.formats.writers import WRITERS
from sentiglot.options import LANGUAGE
from sentiglot.summaries.options import DateOrder, Every

# Python also knows codecs that are no encodings of files, and some of those take quadratic time.
Encoding = Literal[
    "utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256",
    "cp874", "cp932", "cp949", "cp950", "gb18030", "mac-roman",
]  # fmt: skip
_Name = Annotated[str, Field(max_length=255, pattern=r"^[^\x00-\x1f]*$")]


class ReadingQuery(ReleaseQuery):
    """A column is given by its name, its number from 1, or a path such as `data.text`."""

    name: _Name = Field("The file", description="The file's name, whose ending tells its format.")
    encoding: Encoding = "utf-8"
    sheet: _Name | None = Field(None, description="Of a workbook in which several fit.")
    no_header: bool = Field(False, description="The first row is a text too.")
    column: _Name | None = Field(None, description="The column of texts, if no name tells it.")
    language_column: _Name | None = Field(None, description="`language` fills its gaps.")
    time: _Name | None = Field(None, description="The column of times.")
    by: _Name | None = Field(None, description="The column of groups.")
    label_column: _Name | None = Field(None, description="Your own labels, which correct shares.")


class ScoringQuery(ReadingQuery, LexiconQuery):
    language: str | None = Field(None, description=f"{LANGUAGE} Without one, it is detected.")
    method: str = "auto"


class ScoredFileQuery(ScoringQuery):
    format: str = Field("csv", json_schema_extra={"enum": list(WRITERS)})
    add: str = Field("", description="Further columns, as in `probabilities,coverage`.")
    skip_bad_rows: bool = Field(False, description="Leave out rows that cannot be read.")


class ReportQuery(ScoringQuery):
    every: Every | None = Field(None, description="By default, a period that suits the times.")
    timezone: _Name = "UTC"
    date_order: DateOrder | None = Field(None, description="Of dates such as 03/04/2026.")
