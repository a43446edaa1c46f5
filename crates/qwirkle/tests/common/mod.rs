//! Positions for the tests.
#![allow(dead_code, reason = "each test program uses its own part")]

use parlour_core::{Game, Options, Rng, Seat, Stop, Table, ToMove};
use parlour_qwirkle::{Action, Qwirkle, QwirkleAnalyser};
pub(crate) use parlour_search::legal;
use parlour_search::{Analyser, Budget, Candidate, Evaluator, Question, Turn};

/// A game after `script`, in which `[a b]` stands for drawing those tiles.
pub(crate) fn table(options: &str, script: &str) -> Table<Qwirkle> {
    let mut table = Table::new(&Options::parse(options.split_whitespace()).unwrap(), 0).unwrap();
    play(&mut table, script);
    table
}

pub(crate) fn play(table: &mut Table<Qwirkle>, script: &str) {
    for (index, part) in script.split(['[', ']']).enumerate() {
        for word in part.split_whitespace() {
            let action = if index % 2 == 1 { format!("draw:{word}") } else { word.to_owned() };
            table.apply(&action).unwrap_or_else(|refusal| panic!("{action}: {refusal}"));
        }
    }
}

/// Every way to finish the turn.
pub(crate) fn turns(state: &Qwirkle) -> Vec<Turn<Qwirkle>> {
    QwirkleAnalyser::default().turns(state, usize::MAX)
}

pub(crate) fn turn(text: &str) -> Turn<Qwirkle> {
    text.split(' ').map(|word| word.parse().unwrap()).collect()
}

/// The best turn that `nodes` find for the seat to play, from its own view, and then the others that are asked about.
pub(crate) fn analysed(state: &Qwirkle, also: &[Turn<Qwirkle>], nodes: u64) -> Vec<Candidate<Qwirkle>> {
    let (scene, question) =
        (state.scene(state.turn_owner()), Question { also: also.to_vec(), ..Question::top(1) });
    QwirkleAnalyser::default().analyse(
        &scene,
        &question,
        &mut Budget::of_nodes(nodes, &Stop::default()),
        &mut Rng::new(1),
    )
}

pub(crate) fn scores(state: &Qwirkle) -> Vec<i32> {
    Seat::all(state.seats()).map(|seat| state.score(seat)).collect()
}

/// Every state in which a seat acts, in a random game that seldom swaps and so goes a long way.
pub(crate) fn decisions(options: &str, seed: u64) -> Vec<Qwirkle> {
    let (mut state, mut rng) = (table(options, "").state().clone(), Rng::new(seed));
    let mut states = Vec::new();
    while state.to_move() != ToMove::Over {
        let mut placements = legal(&state);
        placements.retain(|action| matches!(action, Action::Place(..) | Action::Wild(..)));
        if state.to_move() != ToMove::Chance {
            states.push(state.clone());
        }
        let any = placements.is_empty() || rng.below(8) == 0;
        state.play(if any { state.random_action(&mut rng, &mut Vec::new()) } else { rng.pick(&placements) });
    }
    states
}
