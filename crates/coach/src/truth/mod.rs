//! Every fact of hints and reviews, checked by brute force through the referees, in seeded games.

mod chickapig;
mod four;
mod qwirkle;

use std::collections::BTreeSet;
use std::fmt::Debug;

use parlour_core::{Game, Options, Rng, Stop, Table, ToMove};

use crate::review::turns::split;
use crate::tutor::{Sight, Tutor, after};

/// The facts about some actions, with the true position that they are played in.
struct Claim<G: Game, F> {
    /// The state at the turn's first decision.
    turn_start: G,
    /// The same, unless the turn has begun.
    start: G,
    actions: Vec<G::Action>,
    facts: Vec<F>,
    /// For a turn that falls short, the better one.
    better: Vec<G::Action>,
    /// For a turn that was played, what came after its draws.
    sequel: Option<(G, Vec<G::Action>)>,
}

impl<G: Game, F> Claim<G, F> {
    fn new(turn_start: &G, start: &G, actions: Vec<G::Action>, facts: Vec<F>) -> Self {
        Self {
            turn_start: turn_start.clone(),
            start: start.clone(),
            actions,
            facts,
            better: Vec::new(),
            sequel: None,
        }
    }

    fn end(&self) -> G {
        replayed(&self.start, &self.actions)
    }
}

/// The state after `actions`, each of which the referee must accept.
fn replayed<G: Game>(state: &G, actions: &[G::Action]) -> G {
    let mut state = state.clone();
    for &action in actions {
        state.try_play(action).unwrap_or_else(|refusal| panic!("{action}: {refusal}"));
    }
    state
}

/// A hint at every decision of a game, and then its review. The players follow most hints, and else play `any`.
fn claims<T: Tutor>(
    options: &str,
    seed: u64,
    effort_of_turns: usize,
    any: fn(&T::Game, &mut Rng) -> <T::Game as Game>::Action,
) -> Vec<Claim<T::Game, T::Fact>> {
    let mut table =
        Table::<T::Game>::new(&Options::parse(options.split_whitespace()).unwrap(), seed).unwrap();
    let (first, mut rng, mut claims) = (table.state().clone(), Rng::new(seed), Vec::new());
    let mut tutor = T::new(effort_of_turns, Sight::Everything, &Stop::default());
    table.settle();
    let mut turn_start = table.state().clone();
    while let ToMove::Seat(seat) = table.to_move() {
        if turn_start.to_move() != table.to_move() {
            turn_start = table.state().clone();
        }
        let (hint, _) = tutor.hint(&table.view(Some(seat)));
        let action = if rng.below(4) == 0 { any(table.state(), &mut rng) } else { hint.actions[0] };
        claims.push(Claim::new(&turn_start, table.state(), hint.actions, hint.facts));
        table.play(seat, &action.to_string()).unwrap();
    }
    let actions: Vec<_> = table.record().actions.iter().map(|text| first.parse(text).unwrap()).collect();
    let mut outlook = tutor.outlook(&after(&first, &actions), &actions);
    for turn in split(&first, &actions, usize::MAX).unwrap().into_iter().rev() {
        let judgement = tutor.judge(&turn, &outlook);
        let mut claim = Claim::new(&turn.start, &turn.start, turn.decisions, judgement.facts);
        claim.sequel = Some((turn.after, turn.future.to_vec()));
        if let Some(better) = judgement.shortfall.map(|shortfall| shortfall.better) {
            claim.better.clone_from(&better.actions);
            claims.push(Claim::new(&turn.start, &turn.start, better.actions, better.facts));
        }
        claims.push(claim);
        outlook = judgement.before;
    }
    claims
}

/// Checks each fact, and that the games brought up every kind in `expected`.
fn verify<G: Game, F: Debug + ToString>(
    claims: &[Claim<G, F>],
    is_true: fn(&Claim<G, F>, &F) -> bool,
    expected: &str,
) {
    for claim in claims {
        assert!(!claim.facts.is_empty());
        for fact in &claim.facts {
            let (words, actions, scene) = (fact.to_string(), &claim.actions, claim.start.open_scene());
            assert!(is_true(claim, fact), "\"{words}\" is false of {actions:?} in {scene:?}");
        }
    }
    let missing = unclaimed(claims, expected);
    assert!(missing.is_empty(), "never claimed: {missing:?}");
}

/// Adds games until every kind in `expected` has come up, so that a new evaluation needs no new seeds.
fn top_up<G: Game, F: Debug>(
    claims: &mut Vec<Claim<G, F>>,
    expected: &str,
    game: impl Fn(u64) -> Vec<Claim<G, F>>,
) {
    for seed in 100..130 {
        if unclaimed(claims, expected).is_empty() {
            return;
        }
        claims.extend(game(seed));
    }
}

fn unclaimed<'a, G: Game, F: Debug>(claims: &[Claim<G, F>], expected: &'a str) -> Vec<&'a str> {
    let kind = |fact| format!("{fact:?}").chars().take_while(char::is_ascii_alphabetic).collect();
    let kinds: BTreeSet<String> = claims.iter().flat_map(|claim| &claim.facts).map(kind).collect();
    expected.split_whitespace().filter(|&kind| !kinds.contains(kind)).collect()
}
