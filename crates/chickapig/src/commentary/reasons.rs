//! What a turn does on the board. Each fact is read off the position.

use parlour_coach::Theme;
use parlour_coach::english::Finish;
use parlour_core::{Game, Seat};
use parlour_search::after;

use super::facts::{BLOCK_THE_ROUTE, Fact, GET_READY, Route, SCORE_WHEN_YOU_CAN, SHORT_ROUTE, Stopper};
use crate::referee::FACES;
use crate::{Action, Chickapig, Direction, Kind, Move, Square};

/// One move of a turn, and what came of it.
pub(super) struct Step {
    from: Square,
    to: Square,
    kind: Kind,
    scores: bool,
    /// The earlier step that last moved this piece.
    previous: Option<usize>,
    /// The piece that stopped this slide, and its square.
    pub(super) stopped_by: Option<(Kind, Square)>,
    /// The earlier step that put this slide's stopper in place.
    stopper: Option<usize>,
}

pub(super) fn steps(start: &Chickapig, actions: &[Action]) -> Vec<Step> {
    let (mut state, seat) = (start.clone(), start.scene(None).turn());
    let mut steps: Vec<Step> = Vec::new();
    for &action in actions {
        let Action::Move(Move { from, to }) = action else { break };
        let kind = state.board().piece_at(from).map_or(Kind::Haybale, |piece| piece.kind);
        let placed = |square: Square| {
            state.board().piece_at(square)?;
            steps.iter().rposition(|step| step.to == square)
        };
        let beyond = from
            .direction_to(to)
            .and_then(|direction| to.step(direction))
            .filter(|_| kind == Kind::Chickapig);
        let (previous, stopper) = (placed(from), beyond.and_then(placed));
        let stopped_by = beyond.and_then(|square| Some((state.board().piece_at(square)?.kind, square)));
        let score = state.score(seat);
        state.play(action);
        steps.push(Step { from, to, kind, scores: state.score(seat) > score, previous, stopped_by, stopper });
    }
    steps
}

/// The steps of one piece up to step `last`, first to last.
fn journey(steps: &[Step], last: usize) -> Vec<&Step> {
    let mut journey: Vec<_> =
        std::iter::successors(Some(&steps[last]), |step| Some(&steps[step.previous?])).collect();
    journey.reverse();
    journey
}

/// The first chickapig that scores: its slides, and the step that placed a stopper for one of them.
pub(super) fn first_point(steps: &[Step]) -> Option<(Vec<&Step>, Option<usize>)> {
    let slides = journey(steps, steps.iter().position(|step| step.scores)?);
    let stopper = slides.iter().find_map(|slide| slide.stopper);
    Some((slides, stopper))
}

/// How the first point of the turn is made, and how many follow.
pub(super) fn scoring(steps: &[Step]) -> Vec<Fact> {
    let Some((slides, placed)) = first_point(steps) else { return Vec::new() };
    let moved =
        placed.map(|last| (journey(steps, last)[0], steps[last].to)).filter(|(piece, to)| piece.from != *to);
    let stopper = match moved {
        Some((piece, square)) => Some(Stopper { kind: piece.kind, from: Some(piece.from), square }),
        None => slides.iter().find_map(|slide| slide.stopped_by).map(|(kind, square)| Stopper {
            kind,
            from: None,
            square,
        }),
    };
    let more = steps.iter().filter(|step| step.scores).count() - 1;
    let first = Fact::Scores { pig: slides[0].from, slides: slides.len(), stopper };
    [first].into_iter().chain((more > 0).then_some(Fact::MoreScore(more))).collect()
}

/// The fewest slides, within one roll, that take `seat`'s chickapig on `pig` to its goal while all else stands still.
fn slides_to_goal(state: &Chickapig, seat: Seat, pig: Square) -> Option<usize> {
    state.board().chickapigs(seat).contains(&pig).then_some(())?;
    let (mut reached, mut seen) = (vec![(pig, state.with_whole_roll(seat))], vec![pig]);
    for slides in 1..=usize::from(FACES) {
        for (from, state) in std::mem::take(&mut reached) {
            for step in Direction::ALL.into_iter().filter_map(|direction| state.aim(from, direction).ok()) {
                if step.to.is_goal_of(seat) {
                    return Some(slides);
                } else if !seen.contains(&step.to) {
                    seen.push(step.to);
                    reached.push((step.to, after(&state, &[Action::Move(step)])));
                }
            }
        }
    }
    None
}

/// The shortest route of any chickapig of `seat`.
fn front_runner(state: &Chickapig, seat: Seat) -> Option<Route> {
    let route = |&pig: &Square| Some(Route { pig, slides: slides_to_goal(state, seat, pig)? });
    state.board().chickapigs(seat).iter().filter_map(route).min_by_key(|route| route.slides)
}

