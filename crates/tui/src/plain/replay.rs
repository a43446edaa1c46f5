//! A stored game, by lines.

use std::io;

use super::console::{Console, is_farewell, say};
use crate::playback::Playback;
use crate::words;

const QUESTION: &str = "Enter or next, back, start, end, a number, or quit:";

/// Steps as the lines say. With no lines at all, it prints the whole game.
pub(crate) fn replay(mut playback: Playback, console: &mut Console) -> io::Result<()> {
    let mut was_steered = console.is_interactive;
    show(&playback)?;
    while let Some(line) = console.ask(QUESTION)? {
        was_steered = true;
        let place = match line.to_lowercase().as_str() {
            line if is_farewell(line) => break,
            "" | "next" | "n" | "d" => Some(playback.place() + 1),
            "back" | "b" | "a" => Some(playback.place().saturating_sub(1)),
            "start" => Some(0),
            "end" => Some(playback.last_place()),
            number => number.parse().ok(),
        };
        if let Some(place) = place {
            playback.wind_to(place);
            show(&playback)?;
        }
    }
    while !was_steered && playback.place() < playback.last_place() {
        playback.wind_to(playback.place() + 1);
        show(&playback)?;
    }
    Ok(())
}

fn show(playback: &Playback) -> io::Result<()> {
    let mut board = playback.board();
    say(format!("\n{} of {}. {}", playback.place(), playback.last_place(), playback.caption()))?;
    board.account().map_or(Ok(()), say)?;
    say(board.text(false))?;
    words::result(board.view(), &board.names).map_or(Ok(()), say)
}
