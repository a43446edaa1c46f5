//! From a game's own measures to winning chances: a softmax whose weights are fitted on self-play.

use parlour_core::{Game, Seat};

pub(crate) const FEATURES: usize = 3;
/// The share of the game by which the graph may move in one turn with neither luck nor loss behind it.
const MOST_LET_GO: f64 = 0.04;

/// What speaks for one seat.
pub(crate) type Features = [f64; FEATURES];

/// What is known about who will win.
pub(crate) enum Evidence {
    /// Each seat's share of the point.
    Certain(Vec<f64>),
    /// Each seat's features.
    Signs(Vec<Features>),
}

impl Evidence {
    /// The result, if the game has one.
    pub(crate) fn of_result(state: &impl Game) -> Option<Self> {
        let (winners, seats) = (state.winners()?, state.seats());
        Some(Self::Certain(Seat::all(seats).map(|seat| winners.share(seat, seats)).collect()))
    }

    /// `features` for `seat` in a game of two, measured against the other.
    pub(crate) fn for_one_of_two(seat: Seat, features: Features) -> Self {
        Self::Signs(Seat::all(2).map(|each| if each == seat { features } else { [0.0; FEATURES] }).collect())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Model(pub(crate) Features);

impl Model {
    /// Reads the weights as the workshop writes them.
    pub(crate) fn read(text: &str) -> Self {
        let mut numbers = text.split_whitespace().map(str::parse);
        Self(std::array::from_fn(|_| numbers.next().and_then(Result::ok).expect("a weight for each feature")))
    }

    /// Each seat's expected share of the point.
    pub(crate) fn shares(self, evidence: &Evidence) -> Vec<f64> {
        let seats = match evidence {
            Evidence::Certain(shares) => return shares.clone(),
            Evidence::Signs(seats) => seats,
        };
        let logit =
            |features: &Features| features.iter().zip(self.0).map(|(x, weight)| x * weight).sum::<f64>();
        let highest = seats.iter().map(logit).fold(f64::MIN, f64::max);
        let odds = || seats.iter().map(|features| (logit(features) - highest).exp());
        let total: f64 = odds().sum();
        odds().map(|odds| odds / total).collect()
    }
}

/// The `shares` of a position, with what the turns after it show them to have `missed`: those were searched a turn
/// further. Part of that is noise, so each turn lets some of it go.
pub(crate) fn reconciled(shares: &[f64], missed: &[f64]) -> Vec<f64> {
    let most = missed.iter().fold(0.0, |most: f64, share| most.max(share.abs()));
    let kept = 1.0 - (MOST_LET_GO / most).min(0.5);
    let shares: Vec<_> =
        shares.iter().zip(missed).map(|(share, missed)| (share + kept * missed).max(0.0)).collect();
    shares.iter().map(|share| share / shares.iter().sum::<f64>()).collect()
}

/// How much of some `luck` was real, from 0 to 1, if the graph has room to show only `shown`. That is all of it,
/// unless the graph has met an end: the later turns have then shown a game to be decided that looked open.
pub(crate) fn real_part(luck: f64, shown: f64) -> f64 {
    let excess = luck - shown - (luck - shown).clamp(-MOST_LET_GO, MOST_LET_GO);
    if excess * luck > 0.0 { (1.0 - excess / luck).max(0.0) } else { 1.0 }
}

/// A share of the game's point as points of winning chance, to one decimal.
pub(crate) fn points(share: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (1000.0 * share).round() / 10.0 + 0.0
}
