//! The lines that an engine reads.

use std::time::Duration;

use parlour_core::Seat;
use parlour_core::text::excerpt;

/// Longer times are cut to this, which keeps clear of the end of the clock's range.
const LONGEST_SEARCH: Duration = Duration::from_hours(24 * 365);
/// The share of the clock that one move may take.
const MOVES_TO_PLAN_FOR: u32 = 12;

/// A line from a match runner, in lower case.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Ugi,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// The moves from the empty board, or a FEN and the moves after it.
    Position(String),
    Go(Limits),
    Query(Query),
    Stop,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    FirstPlayersTurn,
    GameOver,
    Result,
    /// It needs a response all the same, or the runner would wait for ever.
    Unknown,
}

/// What ends a search; with none, only `stop` does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) depth: Option<u64>,
    pub(crate) nodes: Option<u64>,
    movetime: Option<Duration>,
    clocks: [Option<Duration>; 2],
    increments: [Duration; 2],
}

impl Command {
    /// `None` for a blank line.
    pub(crate) fn parse(line: &str) -> Result<Option<Self>, String> {
        let line = line.to_lowercase();
        Ok(Some(match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            [] => return Ok(None),
            ["ugi"] => Self::Ugi,
            ["isready"] => Self::IsReady,
            ["uginewgame"] => Self::NewGame,
            ["setoption", "name", name, "value", value] => {
                Self::SetOption { name: (*name).to_owned(), value: (*value).to_owned() }
            }
            ["setoption", ..] => return Err("write: setoption name NAME value VALUE".to_owned()),
            ["position", "startpos" | "fen", words @ ..] => {
                let moves = words.iter().copied().filter(|word| *word != "startpos");
                Self::Position(moves.collect::<Vec<_>>().join(" "))
            }
            ["position", ..] => return Err("write: position startpos moves 4 4 5".to_owned()),
            ["go", words @ ..] => Self::Go(Limits::parse(words)?),
            ["query", "p1turn"] => Self::Query(Query::FirstPlayersTurn),
            ["query", "gameover"] => Self::Query(Query::GameOver),
            ["query", "result"] => Self::Query(Query::Result),
            ["query", ..] => Self::Query(Query::Unknown),
            ["stop"] => Self::Stop,
            ["quit"] => Self::Quit,
            _ => return Err(format!("unknown command '{}'", excerpt(line.trim()))),
        }))
    }
}

impl Limits {
    fn parse(words: &[&str]) -> Result<Self, String> {
        let mut limits = Self::default();
        let mut words = words.iter().copied().filter(|&word| word != "infinite");
        while let Some(key) = words.next() {
            // A runner may report a clock that has just run out as negative.
            let number = words.next().and_then(|word| word.parse::<i128>().ok());
            let number = number.ok_or_else(|| format!("go {} needs a whole number", excerpt(key)))?;
            let number = number.clamp(0, u64::MAX.into()) as u64;
            let time = Duration::from_millis(number).min(LONGEST_SEARCH);
            match key {
                "depth" => limits.depth = Some(number),
                "nodes" => limits.nodes = Some(number),
                "movetime" => limits.movetime = Some(time),
                "p1time" => limits.clocks[0] = Some(time),
                "p2time" => limits.clocks[1] = Some(time),
                "p1inc" => limits.increments[0] = time,
                "p2inc" => limits.increments[1] = time,
                _ => return Err(format!("go has no limit called '{}'", excerpt(key))),
            }
        }
        Ok(limits)
    }

    /// How long `mover` may think.
    pub(crate) fn time(&self, mover: Seat) -> Option<Duration> {
        let share =
            |clock: Duration| (clock / MOVES_TO_PLAN_FOR + self.increments[mover.index()]).min(clock / 2);
        self.movetime.into_iter().chain(self.clocks[mover.index()].map(share)).min()
    }

    pub(crate) fn are_none(&self, mover: Seat) -> bool {
        self.depth.is_none() && self.nodes.is_none() && self.time(mover).is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time(line: &str, mover: Seat) -> Option<u128> {
        let Ok(Some(Command::Go(limits))) = Command::parse(line) else { panic!("{line}") };
        limits.time(mover).map(|time| time.as_millis())
    }

    #[test]
    fn a_move_takes_a_share_of_the_movers_own_clock() {
        let line = "go p1time 1200 p2time 40 p1inc 10 p2inc 500";
        assert_eq!([time(line, Seat::FIRST), time(line, Seat::SECOND)], [Some(110), Some(20)]);
        assert_eq!(time("GO  MoveTime -5", Seat::FIRST), Some(0));
        assert_eq!(time("go infinite", Seat::FIRST), None);
    }
}
