"""Qwirkle, a reply ahead: parlour arena qwirkle py:python/examples/lookahead.py medium"""

from parlour import State, Turn, View

CANDIDATES, DEALS, STAY_ALIVE = 4, 6, True


def after_reply(state: State, seat: int) -> float:
    """Our chances once the next seat has played its most promising turn."""
    replies = [state.after(reply) for reply in state.turns(limit=1)]
    return (replies or [state])[0].evaluate()[seat - 1]


def choose(view: View) -> Turn:
    seat, deals = view["seat"], [view.imagine(seed) for seed in range(DEALS)]
    turns = deals[0].turns(limit=CANDIDATES)
    return max(turns, key=lambda t: sum(after_reply(d.after(t, seed=n), seat) for n, d in enumerate(deals)))
