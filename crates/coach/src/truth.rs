//! Checking every fact of hints and reviews by brute force through the referee, in seeded games.
#![expect(clippy::missing_panics_doc, reason = "these are tests, and panic when they fail")]

use std::collections::BTreeSet;
use std::fmt::Debug;

use parlour_core::{Game, Options, Rng, Stop, Table, ToMove};
use parlour_search::{Analyser, Budget, Question};

use crate::analysis::moment_of;
use crate::commentary::{Commentary, Moment};
use crate::judgement::Comparison;
use crate::review::turns::split;

/// The facts about some actions, with the true position that they are played in.
pub struct Claim<G: Commentary> {
    /// The state at the turn's first decision.
    pub turn_start: G,
    /// The same, unless the turn has begun.
    pub start: G,
    /// The rest of the turn.
    pub actions: Vec<G::Action>,
    /// What is claimed of it.
    pub facts: Vec<G::Fact>,
    /// For a turn that falls short, the better one.
    pub better: Vec<G::Action>,
    /// See [`Moment::sequel`].
    pub sequel: Option<(G, Vec<G::Action>)>,
}

impl<G: Commentary> Claim<G> {
    /// For a turn that has not begun.
    pub fn new(start: &G, actions: &[G::Action], facts: Vec<G::Fact>) -> Self {
        let (turn_start, start) = (start.clone(), start.clone());
        Self { turn_start, start, actions: actions.to_vec(), facts, better: Vec::new(), sequel: None }
    }

    /// The state after the actions.
    pub fn end(&self) -> G {
        replayed(&self.start, &self.actions)
    }
}

/// The state after `actions`, each of which the referee must accept.
pub fn replayed<G: Game>(state: &G, actions: &[G::Action]) -> G {
    let mut state = state.clone();
    for &action in actions {
        state.try_play(action).unwrap_or_else(|refusal| panic!("{action}: {refusal}"));
    }
    state
}

/// The best two turns at every decision of a game, and then its review, each by a search of `nodes`. The players
/// mostly follow the best, and else play `any`.
pub fn claims<A: Analyser<Game: Commentary>>(
    options: &str,
    seed: u64,
    nodes: u64,
    any: fn(&A::Game, &mut Rng) -> <A::Game as Game>::Action,
) -> Vec<Claim<A::Game>> {
    let options = Options::parse(options.split_whitespace()).expect("the options are valid");
    let mut table = Table::<A::Game>::new(&options, seed).expect("the options are valid");
    let (analyser, mut rng, mut claims) = (A::default(), Rng::new(seed), Vec::new());
    let budget = || Budget::of_nodes(nodes, &Stop::default());
    table.settle();
    let mut turn_start = table.state().clone();
    while let ToMove::Seat(seat) = table.to_move() {
        if turn_start.to_move() != table.to_move() {
            turn_start = table.state().clone();
        }
        let view = table.view(Some(seat));
        let moment = moment_of(&view).expect("the seat acts");
        let found = analyser.analyse(&view.scene, &Question::top(2), &mut budget(), &mut Rng::new(0));
        claims.extend(found.iter().enumerate().map(|(place, candidate)| Claim {
            turn_start: turn_start.clone(),
            ..Claim::new(table.state(), &candidate.turn, A::Game::merit(&moment, candidate, place == 0))
        }));
        let action = if rng.below(4) == 0 { any(table.state(), &mut rng) } else { found[0].turn[0] };
        table.play(seat, &action.to_string()).expect("the action is legal");
    }
    let turns = split(&table).expect("the game is short").1;
    let choices: Vec<_> =
        turns.iter().flat_map(|turn| turn.steps.iter().map(|step| (turn.seat, step))).collect();
    let mut choices = choices.into_iter().filter(|(_, step)| step.is_choice()).peekable();
    while let Some((seat, step)) = choices.next() {
        let advice = Moment::new(seat, step.start.scene(Some(seat)));
        let moment = Moment {
            sequel: choices.peek().map(|(_, next)| (&next.start, &next.actions[..])),
            ..advice.clone()
        };
        let comparison = Comparison::new(&analyser, &moment, &[step.actions[..].into()], &mut budget());
        let Comparison { best, others } = &comparison;
        let (facts, better) = match comparison.fault(&moment) {
            Some(fault) => {
                claims.push(Claim::new(&step.start, &best.turn, A::Game::merit(&advice, best, true)));
                (fault.facts, best.turn.iter().copied().chain(fault.continuation).collect())
            }
            None => (A::Game::merit(&moment, &others[0], true), Vec::new()),
        };
        let sequel = moment.sequel.map(|(state, actions)| (state.clone(), actions.to_vec()));
        claims.push(Claim { better, sequel, ..Claim::new(&step.start, &step.actions, facts) });
    }
    claims
}

/// Checks each fact, and that the games brought up every kind in `expected`.
pub fn verify<G: Commentary<Fact: Debug>>(
    claims: &[Claim<G>],
    is_true: fn(&Claim<G>, &G::Fact) -> bool,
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
pub fn top_up<G: Commentary<Fact: Debug>>(
    claims: &mut Vec<Claim<G>>,
    expected: &str,
    game: impl Fn(u64) -> Vec<Claim<G>>,
) {
    for seed in 100..130 {
        if unclaimed(claims, expected).is_empty() {
            return;
        }
        claims.extend(game(seed));
    }
}

fn unclaimed<'a, G: Commentary<Fact: Debug>>(claims: &[Claim<G>], expected: &'a str) -> Vec<&'a str> {
    let kind = |fact| format!("{fact:?}").chars().take_while(char::is_ascii_alphabetic).collect();
    let kinds: BTreeSet<String> = claims.iter().flat_map(|claim| &claim.facts).map(kind).collect();
    expected.split_whitespace().filter(|&kind| !kinds.contains(kind)).collect()
}
