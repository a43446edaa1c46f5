//! What a turn does on the board, in words. Each claim is read off the position.

use parlour_chickapig::{Action, Board, Chickapig, Direction, Kind, Move, Square};
use parlour_core::{Game, Seat};

use crate::tutor::after;
use crate::words::{counted, paragraph, spelled};

/// The most that one roll can move.
const LONGEST_TURN: usize = 6;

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
        let Action::Move(Move { from, to, .. }) = action else { break };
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

fn name(kind: Kind) -> &'static str {
    if kind == Kind::Chickapig { "chickapig" } else { "haybale" }
}

/// How the first point of the turn is made.
pub(super) fn scoring(steps: &[Step]) -> Option<String> {
    let (slides, stopper) = first_point(steps)?;
    let (pig, count) = (slides[0].from, spelled(slides.len()));
    let standing = slides.iter().find_map(|slide| slide.stopped_by);
    let slides = if slides.len() == 1 { "slide" } else { "slides" };
    let scores = format!("the chickapig on {pig} scores in {count} {slides}");
    let first = match stopper.map(|last| (journey(steps, last)[0], steps[last].to)) {
        Some((piece, to)) if piece.from != to => {
            format!(
                "The {} on {} goes to {to} as a stopper, and then {scores}.",
                name(piece.kind),
                piece.from
            )
        }
        _ => match standing {
            Some((kind, square)) => format!("With the {} on {square} as a stopper, {scores}.", name(kind)),
            None => format!("T{}.", &scores[1..]),
        },
    };
    let more = match steps.iter().filter(|step| step.scores).count() - 1 {
        0 => None,
        1 => Some("A second one scores too.".to_owned()),
        more => Some(format!("Then {} more score.", spelled(more))),
    };
    Some(paragraph([Some(first), more]))
}

/// The fewest slides that take the chickapig on `home` to a goal while all else stands still, up to a whole turn.
fn slides_to_goal(board: &Board, seat: Seat, home: Square) -> Option<usize> {
    let is_free = |square: &Square| *square == home || board.piece_at(*square).is_none();
    let stop =
        |from: Square, way| std::iter::successors(Some(from), |at| at.step(way).filter(is_free)).last();
    let mut reached = vec![home];
    (1..=LONGEST_TURN).find(|_| {
        reached =
            reached.iter().flat_map(|&from| Direction::ALL.map(|way| stop(from, way))).flatten().collect();
        reached.sort_by_key(|square| (square.file(), square.rank()));
        reached.dedup();
        reached.iter().any(|square| *square != home && square.is_goal_of(seat))
    })
}

/// The chickapig of `seat` with the shortest route of its own, and its slides.
fn front_runner(state: &Chickapig, seat: Seat) -> Option<(Square, usize)> {
    let route = |&square: &Square| Some((square, slides_to_goal(state.board(), seat, square)?));
    state.board().chickapigs(seat).iter().filter_map(route).min_by_key(|&(_, slides)| slides)
}

/// The length of `seat`'s shortest route, with none counted as longer than any.
fn distance(state: &Chickapig, seat: Seat) -> usize {
    front_runner(state, seat).map_or(usize::MAX, |(_, slides)| slides)
}

fn defence(start: &Chickapig, end: &Chickapig, rival: Seat) -> Option<String> {
    let (pig, before) = front_runner(start, rival).filter(|&(_, before)| before < distance(end, rival))?;
    let before = counted(before, "slide");
    Some(match slides_to_goal(end.board(), rival, pig) {
        Some(now) => {
            format!("It lengthens the route of the opponent's chickapig on {pig} from {before} to {now}.")
        }
        None => format!(
            "It shuts the route of the opponent's chickapig on {pig}, which was {before} from scoring."
        ),
    })
}

fn preparation(end: &Chickapig, seat: Seat) -> Option<String> {
    let (pig, slides) = front_runner(end, seat)?;
    Some(format!("The chickapig on {pig} is then {} from scoring.", counted(slides, "slide")))
}

/// What is left to say of a turn that neither scores nor opens or shuts a route.
fn manoeuvre(steps: &[Step], seat: Seat) -> String {
    let goals = Square::goals(seat);
    let to_gate = |square: Square| {
        let gap = |goal: &Square| goal.file().abs_diff(square.file()) + goal.rank().abs_diff(square.rank());
        goals.iter().map(gap).min()
    };
    let last_steps = (0..steps.len()).filter(|&index| steps.iter().all(|step| step.previous != Some(index)));
    let trips = last_steps.map(|last| (journey(steps, last)[0], steps[last].to));
    match trips.filter(|(first, to)| to_gate(*to) < to_gate(first.from)).min_by_key(|&(_, to)| to_gate(to)) {
        Some((first, to)) => {
            format!("It brings the {} on {} nearer the goal, to {to}.", name(first.kind), first.from)
        }
        None => "It waits for a better roll.".to_owned(),
    }
}

/// What the turn achieves.
pub(super) fn merit(start: &Chickapig, actions: &[Action]) -> String {
    let (seat, end, steps) = (start.scene(None).turn(), after(start, actions), steps(start, actions));
    if steps.is_empty() {
        return "No piece can move, so the turn is passed.".to_owned();
    }
    let scoring = scoring(&steps);
    if let Some(winners) = end.winners() {
        let result = if winners.contains(seat) { "That wins the game." } else { "The game ends in a draw." };
        return paragraph([scoring, Some(result.to_owned())]);
    }
    let (defence, preparation) = (defence(start, &end, seat.other()), preparation(&end, seat));
    let is_quiet = scoring.is_none() && defence.is_none() && preparation.is_none();
    let opening = scoring.unwrap_or_else(|| "This turn does not score.".to_owned());
    paragraph([Some(opening), defence, preparation, is_quiet.then(|| manoeuvre(&steps, seat))])
}

/// The plainest way in which `played` falls short of `best`, which does not allow the `winning_roll`.
pub(super) fn fault(
    start: &Chickapig,
    played: &[Action],
    best: &[Action],
    winning_roll: Option<u8>,
) -> Option<String> {
    let seat = start.scene(None).turn();
    let (played, best) = (after(start, played), after(start, best));
    let [made, possible] = [&played, &best].map(|end| end.score(seat) - start.score(seat));
    if best.winners().is_some_and(|winners| winners.contains(seat)) {
        Some("This roll could have won the game.".to_owned())
    } else if let Some(roll) = winning_roll {
        Some(format!("Lets the opponent win the game with a roll of {roll}."))
    } else if possible > made {
        Some(format!("This roll could have scored {}, not {made}.", counted(possible, "point")))
    } else if distance(&played, seat.other()) < distance(&best, seat.other()) {
        let (pig, slides) = front_runner(&played, seat.other())?;
        Some(format!(
            "Leaves the opponent's chickapig on {pig} only {} from scoring.",
            counted(slides, "slide")
        ))
    } else if distance(&played, seat) > distance(&best, seat) {
        let (_, slides) = front_runner(&best, seat)?;
        Some(format!("A chickapig could have ended {} from scoring.", counted(slides, "slide")))
    } else {
        None
    }
}
