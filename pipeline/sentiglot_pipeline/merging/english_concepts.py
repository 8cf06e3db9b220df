"""English words that need more than a score. `concepts` carries them to other languages."""

# Who someone is carries no sentiment. English writes names of peoples and faiths with a capital,
# which `names` goes by, so these are the words that it does not write so. No slur is among them.
IDENTITIES = frozenset(
    """agnostic albino amputee asexual asthmatic asylum atheism atheist atheists autism autistic
    bipolar bisexual blind blindness deaf deafness diabetes diabetic disabilities disability
    disabled dyslexia dyslexic epilepsy epileptic foreigner foreigners gay gays gypsy handicap
    handicapped heterosexual homosexual homosexuality homosexuals immigrant immigrants
    impaired incapacitated intersex lesbian lesbians migrant migrants pagan paralysed
    paralytic paralyzed paraplegic queer refugee refugees schizophrenic trans transgender
    wheelchair""".split()  # noqa: SIM905
)
# These are neutral too. They are not carried over, since "handsome man" and "brat" lie beside them.
PEOPLE = frozenset(
    "black boy brown female gentile girl male man men white woman women".split()  # noqa: SIM905
)
# Liking, advising and working say little, but "I do not recommend it" says much.
DESIRABLE = frozenset(
    """advisable advise advised convinced convincing edible fit fits functional functioning help
    helped helps like liked likes recommend recommendation recommended recommending recommends
    satisfied suitable tasted tasty usable work worked working works worth
    worthwhile""".split()  # noqa: SIM905
)
