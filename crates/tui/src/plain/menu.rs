//! The menu, by lines.

use parlour_catalog::AnyGame;
use parlour_core::{Options, Rng};

use super::{Console, is_farewell, play, say};
use crate::library::Library;
use crate::session::Session;
use crate::setup::{PERSON, USUAL_OPPONENT};
use crate::{Error, Setup, words};

/// Asks what to play, and plays it.
pub(crate) fn menu(seed: Option<u64>, library: &mut Library, console: &mut Console) -> Result<(), Error> {
    let games = parlour_catalog::games();
    let running = library.read(|store| store.running_games(1)).unwrap_or_default().pop();
    say("Parlour")?;
    for (game, number) in games.iter().zip(1..) {
        say(format!("{number}. {}", game.title()))?;
    }
    if let Some(game) = &running {
        say(format!(
            "{}. Continue {}, {}",
            games.len() + 1,
            words::title(&game.game),
            words::standing(game).0
        ))?;
    }
    say("There are also the commands parlour puzzle, review, record and simulate.")?;
    let session = loop {
        let Some(line) = console.ask("Type a number or a name, or quit:")?.filter(|line| !is_farewell(line))
        else {
            return Ok(());
        };
        let index = line.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        if let Some(game) =
            running.as_ref().filter(|_| index == Some(games.len()) || line.eq_ignore_ascii_case("continue"))
        {
            break Session::resume(game.id, library)?;
        }
        match index
            .and_then(|index| games.get(index))
            .map_or_else(|| parlour_catalog::game(&line), |game| Ok(*game))
        {
            Ok(game) => match seat(game, seed.unwrap_or_else(Rng::fresh_seed), console)? {
                Some(setup) => break Session::begin(setup, library)?,
                None => return Ok(()),
            },
            Err(_) if line.is_empty() => {}
            Err(unknown) => say(words::sentence(unknown))?,
        }
    };
    play(session, seed, library, console)
}

fn seat(game: &dyn AnyGame, seed: u64, console: &mut Console) -> Result<Option<Setup>, Error> {
    let levels: Vec<_> = game.opponents().iter().map(|level| level.name).collect();
    say(format!("Opponents: {PERSON}, {}.", levels.join(", ")))?;
    say(format!("Options: {}.", game.recommended(&Options::default()).complete(game.options())?))?;
    let question =
        format!("Type your opponents and any options to change, or press Enter for {USUAL_OPPONENT}:");
    while let Some(line) = console.ask(&question)?.filter(|line| !is_farewell(line)) {
        let (options, opponents): (Vec<_>, Vec<_>) =
            parlour_core::text::words(&line).partition(|word| word.contains('='));
        if opponents.iter().any(|opponent| parlour_arena::is_program(opponent)) {
            say("To seat a program, use `parlour play`.")?;
            continue;
        }
        let seats: Vec<_> = [PERSON].into_iter().chain(opponents).map(String::from).collect();
        match Options::parse(options)
            .map_err(Error::from)
            .and_then(|options| Setup::new(game, &game.recommended(&options), &seats, seed))
        {
            Ok(setup) => return Ok(Some(setup)),
            Err(error) => say(words::sentence(error))?,
        }
    }
    Ok(None)
}
