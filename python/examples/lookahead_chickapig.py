"""Chickapig, a reply ahead: parlour arena chickapig py:python/examples/lookahead_chickapig.py medium"""

from parlour import State, Turn, View

CANDIDATES, STAY_ALIVE = 4, True


def after_reply(state: State, seat: int) -> float:
    """Our chances once the rival has rolled, and played its most promising turn."""
    rolled = [(state.after(roll), odds) for roll, odds in state.chances()]
    replies = [(each.after(each.turns(limit=1)[0]), odds) for each, odds in rolled]
    return sum(odds * each.evaluate()[seat - 1] for each, odds in replies or [(state, 1.0)])


def choose(view: View) -> Turn:
    state = view.imagine()
    return max(state.turns(limit=CANDIDATES), key=lambda turn: after_reply(state.after(turn), view["seat"]))
