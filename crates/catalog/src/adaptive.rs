//! The `adaptive` level, whose strength follows the player's results toward an even game.

use std::fmt;

use parlour_core::{Bot, Game, Opponent, Participant, Thinking, View};

const STRONGEST: u8 = 100;
/// The levels whose turns it borrows, each with the strength at which it plays nothing else. The flat ends
/// keep one lucky result from moving it off `easy` or `hard`.
const RUNGS: [(&str, u8); 3] = [("easy", 20), ("medium", 50), ("hard", 80)];
/// How far the first results move the strength. Later ones move it by the last of these.
const STEPS: [u8; 8] = [20, 16, 12, 10, 8, 6, 5, 4];

/// The strength of the `adaptive` level, which learns from each result.
///
/// It displays as an opponent's name, such as `adaptive:42`, that plays at just that strength.
///
/// ```
/// use parlour_catalog::Adaptive;
///
/// let after_a_loss = Adaptive::default().after(0.0, 2);
/// assert!(after_a_loss.strength() > Adaptive::default().strength());
/// assert!(parlour_catalog::game("four")?.opponent(&after_a_loss.to_string()).is_ok());
/// # Ok::<(), parlour_catalog::UnknownName>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Adaptive {
    strength: u8,
    games: usize,
}

impl Default for Adaptive {
    fn default() -> Self {
        Self { strength: 30, games: 0 }
    }
}

impl Adaptive {
    /// The level's name.
    pub const NAME: &str = "adaptive";
    pub(crate) const ABOUT: &str = "follows your results toward an even game";

    /// A new learner, if `name` is `adaptive` with no fixed strength.
    pub fn named(name: &str) -> Option<Self> {
        name.trim().eq_ignore_ascii_case(Self::NAME).then(Self::default)
    }

    /// Reads `adaptive`, or `adaptive:N` with N from 0 to 100.
    pub fn parse(name: &str) -> Option<Self> {
        let Some((level, strength)) = name.split_once(':') else { return Self::named(name) };
        let strength = strength.trim().parse().ok().filter(|&strength| strength <= STRONGEST)?;
        Some(Self { strength, ..Self::named(level)? })
    }

    /// Frees the strength of each adaptive player, so that it can be fitted anew for another game. One that
    /// is named with its strength, as `Adaptive:10`, was asked for at that strength and keeps it.
    pub fn unfit(players: &mut [Participant]) {
        let learners = players.iter_mut().filter(|player| !player.name.contains(':'));
        for opponent in learners.filter_map(|player| player.opponent.as_mut()) {
            if Self::parse(opponent).is_some() {
                Self::NAME.clone_into(opponent);
            }
        }
    }

    /// From 0 to 100.
    pub fn strength(self) -> u8 {
        self.strength
    }

    /// The strength after a game of `seats` in which the level took `share` of the point (0 to 1).
    #[must_use]
    pub fn after(self, share: f64, seats: usize) -> Self {
        let step = f64::from(STEPS[self.games.min(STEPS.len() - 1)]);
        let fair_share = 1.0 / seats.max(2) as f64;
        let strength = f64::from(self.strength) + 2.0 * step * (fair_share - share);
        Self { strength: strength.round().clamp(0.0, STRONGEST.into()) as u8, games: self.games + 1 }
    }

    /// A bot of this strength, if the game has the levels for it.
    pub(crate) fn bot<G: Game>(self, levels: &[Opponent<G>]) -> Option<Box<dyn Bot<G>>> {
        let [low, high] =
            if self.strength < RUNGS[1].1 { [RUNGS[0], RUNGS[1]] } else { [RUNGS[1], RUNGS[2]] };
        let build = |name| levels.iter().find(|level| level.name == name).map(|level| (level.build)());
        let care = f64::from(self.strength.saturating_sub(low.1)) / f64::from(high.1 - low.1);
        Some(Box::new(Blend { bots: [build(low.0)?, build(high.0)?], care, careful: false }))
    }
}

impl fmt::Display for Adaptive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", Self::NAME, self.strength)
    }
}

/// Plays each whole turn as one of two neighbouring levels, so a slip is a turn that looked less far ahead.
struct Blend<G: Game> {
    bots: [Box<dyn Bot<G>>; 2],
    /// The share of turns that the stronger plays.
    care: f64,
    careful: bool,
}

impl<G: Game> Bot<G> for Blend<G> {
    fn choose(&mut self, view: &View<G>, thinking: &mut Thinking) -> G::Action {
        let last_decision = view.history.last_decision();
        if last_decision.is_none_or(|event| event.owner != view.seat) {
            self.careful = thinking.rng.fraction() < self.care;
        }
        self.bots[usize::from(self.careful)].choose(view, thinking)
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::Rng;

    use super::*;

    #[test]
    fn names_are_read_as_people_type_them() {
        assert_eq!(Adaptive::parse(" Adaptive: 42").map(Adaptive::strength), Some(42));
        assert_eq!(Adaptive::named("adaptive:42"), None);
        for name in ["adaptive:101", "adaptive:", "adaptive:-1", "hard:3"] {
            assert_eq!(Adaptive::parse(name), None, "{name}");
        }
    }

    #[test]
    fn it_settles_where_the_game_is_even() {
        for player in [20.0, 50.0, 80.0] {
            let (mut level, mut rng, mut wins) = (Adaptive::default(), Rng::new(1), 0);
            for _ in 0..400 {
                let won = rng.fraction() < 1.0 / (1.0 + ((player - f64::from(level.strength)) / 10.0).exp());
                wins += i32::from(won);
                level = level.after(won.into(), 2);
            }
            assert!((190..=210).contains(&wins), "{wins} wins against {player}");
        }
    }

    #[test]
    fn only_a_strength_that_was_not_asked_for_is_fitted_again() {
        let mut players = ["Adaptive", "Adaptive:10"].map(|name| Participant::computer(name, "adaptive:10"));
        Adaptive::unfit(&mut players);
        assert_eq!(players.map(|player| player.opponent.unwrap()), ["adaptive", "adaptive:10"]);
    }

    #[test]
    fn a_draw_changes_nothing() {
        assert_eq!(Adaptive::default().after(0.5, 2).strength(), Adaptive::default().strength());
    }
}
