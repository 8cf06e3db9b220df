// The API's names in plain words.

export const GRADES = {
  good:
    "Built with a multilingual model that knows the language. On sentences kept out of the " +
    "build, its scores agree well with those of their English originals.",
  fair:
    "Built from more than a Bible, and its scores agree moderately with English. " +
    "Good for trends over many texts; check single ones.",
  weak:
    "Built from a Bible alone, or its scores agree poorly with English. " +
    "Expect it to miss everyday words and slang.",
  list:
    "Built from word lists alone, so it could not be tested. It knows basic words as a " +
    "dictionary lists them, and misses most of their other forms.",
  unmeasured: "There was too little translated text to test it. Try it on texts that you know.",
};

export const METHODS = {
  auto: "The best that the language has.",
  weighted: "Adds up word scores, with negation, emphasis and emoji.",
  trained: "A model learnt from labelled texts, on top of the lexicon.",
  count: "More positive or more negative words.",
  ml: "A classifier on the positive and the negative sum.",
  rule: "Only strong words decide.",
  maxent: "A model learnt from texts that the lexicon labelled.",
  fusion: "Strong words decide, or else maxent does.",
  contextual: "A neural model reads the whole sentence, together with the lexicon.",
  cascade: "The default method where it is sure, and contextual for the rest.",
};

// What a method needs, for those that not every lexicon has.
export const NEEDS = {
  trained: "labelled texts in this language",
  ml: "a model fitted on this lexicon's scores",
  maxent: "a large pool of texts in this language",
  fusion: "the model of maxent",
  contextual: "an encoder that is installed in the service, and is a gain in this language",
  cascade: "what contextual needs",
};

const METHOD_TITLES = {
  auto: "best available",
  weighted: "word scores and rules",
  trained: "learnt from labelled texts",
  count: "counts words",
  ml: "classifier on sums",
  rule: "strong words only",
  maxent: "self-taught model",
  fusion: "rule, then maxent",
  contextual: "neural model",
  cascade: "neural where unsure",
};

const LEXICON_TITLES = {
  combined: "all sources",
  zs: "zero-shot from English",
  da: "adapted to a domain",
  projected: "by word alignment",
};

export const LEXICONS = {
  combined: "The best that all sources give together.",
  zs: "Zero-shot transfer from English.",
  da: "Adapted to a domain.",
  projected: "Carried over from English by word alignment.",
};

export const RULES = {
  negation: "negated",
  negator: "lone negator",
  superlative: "stressed",
  intensifier: "intensified",
  excess: "too much",
  wish: "only wished for",
  contrast: "reweighted",
  concession: "reweighted",
  question: "questioned",
  aside: "beside the opinion",
  capitals: "in capitals",
  stretched: "stretched",
  emoticon: "emoticon",
  override: "corrected",
};

export const VIAS = {
  folded: "found under another spelling",
  stem: "found by its stem",
  backoff: "guessed from its parts",
  english: "borrowed from English",
  censored: "censored",
  romanised: "typed in Latin letters",
  shortcode: "an emoji's shortcode",
  kaomoji: "a face, read by its parts",
  rating: "a rating",
  override: "corrected",
  censored: "read through its stars",
  romanised: "read from Latin letters",
  shortcode: "an emoji's name",
  kaomoji: "a face",
  rating: "a rating",
};

export const FORMATS = {
  tsv: "Every column, verbatim",
  csv: "Comma-separated",
  xlsx: "For spreadsheets",
  jsonl: "One JSON object a line",
  parquet: "For pandas and Arrow",
  vader: "For vaderSentiment",
  afinn: "For afinn",
  liwc: "A LIWC dictionary",
};

export const explained = (table, name) => (Object.hasOwn(table, name) ? table[name] : "");

/** The options of a menu, as in `{zs: "zs: zero-shot from English"}`. */
const titled = (titles) => (names) =>
  Object.fromEntries(
    names.map((name) => [name, [name, explained(titles, name)].filter(Boolean).join(": ")]),
  );

export const [methodNames, lexiconNames] = [titled(METHOD_TITLES), titled(LEXICON_TITLES)];
