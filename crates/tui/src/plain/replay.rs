//! A stored game, by lines.

use std::io;

use parlour_core::Record;

use super::{Console, is_farewell, say};
use crate::reel::Reel;
use crate::{Error, words};

const QUESTION: &str = "Enter or next, back, start, end, a number, or quit:";

/// Steps as the lines say. With no lines at all, it prints the whole game.
pub(crate) fn replay(record: &Record, console: &mut Console) -> Result<(), Error> {
    let mut reel = Reel::new(record)?;
    let mut was_steered = console.is_interactive;
    show(&reel)?;
    while let Some(line) = console.ask(QUESTION)? {
        was_steered = true;
        let place = match line.to_lowercase().as_str() {
            line if is_farewell(line) => break,
            "" | "next" | "n" | "d" => Some(reel.place() + 1),
            "back" | "b" | "a" => Some(reel.place().saturating_sub(1)),
            "start" => Some(0),
            "end" => Some(reel.last_place()),
            number => number.parse().ok(),
        };
        if let Some(place) = place {
            reel.wind_to(place);
            show(&reel)?;
        }
    }
    while !was_steered && reel.place() < reel.last_place() {
        reel.wind_to(reel.place() + 1);
        show(&reel)?;
    }
    Ok(())
}

fn show(reel: &Reel) -> io::Result<()> {
    let mut tableau = reel.tableau();
    say(format!("\n{} of {}. {}", reel.place(), reel.last_place(), reel.caption()))?;
    tableau.account().map_or(Ok(()), say)?;
    say(tableau.text(false))?;
    words::result(tableau.view(), &tableau.names).map_or(Ok(()), say)
}
