//! What a turn does on the board. Each fact is read off the view of the seat that plays it.

use parlour_coach::Theme;
use parlour_coach::english::Finish;
use parlour_core::{Game, Rng, Winners};
use parlour_search::after;

use super::facts::{Fact, Score};
use super::survey::{open_qwirkles, unseen_tiles};
use super::{risks, themes};
use crate::turn::Turn;
use crate::{Action, LastTurn, Placement, PowerUp, Qwirkle, Scene, Scoring};

/// A turn as its own seat sees it, before it draws.
pub(super) struct Reading<'a> {
    start: &'a Qwirkle,
    end: Qwirkle,
    before: Scene,
    now: Scene,
    pub(super) turn: LastTurn,
    /// The result, if the turn ends the game.
    winners: Option<Winners>,
    /// The next turn as it was really played, if that is known.
    reply: Option<Turn>,
}

/// The most that the seat to play can score at once.
fn top_score(state: &Qwirkle) -> i32 {
    state.all_turns().iter().map(|turn| turn.points).max().unwrap_or(0)
}

impl<'a> Reading<'a> {
    pub(super) fn new(start: &'a Qwirkle, actions: &[Action]) -> Self {
        let (seat, end) = (start.to_move().seat(), after(start, actions));
        let now = end.scene(seat);
        let turn = now.last_turn.clone().expect("the actions end a turn");
        let winners = end.winners().or_else(|| risks::dealt(&now, &mut Rng::new(0)).winners());
        Self { start, end, before: start.scene(seat), now, turn, winners, reply: None }
    }

    pub(super) fn answered_by(self, reply: Option<Turn>) -> Self {
        Self { reply, ..self }
    }

    fn fires(&self, kind: PowerUp) -> bool {
        self.turn.fired.iter().any(|fired| fired.kind == kind)
    }

    fn qwirkles(&self) -> usize {
        self.turn.lines.iter().filter(|line| line.is_qwirkle()).count()
    }

    /// The points that its UNDO takes from the player before.
    fn undone(&self) -> Option<i32> {
        self.turn.undone.as_ref().map(|undone| undone.points)
    }

    /// What was played, and what it scored.
    pub(super) fn deed(&self) -> Fact {
        if self.turn.placed.is_empty() {
            let swapped = self.turn.swapped_tiles.clone().filter(|tiles| !tiles.is_empty());
            return swapped.map_or(Fact::Passes, Fact::Swaps);
        }
        let lengths = self.turn.lines.iter().filter(|line| !line.is_qwirkle()).map(|line| line.cells().len());
        let (mut lines, lone): (Vec<_>, Vec<_>) = lengths.partition(|&length| length > 1);
        lines.sort_unstable_by(|a, b| b.cmp(a));
        Fact::Scores(Score {
            points: self.turn.points,
            tiles: self.turn.placed.len(),
            begun: !self.before.turn.placed.is_empty(),
            per_tile: self.now.scoring == Scoring::Tiles,
            qwirkles: self.qwirkles(),
            lines,
            lone_tiles: lone.len(),
            doubled: self.fires(PowerUp::Double),
            going_out: self.turn.bonus,
        })
    }

    /// The deed, and what its power-ups did.
    fn account(&self) -> Vec<Fact> {
        let after_swaps = self.before.turn.placed.is_empty() && self.before.turn.wild_available;
        let wild = self.turn.placed.last().filter(|_| self.turn.used_wild);
        let wild = wild.map(|wild| Fact::Wild { tile: wild.tile, after_swaps });
        [Some(self.deed()), wild, self.undone().map(Fact::Undoes)].into_iter().flatten().collect()
    }

    /// The tiles that would now complete a Qwirkle, if one is worth more than any other line.
    fn openings(&self) -> Vec<Placement> {
        let matters = self.winners.is_none() && self.now.scoring == Scoring::Lines;
        if matters { open_qwirkles(&self.end) } else { Vec::new() }
    }

    /// What it leaves for the others, or how it ends the game.
    fn aftermath(&self) -> Vec<Fact> {
        if let Some(winners) = self.winners {
            return vec![Fact::Ends(Finish::of(winners, self.turn.seat))];
        }
        let undoes = |reply: Turn| reply.fires(PowerUp::Undo) && self.turn.points > 0;
        let mut facts = risks::open_to_next(&self.end, &self.now, self.reply.filter(|&reply| undoes(reply)));
        if self.reply.is_some_and(undoes) {
            facts.insert(1, Fact::TakenBack(self.turn.points));
        }
        facts.extend(risks::open_qwirkle(&self.now, self.turn.seat, &self.openings()));
        facts
    }

