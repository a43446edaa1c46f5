"""Looks a reply ahead: parlour arena qwirkle py:python/examples/lookahead.py medium --bot-time 60000"""

from collections.abc import Iterator

from parlour import State, View

CANDIDATES, DEALS, STAY_ALIVE = 6, 10, True
plan: list[str] = []


def turns(state: State, seat: int, so_far: tuple[str, ...] = ()) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each way to finish the turn, with the lead that it leaves. It swaps only when it must."""
    legal = state.legal
    one_wild = next((action.split("@")[0] for action in legal if action.startswith("wild")), "wild")
    for action in [a for a in legal if a[:4] not in ("swap", "wild") or a.startswith(one_wild)] or legal[-1:]:
        after = state.copy()
        after.play(action)
        if after.to_move == seat:
            yield from turns(after, seat, (*so_far, action))
        else:
            yield 2 * after.scores[seat - 1] - sum(after.scores), (*so_far, action)


def loss(deal: State, seat: int, actions: tuple[str, ...]) -> int:
    """The rival's lead after these actions and its best reply."""
    state = deal.copy()
    for action in actions:
        state.play(action)
    state.settle(seed=0)
    if isinstance(state.to_move, int):
        return max(turns(state, state.to_move))[0]
    return sum(state.scores) - 2 * state.scores[seat - 1]


def choose(view: View) -> str:
    if not (plan and view["turn"]["placed"] and plan[0] in view.legal):
        seat, deals = view["seat"], [view.imagine(seed) for seed in range(DEALS)]
        best = sorted({frozenset(turn[1]): turn for turn in turns(deals[0], seat)}.values())[::-1]
        plan[:] = min(best[:CANDIDATES], key=lambda turn: sum(loss(deal, seat, turn[1]) for deal in deals))[1]
    return plan.pop(0)
