"""Which word a negator or an intensifier acts on."""

from mypy_extensions import i64

from sentiglot.reading.document import Role, Token


def target_of(tokens: list[Token], at: i64, ahead: i64, behind: i64) -> Token | None:
    """The nearest polar word on the modifier's side, within so many tokens. Ahead goes first."""
    modifier = tokens[at].modifier
    assert modifier
    target = _nearest_polar(tokens, at, 1, ahead) if modifier.may_precede else None
    if target is None and modifier.may_follow:
        return _nearest_polar(tokens, at, -1, behind)
    return target


def _nearest_polar(tokens: list[Token], at: i64, step: i64, reach: i64) -> Token | None:
    for _ in range(reach):
        at += step
        if not 0 <= at < len(tokens) or _ends_clause(tokens[at].role):
            break
        if tokens[at].role is Role.POLAR:
            return tokens[at]
    return None


def _ends_clause(role: Role) -> bool:
    return (
        role is Role.STOP or role is Role.CONTRAST or role is Role.EMOJI or role is Role.POLAR_EMOJI
    )
