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
  intensifier: "intensified",
  capitals: "in capitals",
  stretched: "stretched",
  emoticon: "emoticon",
  override: "corrected",
};

export const VIAS = {
  folded: "found under another spelling",
  backoff: "guessed from its parts",
  english: "borrowed from English",
  override: "corrected",
};

export const FORMATS = {
  tsv: "Every column, verbatim",
  csv: "Comma-separated",
  xlsx: "For Excel",
  jsonl: "One JSON object a line",
  parquet: "For pandas and Arrow",
  vader: "For vaderSentiment",
  afinn: "For afinn",
  liwc: "A LIWC dictionary",
};

export const FORMAT_LIMITS =
  "The vader, afinn and liwc files leave out subwords, and afinn and liwc the weakest terms too. " +
  "The afinn package misses terms that end in a vowel sign, as many do in Hindi, Tamil or Thai, " +
  "unless it is given word_boundary=False.";

export const explained = (table, name) => (Object.hasOwn(table, name) ? table[name] : "");