/// The length of `seat`'s shortest route, with none counted as longer than any.
fn distance(state: &Chickapig, seat: Seat) -> usize {
    front_runner(state, seat).map_or(usize::MAX, |route| route.slides)
}

/// How many of `seat`'s chickapigs have a short route.
fn ready(state: &Chickapig, seat: Seat) -> usize {
    let routes = state.board().chickapigs(seat).iter().filter_map(|&pig| slides_to_goal(state, seat, pig));
    routes.filter(|&slides| slides <= SHORT_ROUTE).count()
}

fn defence(start: &Chickapig, end: &Chickapig, rival: Seat) -> Option<Fact> {
    let before = front_runner(start, rival).filter(|before| before.slides < distance(end, rival))?;
    Some(Fact::Hinders { before, now: slides_to_goal(end, rival, before.pig) })
}

/// The piece that a turn brings nearest to the goal.
fn approach(steps: &[Step], seat: Seat) -> Option<Fact> {
    let goals = Square::goals(seat);
    let to_gate = |square: Square| {
        let gap = |goal: &Square| goal.file().abs_diff(square.file()) + goal.rank().abs_diff(square.rank());
        goals.iter().map(gap).min()
    };
    let last_steps = (0..steps.len()).filter(|&index| steps.iter().all(|step| step.previous != Some(index)));
    let trips = last_steps.map(|last| (journey(steps, last)[0], steps[last].to));
    let (first, to) =
        trips.filter(|(first, to)| to_gate(*to) < to_gate(first.from)).min_by_key(|&(_, to)| to_gate(to))?;
    Some(Fact::Approaches { kind: first.kind, from: first.from, to })
}

/// What the `actions` achieve, in a turn that has made `scored` points before them.
pub(super) fn merit(start: &Chickapig, actions: &[Action], scored: usize) -> Vec<Fact> {
    let (seat, end, steps) = (start.scene(None).turn(), after(start, actions), steps(start, actions));
    let mut facts: Vec<_> = (scored > 0).then_some(Fact::HasScored(scored)).into_iter().collect();
    let scoring = scoring(&steps);
    let scores_none = scoring.is_empty();
    facts.extend(scoring);
    if steps.is_empty() {
        facts.push(Fact::Passes);
    } else if scores_none {
        facts.push(Fact::ScoresNothing { rest: scored > 0 });
    }
    if let Some(winners) = end.winners() {
        facts.push(Fact::Ends(Finish::of(winners, seat)));
        return facts;
    }
    let (defence, route) = (defence(start, &end, seat.other()), front_runner(&end, seat));
    let is_quiet = scores_none && defence.is_none() && route.is_none();
    facts.extend(defence.into_iter().chain(route.map(Fact::Prepares)));
    facts.extend(is_quiet.then(|| approach(&steps, seat).unwrap_or(Fact::NoRoute)));
    facts
}

/// The plainest way in which `played` falls short of `best`, which does not allow the `danger`, and what
/// that teaches. Where none is plain, what it did.
pub(super) fn fault(
    start: &Chickapig,
    played: &[Action],
    best: &[Action],
    danger: Option<Fact>,
) -> (Vec<Fact>, Theme) {
    let (seat, rival) = (start.scene(None).turn(), start.scene(None).turn().other());
    let (end, best) = (after(start, played), after(start, best));
    let [made, possible] = [&end, &best].map(|end| (end.score(seat) - start.score(seat)) as usize);
    let runner = front_runner(&end, rival).filter(|route| route.slides < distance(&best, rival));
    let (fact, theme) = if best.winners().is_some_and(|winners| winners.contains(seat)) {
        (Fact::MissesWin, Theme::TAKE_THE_WIN)
    } else if let Some(fact @ Fact::AllowsWin { .. }) = danger {
        (fact, Theme::STOP_THE_WIN)
    } else if possible > made {
        (Fact::ScoresFewer { made, possible }, SCORE_WHEN_YOU_CAN)
    } else if end.winners().is_some() || best.winners().is_some() {
        return (merit(start, played, 0), Theme::LOOK_AHEAD);
    } else if let Some(route) = runner {
        (Fact::LeavesRoute(route), BLOCK_THE_ROUTE)
    } else if let Some(fact) = danger {
        (fact, BLOCK_THE_ROUTE)
    } else if distance(&end, seat) > distance(&best, seat) {
        (Fact::CouldPrepare(distance(&best, seat)), GET_READY)
    } else if made == possible && ready(&best, seat) > ready(&end, seat) {
        (Fact::FewerReady { ready: ready(&end, seat), possible: ready(&best, seat) }, GET_READY)
    } else {
        return (merit(start, played, 0), Theme::LOOK_AHEAD);
    };
    (vec![fact], theme)
}
