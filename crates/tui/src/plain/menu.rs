//! The menu, by lines.

use parlour_catalog::{AnyGame, OpponentSpec};
use parlour_core::Options;
use parlour_sitting::USUAL_OPPONENT;

use super::console::{Console, is_farewell, say};
use super::game::play;
use crate::library::Library;
use crate::session::Session;
use crate::setup::PERSON;
use crate::{Error, Setup, listing, words};

/// Asks what to play, and plays it.
pub(crate) fn menu(library: &mut Library, console: &mut Console) -> Result<(), Error> {
    let games = parlour_catalog::games();
    let running = library.read(listing::to_continue).unwrap_or_default();
    say("Parlour")?;
    for (game, number) in games.iter().zip(1..) {
        say(format!("{number}. {}", game.title()))?;
    }
    for (entry, number) in running.iter().zip(games.len() + 1..) {
        say(format!("{number}. Continue {}: {}", words::title(&entry.summary.game), entry.description()))?;
    }
    say("There are also the commands parlour puzzle, review, record and simulate.")?;
    let session = loop {
        let Some(line) = console.ask("Type a number or a name, or quit:")?.filter(|line| !is_farewell(line))
        else {
            return Ok(());
        };
        let index = line.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let place = if line.eq_ignore_ascii_case("continue") {
            Some(0)
        } else {
            index.and_then(|index| index.checked_sub(games.len()))
        };
        if let Some(entry) = place.and_then(|place| running.get(place)) {
            break Session::resume(entry.summary.id, library)?;
        }
        match index
            .and_then(|index| games.get(index))
            .map_or_else(|| parlour_catalog::game(&line), |game| Ok(*game))
        {
            Ok(game) => match seat(game, library.seed_or_fresh(), console)? {
                Some(setup) => break Session::begin(setup, library)?,
                None => return Ok(()),
            },
            Err(_) if line.is_empty() => {}
            Err(unknown) => say(words::sentence(unknown))?,
        }
    };
    play(session, library, console)
}

fn seat(game: &dyn AnyGame, seed: u64, console: &mut Console) -> Result<Option<Setup>, Error> {
    let levels: Vec<_> = game.opponents().iter().map(|level| level.name).collect();
    say(format!("Opponents: {PERSON}, {}.", levels.join(", ")))?;
    say(format!("Options: {}.", Options::default().complete(game.options())?))?;
    for set in game.rule_sets() {
        say(format!("  {} is {}: {}.", set.name, set.applied_to(&Options::default()), set.about))?;
    }
    let question =
        format!("Type your opponents and any options to change, or press Enter for {USUAL_OPPONENT}:");
    while let Some(line) = console.ask(&question)?.filter(|line| !is_farewell(line)) {
        let (options, opponents): (Vec<_>, Vec<_>) =
            parlour_core::text::words(&line).partition(|word| word.contains('='));
        if opponents.iter().any(|opponent| OpponentSpec::parse(opponent).program().is_some()) {
            say("To seat a program, use `parlour play`.")?;
            continue;
        }
        let seats: Vec<_> = [PERSON].into_iter().chain(opponents).map(String::from).collect();
        match Options::parse(options)
            .map_err(Error::from)
            .and_then(|options| Setup::new(game, &options, &seats, seed))
        {
            Ok(setup) => return Ok(Some(setup)),
            Err(error) => say(words::sentence(error))?,
        }
    }
    Ok(None)
}
