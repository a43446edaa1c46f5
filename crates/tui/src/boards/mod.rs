//! One drawing for each game. A game that has none is played from its list of actions.

mod chickapig;
mod four;
mod qwirkle;
mod words_only;

use parlour_core::Game;

use crate::drawing::Drawing;

pub(crate) fn drawing(game: &str) -> Box<dyn Drawing> {
    match game {
        parlour_chickapig::Chickapig::NAME => Box::<chickapig::ChickapigBoard>::default(),
        parlour_four::Four::NAME => Box::<four::FourBoard>::default(),
        parlour_qwirkle::Qwirkle::NAME => Box::<qwirkle::QwirkleBoard>::default(),
        _ => Box::<words_only::ActionList>::default(),
    }
}
