"""Table 8: each lexicon is put into English, and compared with an English gold lexicon."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean

from sentiglot.errors import UnavailableError
from sentiglot.lexicons import Entry
from sentiglot.store.store import Store
from sentiglot.text.tokens import term_of
from sentiglot_pipeline.corpora import parallel
from sentiglot_pipeline.evaluation.bpe_paper.rows import existing, gold, measured
from sentiglot_pipeline.evaluation.metrics import WordAgreement, word_agreement
from sentiglot_pipeline.evaluation.report import Cell

# F1 of `zs` and τ of `da`. The paper's "Scots" is Google Translate's Scots Gaelic.
_PUBLISHED = """
    afr .909 .508  als .916 .570  amh .870 .418  arb .905 .509  azj .768 .401  bel .915 .597
    ben .910 .389  bul .911 .511  cat .937 .453  ceb .917 .390  ces .915 .545  cmn .889 .486
    cym .879 .560  dan .936 .359  deu .898 .548  ekk .889 .606  ell .912 .570  epo .933 .361
    eus .898 .477  fin .932 .584  fra .919 .600  fry .885 .065  gla .848 .385  gle .902 .476
    guj .896 .479  hat .891 .238  hau .905 .184  haw .951 .078  heb .833 .522  hin .878 .447
    hrv .926 .519  hun .910 .502  hye .848 .524  ibo .791 .088  ind .898 .498  isl .947 .417
    ita .924 .591  jav .904 .398  jpn .901 .411  kan .921 .447  kat .908 .540  kaz .893 .421
    khk .840 .222  khm .906 .474  kmr .925 .258  kor .897 .481  lao .834 .222  lat .927 .336
    lit .922 .491  ltz .834 .031  lvs .919 .538  mar .942 .479  mkd .918 .425  mlt .938 .488
    mri .836 .015  mya .916 .534  nld .906 .553  nno .853 .434  nob .927 .625  npi .862 .491
    nya .872 .061  pan .927 .506  pes .903 .390  plt .923 .417  pol .923 .530  por .913 .574
    ron .917 .644  rus .910 .596  sin .880 .540  slk .942 .515  slv .957 .483  smo .857 .116
    sna .885 .223  snd .845 .169  som .954 .335  spa .943 .428  srp .957 .559  sun .912 .409
    swe .936 .621  swh .842 .403  tam .911 .513  tel .934 .297  tgk .876 .436  tha .867 .357
    tur .897 .607  ukr .909 .612  urd .825 .258  uzn .900 .361  vie .840 .403  xho .892 .057
    yor .873 .188  zsm .892 .494  zul .889 .226
"""
_TABLE_8 = {
    code: (float(f1), float(tau)) for code, f1, tau in re.findall(r"(\w+) (\S+) (\S+)", _PUBLISHED)
}
_FEWEST_WORDS = 10


def table_8(store: Store, data: Path, languages: Sequence[str]) -> str:
    english, release = gold(data, "eng"), store.release()
    bitexts = parallel.discover(existing(data / "parallel"))
    lists = [bitext for bitext in bitexts if bitext.source.kind == "wordlist"]

    def agreement(language: str, name: str) -> WordAgreement:
        lexicon = store.load(language, name, release)
        seen = {source["name"] for source in lexicon.about.get("sources", ())}
        own = [bitext for bitext in lists if bitext.language == language]
        if not (unseen := [bitext for bitext in own if bitext.source.name not in seen]):
            raise UnavailableError(
                f"`{name}` was built from its word list. Build without {own[0].source.name}."
                if own
                else "It has no word list."
            )
        pairs = (pair for bitext in unseen for pair in bitext.pairs())
        found = word_agreement(_translated(lexicon.entries, pairs, language), english)
        if found.overlap < _FEWEST_WORDS:
            raise UnavailableError(f"Only {found.overlap} words of `{name}` reach the gold list.")
        return found

    def row(language: str) -> list[Cell]:
        cells: list[Cell] = []
        reasons = []
        for name in ("zs", "da"):
            try:
                found = agreement(language, name)
                cells += [found.f1 if name == "zs" else found.tau, found.overlap]
            except UnavailableError as error:
                cells += [None, None]
                reasons.append(str(error))
        why = " ".join(dict.fromkeys(reasons))
        if len(reasons) == 2:
            raise UnavailableError(why)
        return [*cells, *_TABLE_8.get(language, (None, None)), why]

    listed = {bitext.language for bitext in lists} & release.lexicons.keys()
    chosen = languages or sorted({*_TABLE_8, *listed})
    header = ["Language", "F1 zs", "Words", "τ da", "Words", "paper F1", "paper τ", "Blank because"]
    return (
        "Table 8: lexicons translated into English. Word lists that the lexicon did not see stand "
        "in for Google Translate. They are short, so we take all of `da`, where the paper sampled "
        "its top 1%.\n\n" + measured(header, chosen, row, mean=True)
    )


def _translated(
    entries: Iterable[Entry], pairs: Iterable[tuple[str, str]], language: str
) -> Mapping[str, float]:
    """Each English word's mean score. As in the paper, a word that stays the same is left out."""
    scores = {entry.term: entry.score for entry in entries}
    found = defaultdict[str, list[float]](list)
    for english, text in pairs:
        if (term := term_of(text, language)) in scores and (
            word := term_of(english, "eng")
        ) != term:
            found[word].append(scores[term])
    return {word: fmean(own) for word, own in found.items()}
