//! Making or loading a sitting, with computers that may be run.

use std::path::Path;

use parlour_catalog::OpponentSpec;
use parlour_core::Seat;
use parlour_core::text::{excerpt, printable};
use parlour_sitting::{Holder, Millis, Person, Sitting, USUAL_OPPONENT};

use crate::library::Library;
use crate::setup::working_folder;
use crate::words::capitalised;
use crate::{Error, Setup};

pub(super) fn owner() -> Person {
    Person::new(Holder::owner())
}

pub(super) fn of_setup(
    Setup { table, players, settings, engines }: Setup,
    now: Millis,
) -> Result<Sitting, Error> {
    Ok(Sitting::at_one_screen(table, players, &Holder::owner(), (settings, engines), now)?.running_programs())
}

fn computers(sitting: &Sitting) -> Vec<(Seat, OpponentSpec)> {
    Seat::all(sitting.players().len()).filter_map(|seat| Some((seat, sitting.opponent(seat)?))).collect()
}

/// Gives `adaptive` its strength.
pub(super) fn fitted(mut sitting: Sitting, library: &mut Library) -> Sitting {
    let game = sitting.table().game_name();
    for (seat, opponent) in computers(&sitting) {
        if opponent == OpponentSpec::Adaptive(None)
            && let Some(standings) = library.read(|store| store.standings(&Holder::owner()))
        {
            sitting.replace_computer(seat, None, &OpponentSpec::Adaptive(Some(standings.adaptive(game))));
        }
    }
    sitting
}

/// A stand-in plays for a program that the user did not name, and for a level that this release lacks.
/// Gives what to tell the players.
pub(super) fn replace_strangers(sitting: &mut Sitting) -> Result<Vec<String>, Error> {
    let (game, engines) = (parlour_catalog::game(sitting.table().game_name())?, sitting.terms().engines());
    // In another folder, the same command could be another program.
    let trusted = match engines.folder.as_ref().filter(|&folder| working_folder().as_ref() != Some(folder)) {
        Some(folder) if Path::new(folder).is_dir() => {
            return Err(Error::Seat(format!(
                "this game runs a program; resume it from {}",
                printable(folder)
            )));
        }
        Some(_) => Vec::new(),
        None => engines.programs.clone(),
    };
    let mut notices = Vec::new();
    for (seat, opponent) in computers(sitting) {
        let why = match opponent.program() {
            Some(_) if !trusted.contains(&opponent) => {
                "Parlour runs only programs that you name to `parlour play`"
            }
            None if game.built_in(&opponent).is_err() => "There is no such opponent here",
            _ => continue,
        };
        notices.push(format!("{why}, so {USUAL_OPPONENT} plays for '{}'.", excerpt(&opponent.to_string())));
        sitting.replace_computer(
            seat,
            Some(&capitalised(USUAL_OPPONENT)),
            &OpponentSpec::parse(USUAL_OPPONENT),
        );
    }
    Ok(notices)
}