    /// A Qwirkle that it sets up for itself, or spoils for the others.
    fn groundwork(&self) -> Option<Fact> {
        if self.winners.is_some() || self.now.scoring == Scoring::Tiles {
            return None;
        }
        let (earlier, openings) = (open_qwirkles(self.start), self.openings());
        let is_reserved = |opening: &&Placement| {
            let tile = opening.tile;
            !earlier.contains(opening)
                && self.now.hand.contains(&tile)
                && unseen_tiles(&self.now).count(tile) == 0
        };
        let is_spoiled = |opening: &&Placement| {
            self.qwirkles() == 0
                && unseen_tiles(&self.before).count(opening.tile) > 0
                && openings.iter().all(|other| other.tile != opening.tile)
        };
        let reserved = openings.iter().find(is_reserved).map(|opening| Fact::ReservesQwirkle(opening.tile));
        reserved.or_else(|| earlier.iter().find(is_spoiled).map(|opening| Fact::SpoilsQwirkle(opening.tile)))
    }

    /// What the turn achieves, and what it risks. `lifted` is the start of a turn that has begun.
    pub(super) fn merit(&self, lifted: Option<&Qwirkle>, is_best: bool) -> Vec<Fact> {
        let top = top_score(self.start);
        let whole = lifted.map(top_score).filter(|&whole| whole > top);
        let from_here = whole.is_some();
        let rank = if top == 0 {
            (self.turn.swapped > 0).then_some(Fact::NothingFits)
        } else if self.turn.points == top {
            Some(Fact::ScoresMost { from_here })
        } else if self.now.board.is_empty() {
            is_best.then_some(Fact::WaitsToOpen(top))
        } else {
            (is_best && self.undone().is_none() && self.winners.is_none())
                .then_some(Fact::Forgoes { top, from_here })
        };
        let lifting = whole.map(|top| Fact::Lifting { tiles: self.before.turn.placed.len(), top });
        // A Qwirkle can stay open for many turns, and is no news unless a rival is known to have its tile.
        let earlier = open_qwirkles(self.start);
        let is_news = |fact: &Fact| !matches!(fact, Fact::LeavesQwirkle { tile, unseen: Some(_) } if earlier.iter().any(|open| open.tile == *tile));
        let aftermath = self.aftermath().into_iter().filter(is_news);
        self.account()
            .into_iter()
            .chain(rank)
            .chain(lifting)
            .chain(aftermath)
            .chain(self.groundwork())
            .collect()
    }

    /// How the turn falls short of `best`, which gains `gap` points of final lead, and what that teaches.
    ///
    /// `replies` are the next player's mean scores after the two, and `follow_ups` the mover's own.
    pub(super) fn fault(
        &self,
        best: &Self,
        gap: f64,
        [replies, follow_ups]: [[f64; 2]; 2],
    ) -> (Vec<Fact>, Theme) {
        let (risks, best_risks) = (self.aftermath(), best.aftermath());
        let is_avoidable =
            |is_kind: &dyn Fn(&Fact) -> bool| risks.iter().any(is_kind) && !best_risks.iter().any(is_kind);
        let exposes = |&wanted: &PowerUp| {
            is_avoidable(&|fact| matches!(fact, Fact::Exposes { kind, .. } if *kind == wanted))
        };
        let is_exposed = risks.iter().any(|fact| matches!(fact, Fact::Exposes { .. }));
        let missed_undo = best.undone().filter(|_| self.undone().is_none());
        let missed = best.turn.points - self.turn.points;
        let scores_less = missed > 0 && f64::from(2 * missed + missed_undo.unwrap_or(0)) >= gap;
        let (given, kept_back) = (replies[0] - replies[1], follow_ups[1] - follow_ups[0]);
        let theme = if missed_undo.is_some() || scores_less && best.turn.fired.len() > self.turn.fired.len() {
            themes::USE_POWER_UPS
        } else if scores_less && best.qwirkles() > self.qwirkles() {
            themes::FIND_QWIRKLES
        } else if PowerUp::ALL.iter().any(exposes) && given >= 0.0
            || is_exposed && given >= gap.max(4.0) / 2.0
        {
            themes::GUARD_POWER_UPS
        } else if is_avoidable(&|fact| matches!(fact, Fact::LeavesQwirkle { .. }))
            && given > f64::from(missed)
        {
            themes::LINES_OF_FIVE
        } else if scores_less && best.turn.placed.len() > self.turn.placed.len() {
            themes::LAY_MORE
        } else if scores_less {
            themes::COMPARE_SPOTS
        } else if self.before.bag_size == 0 {
            themes::COUNT_THE_LAST_TILES
        } else if given.max(kept_back) < 1.0 {
            Theme::LOOK_AHEAD
        } else if given >= kept_back {
            themes::GIVE_LESS
        } else {
            themes::KEEP_GOOD_TILES
        };
        let [[reply, best_reply], [own, best_own]] =
            [replies, follow_ups].map(|pair| pair.map(|mean| mean.round() as i32));
        let mut facts = self.account();
        facts.extend((missed > 0).then_some(Fact::Misses(best.turn.points)));
        facts.extend(missed_undo.map(Fact::MissesUndo));
        facts.extend(risks);
        let is_telling = |points: f64| points >= (gap / 3.0).max(1.0);
        facts.extend(is_telling(given).then_some(Fact::HelpsRival { played: reply, best: best_reply }));
        facts.extend(is_telling(kept_back).then_some(Fact::LeavesLess { played: own, best: best_own }));
        (facts, theme)
    }
}
