//! What a turn does on the board, in words. Each claim is read off the view of the seat that plays it.

use parlour_core::Game;
use parlour_qwirkle::analysis::{self, Turn, open_qwirkles, unseen_tiles};
use parlour_qwirkle::{Action, LastTurn, Placement, PowerUp, Qwirkle, Scene, Tile};

use crate::tutor::after;
use crate::words::{counted, listed, paragraph, spelled};

/// A turn as its own seat sees it, before it draws.
pub(super) struct Told {
    before: Scene,
    now: Scene,
    pub(super) turn: LastTurn,
    /// The tiles that would now complete a Qwirkle.
    openings: Vec<Placement>,
}

impl Told {
    pub(super) fn new(start: &Qwirkle, actions: &[Action]) -> Self {
        let (seat, end) = (start.to_move().seat(), after(start, actions));
        let now = end.scene(seat);
        let turn = now.last_turn.clone().expect("the actions end a turn");
        let openings = if now.ending.is_some() { Vec::new() } else { open_qwirkles(&end) };
        Self { before: start.scene(seat), now, turn, openings }
    }

    fn fires(&self, kind: PowerUp) -> bool {
        self.turn.fired.iter().any(|fired| fired.kind == kind)
    }

    /// What was played and what it scored.
    pub(super) fn score(&self) -> String {
        let LastTurn { placed, lines, points, .. } = &self.turn;
        if let Some(swapped) = self.turn.swapped_tiles.as_ref().filter(|tiles| !tiles.is_empty()) {
            return format!("Swaps {}.", named(swapped));
        } else if placed.is_empty() {
            return "Nothing fits and nothing can be swapped, so the turn is passed.".to_owned();
        }
        let (qwirkles, others): (Vec<_>, Vec<_>) = lines.iter().copied().partition(|line| line.is_qwirkle());
        let lengths: Vec<_> = others.iter().map(|line| line.points()).filter(|&length| length > 1).collect();
        let parts = [
            (!qwirkles.is_empty()).then(|| counted(qwirkles.len(), "Qwirkle").replacen("1 ", "a ", 1)),
            (lengths.len() == 1).then(|| format!("a line of {}", lengths[0])),
            (lengths.len() > 1).then(|| format!("lines of {}", listed(&lengths))),
        ];
        let parts = listed(parts.into_iter().flatten());
        let made = if parts.is_empty() { parts } else { format!(": {parts}") };
        let doubled = if self.fires(PowerUp::Double) { ", counted twice by the DOUBLE" } else { "" };
        format!("Scores {points} with {}{made}{doubled}.", counted(placed.len(), "tile"))
    }

    fn power_ups(&self) -> [Option<String>; 2] {
        let wild = self.turn.placed.last().filter(|_| self.turn.used_wild);
        let undone =
            self.before.last_turn.as_ref().filter(|last| self.fires(PowerUp::Undo) && last.points > 0);
        [
            wild.map(|wild| format!("The WILD lets the {:#} go anywhere.", wild.tile)),
            undone.map(|last| {
                format!("The UNDO takes {} from the player before.", counted(last.points, "point"))
            }),
        ]
    }

    /// The open Qwirkle that a rival is likeliest to take, with the number of its tile that are unseen.
    fn risk(&self) -> Option<(Tile, usize)> {
        let unseen = unseen_tiles(&self.now);
        let risks = self.openings.iter().map(|opening| (opening.tile, unseen.count(opening.tile)));
        risks.max_by_key(|&(_, count)| count).filter(|&(_, count)| count > 0)
    }

    fn opening(&self) -> Option<String> {
        let Some((tile, count)) = self.risk() else {
            let tile = self.openings.first()?.tile;
            return Some(format!(
                "It sets up a Qwirkle that nobody else can take: no other hand can hold a {tile:#}."
            ));
        };
        let unseen = match count {
            1 => format!("one {tile:#} is"),
            2 if self.now.radius.is_some() => format!("both {tile:#}s are"),
            _ => format!("{} {tile:#}s are", spelled(count)),
        };
        Some(format!("This leaves a Qwirkle open, and {unseen} unseen."))
    }

    /// The Qwirkle that was open to a rival before the turn, and no longer is.
    fn closing(&self, start: &Qwirkle) -> Option<String> {
        let unseen = unseen_tiles(&self.before);
        let is_shut =
            |opening: &Placement| !self.openings.contains(opening) && !self.turn.placed.contains(opening);
        let shut = open_qwirkles(start)
            .into_iter()
            .find(|opening| unseen.count(opening.tile) > 0 && is_shut(opening))?;
        let is_plain = self.risk().is_none()
            && self.now.ending.is_none()
            && self.turn.lines.iter().all(|line| !line.is_qwirkle());
        is_plain.then(|| format!("It spoils the Qwirkle that a {:#} would have made.", shut.tile))
    }
}

/// The most that the seat to play can score at once.
pub(super) fn top_score(state: &Qwirkle) -> i32 {
    analysis::turns(state).iter().map(Turn::points).max().unwrap_or(0)
}

fn named(tiles: &[Tile]) -> String {
    listed(tiles.iter().map(|tile| format!("the {tile:#}")))
}

/// What the turn achieves, and what it risks.
pub(super) fn merit(start: &Qwirkle, actions: &[Action]) -> String {
    let (told, top) = (Told::new(start, actions), top_score(start));
    let takes_back = told.power_ups()[1].is_some();
    let rank = if top == 0 {
        (told.turn.swapped > 0).then(|| "No tile in the hand fits anywhere.".to_owned())
    } else if told.turn.points == top {
        Some("No turn scores more.".to_owned())
    } else {
        (!takes_back).then(|| {
            format!("Up to {top} could be scored, but this looks as good or better for the turns to come.")
        })
    };
    let [wild, undo] = told.power_ups();
    paragraph([Some(told.score()), wild, undo, rank, told.opening(), told.closing(start)])
}

/// How `played` falls short of `best`, which is worth `gap` points more by the end of the game.
pub(super) fn fault(start: &Qwirkle, played: &[Action], best: &[Action], gap: f64) -> String {
    let (played, best) = (Told::new(start, played), Told::new(start, best));
    let (made, possible) = (played.turn.points, best.turn.points);
    let score = if possible > made {
        format!("Scores {made}, where {possible} was there to take.")
    } else {
        played.score()
    };
    let missed_undo = best.power_ups()[1].is_some() && !played.fires(PowerUp::Undo);
    let risk = played.opening().filter(|_| played.risk().is_some() && best.risk().is_none());
    let gap = counted(gap.round().max(1.0) as u32, "point");
    paragraph([
        Some(score),
        missed_undo.then(|| "It misses an UNDO.".to_owned()),
        risk,
        Some(format!("Counting the replies and the tiles kept, the best turn found is about {gap} better.")),
    ])
}
