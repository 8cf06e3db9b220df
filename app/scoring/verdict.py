"""What every method makes of a text's tokens."""

from collections.abc import Callable

from app.scoring.context import Change
from app.scoring.reader import Token

# Sums of scores that differ by less are equal: the difference is rounding.
TIE = 1e-9

# 1. The score, from -1 to 1.
# 2. Whether the text is polar. If not, it is neutral or the method abstains.
# 3. What each token is worth here.
# 4. The total on the scale of those values, with any bias. Its sign is the two-class label.
# 5. The rules that changed a value, as (position, factor, name).
# A named tuple would cost a tenth of the time that scoring a tweet takes.
Verdict = tuple[float, bool, list[float], float, list[Change]]

# A method takes the tokens, their keys and their roles.
Method = Callable[[list[Token], list[str], str], Verdict]
