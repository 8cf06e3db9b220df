"""What `import` does with corrections: from lists, from edited dumps and from review sheets."""

from itertools import islice

from sentiglot.commands._files import say
from sentiglot.errors import SentiglotError
from sentiglot.formats.lexicons import Listed
from sentiglot.formats.review_sheet import Answer
from sentiglot.lexicons import DEFAULT_LEXICON, Lexicon
from sentiglot.reading.grammar import listed_words
from sentiglot.reading.rules import Rules
from sentiglot.releases.catalogue import Catalogue
from sentiglot.review.answers import Corrections, corrections_from
from sentiglot.store import Release, Store, corrections
from sentiglot.store.origins import find_edits

_MOST_NAMED = 100


def correct(
    store: Store,
    language: str,
    lists: dict[str, list[Listed]],
    sheets: dict[str, list[Answer]],
    origin: str | None,
    with_forms: bool,
) -> None:
    """The files are by name. `origin` is the release that an edited dump came from."""
    release = store.release()
    Catalogue(release).require(language)
    lexicon = _lexicon(store, release, language)
    files = {name: _without_grammar(answers, lexicon) for name, answers in sheets.items()} | {
        name: [_answer(row, with_forms) for row in _edited(store, language, rows, origin)]
        for name, rows in lists.items()
    }
    changes = Corrections({}, {})
    if answers := _checked(files):
        earlier = store.corrections(release, language)
        settled = {entry.term for entry in earlier if not corrections.form_of(entry)}
        changes = corrections_from(answers, lexicon, settled)
        release = corrections.write(store.database, language, changes.scores, forms=changes.forms)
        _show(changes, {entry.term: entry.score for entry in [*lexicon.entries, *earlier]})
    total = info.size if (info := release.corrections.get(language)) else 0
    forms = f", and {len(changes.forms):,} other forms of them" if changes.forms else ""
    print(
        f"Terms of {language} corrected: {len(answers):,}{forms} ({total:,} in all). "
        f"Release {release.id}."
    )


def _without_grammar(answers: list[Answer], lexicon: Lexicon) -> list[Answer]:
    """A speaker may well call "not" negative, but with a score of its own it negates nothing."""
    grammar = listed_words(Rules.of(lexicon))
    if found := [answer.term for answer in answers if answer.term in grammar]:
        say(f"Left out grammar words, which `sentiglot grammar` corrects: {', '.join(found[:20])}.")
    return [answer for answer in answers if answer.term not in grammar]


def _edited(store: Store, language: str, rows: list[Listed], origin: str | None) -> list[Listed]:
    """Of a dump, the rows that the user changed. The others would undo all that came after it."""
    if not (edits := find_edits(store, language, rows, origin)):
        return rows
    source = f"the release {edits.release}" if edits.release else "the uncorrected lexicon"
    say(f"Compared with {source}. Rows left out as unchanged: {len(rows) - len(edits.rows):,}.")
    if edits.release != store.current_id():
        say("What was corrected since then stays. If the dump is newer, name its --release.")
    return edits.rows


def _answer(row: Listed, with_forms: bool) -> Answer:
    term = "" if row.entry.kind == "subword" else row.entry.term
    return Answer(row.line, row.text, term, row.entry.score, True, None if with_forms else ())


def _checked(files: dict[str, list[Answer]]) -> list[Answer]:
    """One for each term. Unlike a lexicon, corrections leave nothing out and take no means."""
    firsts: dict[str, Answer] = {}
    for name, answers in files.items():
        for answer in answers:
            if not answer.term:
                fault = f"{answer.text[:40]!r} is no word, phrase, emoji or known emoticon"
                raise SentiglotError(f"{name}, line {answer.line}: {fault}. Mend or remove it.")
            first = firsts.setdefault(answer.term, answer)
            if first.score != answer.score:
                fault = f"lines {first.line} and {answer.line} give {answer.term!r} two scores"
                raise SentiglotError(f"{' and '.join(files)}: {fault}. Keep one.")
    return list(firsts.values())


def _lexicon(store: Store, release: Release, language: str) -> Lexicon:
    """The default lexicon without its corrections, or an empty one if the language lacks it."""
    if DEFAULT_LEXICON in release.lexicons.get(language, ()):
        return store.load(language, DEFAULT_LEXICON, release)
    return Lexicon(language, DEFAULT_LEXICON, [])


def _show(changes: Corrections, before: dict[str, float]) -> None:
    forms: dict[str, list[str]] = {term: [] for term in changes.scores if term not in changes.forms}
    for form, term in changes.forms.items():
        forms[term].append(form)
    for term, others in islice(forms.items(), _MOST_NAMED):
        also = f" (also {', '.join(others)})" if others else ""
        print(f"{term}: {before.get(term, 'none')} -> {changes.scores[term]}{also}")
    if len(forms) > _MOST_NAMED:
        print(f"And {len(forms) - _MOST_NAMED:,} more. `sentiglot corrections` lists them.")
