//! The lines that an engine writes.

/// A line from an engine, in lower case.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// It offers the option of this name.
    Option(String),
    UgiOk,
    ReadyOk,
    /// Its move, which is empty if it named none.
    BestMove(String),
    /// `id`, `info` and whatever else needs no answer.
    Other,
}

impl Reply {
    pub(crate) fn parse(line: &str) -> Self {
        let line = line.to_lowercase();
        match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            ["option", "name", rest @ ..] => {
                Self::Option(rest.split(|&word| word == "type").next().unwrap_or_default().join(" "))
            }
            ["ugiok", ..] => Self::UgiOk,
            ["readyok", ..] => Self::ReadyOk,
            ["bestmove", rest @ ..] => Self::BestMove(rest.first().copied().unwrap_or_default().to_owned()),
            _ => Self::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spaces_and_extra_words_do_not_matter() {
        assert_eq!(Reply::parse("  BestMove \t D ponder c"), Reply::BestMove("d".to_owned()));
        assert_eq!(Reply::parse("option name Own Book type check"), Reply::Option("own book".to_owned()));
        assert_eq!(Reply::parse("info string bestmove 4"), Reply::Other);
    }
}
