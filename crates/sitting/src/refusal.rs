//! Why the table says no.

use std::fmt::Display;

use parlour_core::{PlayError, Record};
use thiserror::Error;

/// Why a command was not carried out. The sitting is as it was.
#[derive(Debug, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each says it in its own words")]
pub enum Refusal {
    #[error("{0}")]
    Invalid(String),
    #[error("a table may start with up to {} actions", Record::MAX_ACTIONS)]
    TooLong,

    #[error("you are only watching this game")]
    Watching,
    #[error("that is not your seat")]
    NotYourSeat,
    #[error("only the host can do that")]
    NotHost,
    #[error("only the host can do that, and only if nobody else plays")]
    NotPrivate,
    #[error("it is for the others to agree")]
    OwnOffer,
    #[error("takebacks are off at this table")]
    TakebacksOff,
    #[error("hints are off at this table")]
    HintsOff,
    #[error("the coach can look at this game once it is over")]
    NotYetStudied,
    #[error("this game has hidden tiles, so it stays secret until it is over")]
    Secret,

    #[error(transparent)]
    Play(#[from] PlayError),
    #[error("the game starts when every seat is taken")]
    Waiting,
    #[error("the game was called off")]
    CalledOff,
    #[error("the time is up")]
    TimeUp,
    #[error("everybody has moved, so the game has begun")]
    Begun,
    #[error("finish this game first, or resign")]
    Unfinished,
    #[error("you are still playing here against somebody; finish the game, leave it or call it off first")]
    StillPlaying,
    #[error("that seat is not open, but you can watch")]
    SeatTaken,
    #[error("no guest sits there")]
    NoGuest,
    #[error("a seat goes to a computer only when its player has been away for long on their turn")]
    NotAbsent,
    #[error("a hint is for the player whose turn it is")]
    NoHintNow,
    #[error("you have nothing to take back")]
    NothingToTakeBack,
    #[error("tiles have been drawn since, so that turn must stand")]
    Drawn,
    #[error("a takeback needs the consent of the player who is away")]
    Lent,
    #[error("a takeback has already been asked for")]
    AlreadyAsked,
    #[error("nobody is asking for a takeback")]
    NoTakebackOffer,
    #[error("nobody is offering a rematch")]
    NoRematchOffer,
    #[error("{0} has deleted this game, so there can be no rematch")]
    Deleted(String),
    #[error("nobody is challenging you here")]
    NoChallenge,
    #[error("time can be given only to somebody with a clock at another screen")]
    NoClock,

    #[error("another takeback is being asked for now")]
    OtherTakeback,
    #[error("the position has changed; look again")]
    MovedOn,
}

/// What sort of no a [`Refusal`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// The request is malformed, or names something that does not exist.
    Invalid,
    /// It is past a limit of size.
    TooLarge,
    /// It is not this person's to do or see.
    Forbidden,
    /// The referee, or the state of the table, says no.
    Illegal,
    /// It answers something that has since changed.
    Stale,
}

impl Refusal {
    /// What sort of no it is.
    pub fn kind(&self) -> RefusalKind {
        match self {
            Self::Invalid(_) => RefusalKind::Invalid,
            Self::TooLong => RefusalKind::TooLarge,
            Self::Watching
            | Self::NotYourSeat
            | Self::NotHost
            | Self::NotPrivate
            | Self::OwnOffer
            | Self::TakebacksOff
            | Self::HintsOff
            | Self::NotYetStudied
            | Self::Secret => RefusalKind::Forbidden,
            Self::OtherTakeback | Self::MovedOn => RefusalKind::Stale,
            _ => RefusalKind::Illegal,
        }
    }
}

pub(crate) fn invalid(reason: impl Display) -> Refusal {
    Refusal::Invalid(reason.to_string())
}

pub(crate) fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}
