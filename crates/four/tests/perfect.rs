//! The `perfect` level, against the solver's scores.

use std::collections::BTreeSet;

use parlour_core::{Bot, Options, Rng, Seat, Table, Thinking, ToMove, Winners};
use parlour_four::analysis::solver_position;
use parlour_four::{Column, Four, OPPONENTS};
use parlour_solver::{Limits, Position, Solver};

fn level(name: &str) -> Box<dyn Bot<Four>> {
    (OPPONENTS.iter().find(|opponent| opponent.name == name).unwrap().build)()
}

fn choice(bot: &mut dyn Bot<Four>, table: &Table<Four>, seed: u64) -> Column {
    let ToMove::Seat(seat) = table.to_move() else { panic!("the game is over") };
    bot.choose(&table.view(Some(seat)), &mut Thinking::new(Rng::new(seed)))
}

/// The unfinished positions, from the 18th move on, of some games between `medium` and itself.
fn middle_games() -> Vec<(Table<Four>, Position)> {
    let mut found = Vec::new();
    for game in 0..12 {
        let mut table = Table::<Four>::new(&Options::default(), game).unwrap();
        while table.winners().is_none() {
            let position = solver_position(&table.open_view()).unwrap();
            if position.ply() >= 18 {
                found.push((table.clone(), position));
            }
            table
                .apply(&choice(&mut *level("medium"), &table, 100 * game + position.ply() as u64).to_string())
                .unwrap();
        }
    }
    assert!(found.len() > 50);
    found
}

#[test]
fn it_wins_as_the_first_player() {
    for (game, rival) in ["easy", "medium", "medium", "perfect"].into_iter().enumerate() {
        let mut table = Table::<Four>::new(&Options::default(), 0).unwrap();
        let mut bots = [level("perfect"), level(rival)];
        for ply in 0.. {
            if table.winners().is_some() {
                break;
            }
            table.apply(&choice(&mut *bots[ply % 2], &table, (100 * game + ply) as u64).to_string()).unwrap();
        }
        assert_eq!(table.winners(), Some(Winners::only(Seat::FIRST)), "against {rival}");
        assert_eq!(bots[0].remark(), None);
    }
}

#[test]
fn it_keeps_the_exact_score_and_varies_among_equal_wins() {
    let (mut solver, mut varied) = (Solver::new(), 0);
    for (table, position) in middle_games() {
        let scores = solver.solve_columns(&position, &Limits::NONE).unwrap();
        let chosen: BTreeSet<_> =
            (0..3).map(|seed| choice(&mut *level("perfect"), &table, seed).index()).collect();
        for &column in &chosen {
            assert_eq!(Some(&scores[column]), scores.iter().max(), "{position:?}");
        }
        varied += usize::from(chosen.len() > 1 && scores.iter().max() > Some(&Some(0)));
    }
    assert!(varied > 0);
}

#[test]
fn in_a_draw_it_leaves_the_opponent_the_most_room_for_mistakes() {
    let (mut solver, mut mattered) = (Solver::new(), 0);
    for (table, position) in middle_games() {
        let scores = solver.solve_columns(&position, &Limits::NONE).unwrap();
        if scores.iter().max() != Some(&Some(0)) {
            continue;
        }
        let mut losing_share = |column: usize| {
            let child = position.play(column).unwrap();
            let loses_at_once = -(42 - child.ply() as i32) / 2;
            let replies = solver.solve_columns(&child, &Limits::NONE).unwrap().into_iter().flatten();
            let replies: Vec<_> = replies.filter(|&score| score == 0 || score > loses_at_once).collect();
            1000 * replies.iter().filter(|&&score| score < 0).count() / replies.len().max(1)
        };
        let shares: BTreeSet<_> =
            (0..7).filter(|&column| scores[column] == Some(0)).map(&mut losing_share).collect();
        assert_eq!(Some(&losing_share(choice(&mut *level("perfect"), &table, 0).index())), shares.last());
        mattered += usize::from(shares.len() > 1);
    }
    assert!(mattered > 0);
}

#[test]
fn on_a_board_too_large_it_says_so_of_each_move_and_plays_as_hard() {
    let table = Table::<Four>::new(&Options::default().with("width", 12).with("height", 12), 0).unwrap();
    let mut perfect = level("perfect");
    assert_eq!(choice(&mut *perfect, &table, 1), choice(&mut *level("hard"), &table, 1));
    assert!(perfect.remark().unwrap().contains("12×12 position is too large to solve"));
    assert_eq!(perfect.remark(), None);
    choice(&mut *perfect, &table, 1);
    assert!(perfect.remark().is_some());
}
