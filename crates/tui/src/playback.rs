//! A recorded game, to be wound both ways.

use parlour_catalog::{AnyTable, AnyView};
use parlour_core::{Record, Seat};

use crate::board_view::BoardView;
use crate::{Error, words};

/// Whose eyes a game is looked back on with, so that a running game gives nothing away.
#[derive(Clone, Copy)]
pub(crate) enum Onlooker {
    Mover,
    Fixed(Option<Seat>),
}

impl Onlooker {
    pub(crate) fn of(table: &dyn AnyTable, viewer: Option<Seat>) -> Self {
        if table.keeps_secrets() { Self::Fixed(viewer) } else { Self::Mover }
    }

    pub(crate) fn viewer(self, mover: Option<Seat>) -> Option<Seat> {
        match self {
            Self::Mover => mover,
            Self::Fixed(viewer) => viewer,
        }
    }
}

pub(crate) struct Playback {
    whole: Box<dyn AnyTable>,
    /// The game up to the current stop.
    table: Box<dyn AnyTable>,
    /// The lengths of the history at which somebody decides, and its end.
    stops: Vec<usize>,
    place: usize,
    onlooker: Onlooker,
    names: Vec<String>,
    /// See [`Record::opening`].
    opening: usize,
}

impl Playback {
    pub(crate) fn new(record: &Record, viewer: Option<Seat>) -> Result<Self, Error> {
        let whole = parlour_catalog::replay(record)?;
        let history = whole.open_history();
        let decisions =
            history.events().enumerate().filter(|(_, event)| !event.chance).map(|(length, _)| length);
        let stops = decisions.chain([history.len()]).collect();
        let (onlooker, names) = (Onlooker::of(&*whole, viewer), words::names(&record.players, whole.seats()));
        let mut playback =
            Self { table: whole.clone(), whole, stops, place: 0, onlooker, names, opening: record.opening() };
        playback.wind_to(0);
        Ok(playback)
    }

    pub(crate) fn game(&self) -> &'static str {
        self.whole.game_name()
    }

    pub(crate) fn board(&self) -> BoardView {
        BoardView::new(self.game(), self.names.clone(), self.view())
    }

    pub(crate) fn view(&self) -> Box<dyn AnyView> {
        self.table.view(self.onlooker.viewer(self.table.to_move().seat()))
    }

    /// How many decisions have been shown.
    pub(crate) fn place(&self) -> usize {
        self.place
    }

    pub(crate) fn last_place(&self) -> usize {
        self.stops.len() - 1
    }

    pub(crate) fn wind_to(&mut self, place: usize) {
        self.place = place.min(self.last_place());
        let (from, to) = (self.table.open_history().len(), self.stops[self.place]);
        if self.place == self.last_place() {
            self.table = self.whole.clone();
        } else if to <= from {
            self.table.rewind(to);
        } else {
            for event in self.whole.open_history().since(from).take(to - from) {
                self.table.apply(event.text).expect("it has been replayed once already");
            }
        }
    }

    /// The place where the next turn begins, or the turn before.
    pub(crate) fn next_turn(&self, forwards: bool) -> usize {
        let history = self.whole.open_history();
        let owner = |place: usize| history.since(self.stops[place]).next().and_then(|event| event.owner);
        let begins_turn = |&place: &usize| place == 0 || owner(place) != owner(place - 1);
        if forwards {
            (self.place + 1..self.last_place()).find(begins_turn).unwrap_or(self.last_place())
        } else {
            (0..self.place).rfind(begins_turn).unwrap_or(0)
        }
    }

    /// The decision that led here, as the onlooker saw it.
    pub(crate) fn caption(&self) -> String {
        let view = self.view();
        let decision = view.history().last_decision();
        match decision.and_then(|event| Some((event.owner?, event.text))) {
            Some((seat, action))
                if self.place.checked_sub(1).is_some_and(|last| self.stops[last] < self.opening) =>
            {
                format!("Random opening: {action} for {}.", self.names[seat.index()])
            }
            Some((seat, action)) => format!("{} played {action}.", self.names[seat.index()]),
            None => "The start.".to_owned(),
        }
    }
}
