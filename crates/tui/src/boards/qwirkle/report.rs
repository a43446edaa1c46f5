//! A game of Qwirkle in words.

use parlour_core::{Game, Rng, View};
use parlour_qwirkle::{Action, Colour, Fired, PowerUp, Qwirkle, Shape, Tile};
use ratatui::text::{Line, Span};

use super::faces::Faces;
use super::picture::power_up_face;
use super::selection::{cells_for, is_own_turn};
use crate::canvas::prose;
use crate::drawing::{Stage, typed};
use crate::look::{BOLD, MUTED, PLAIN, WARNING};
use crate::words::{counted, sentence};

/// A power-up's account, with a name in place of a seat's number.
fn named(fired: &Fired, names: &[String]) -> String {
    let mention = |(name, seat): (&String, usize)| {
        let (before, after) = fired.account.split_once(&format!("seat {seat}"))?;
        Some(format!("{before}{name}{after}"))
    };
    names.iter().zip(1..).find_map(mention).unwrap_or_else(|| fired.account.clone())
}

pub(super) fn status(stage: &Stage, width: usize) -> Vec<Line<'static>> {
    let scene = &typed::<Qwirkle>(stage.view).scene;
    let mut lines = vec![Line::raw(format!("Bag: {}", counted(scene.bag_size, "tile")))];
    if let Some(ending) = scene.ending {
        lines.extend(prose(&sentence(ending), width, PLAIN));
        return lines;
    }
    let qwirkle = if scene.turn.lines.iter().any(|line| line.is_qwirkle()) { ", Qwirkle!" } else { "" };
    lines.extend(prose(&format!("This turn: {}{qwirkle}", counted(scene.turn.points, "point")), width, BOLD));
    for fired in &scene.turn.fired {
        lines.extend(prose(&named(fired, stage.names), width, WARNING));
    }
    if scene.turn.fired.is_empty() && !scene.power_ups.is_empty() {
        let legend: Vec<_> =
            PowerUp::ALL.iter().map(|&kind| format!("{}={}", power_up_face(kind), kind.name())).collect();
        lines.extend(prose(&legend.join(" "), width, MUTED));
    }
    lines
}

/// How many of each tile are in the bag or in other hands, a colour to a line.
pub(super) fn unseen(view: &View<Qwirkle>, faces: Faces) -> Vec<Line<'static>> {
    // However the referee deals what the viewer cannot see, it deals the same tiles.
    let dealt = view.imagine(&mut Rng::new(0)).open_scene();
    let everything: Vec<_> = dealt.hands.into_iter().flatten().chain(dealt.bag).flatten().collect();
    let count = |tiles: &[Tile], tile| tiles.iter().filter(|&&other| other == tile).count();
    let entry = |tile| match count(&everything, tile) - count(&view.scene.hand, tile) {
        0 => [Span::styled(" · ", MUTED), " ".into()],
        unseen => [Span::styled(format!("{unseen}{}", faces.face(tile)), faces.style(tile)), " ".into()],
    };
    let row = |colour| Shape::ALL.into_iter().flat_map(|shape| entry(Tile::new(colour, shape))).collect();
    let heading = format!("Unseen: {}", counted(everything.len() - view.scene.hand.len(), "tile"));
    [Line::styled(heading, BOLD)].into_iter().chain(Colour::ALL.map(row)).collect()
}

/// It tells only what everybody at the table saw.
pub(super) fn last_turn(stage: &Stage) -> Option<String> {
    let scene = &typed::<Qwirkle>(stage.view).scene;
    let turn = scene.last_turn.as_ref().filter(|_| scene.turn.placed.is_empty())?;
    let deed = match (turn.placed.len(), turn.swapped) {
        (0, 0) => "passed".to_owned(),
        (0, swapped) => format!("swapped {}", counted(swapped, "tile")),
        _ => format!("scored {}", turn.points),
    };
    let qwirkle = turn.lines.iter().any(|line| line.is_qwirkle()).then(|| "Qwirkle!".to_owned());
    let opening = [format!("{} {deed}.", stage.names[turn.seat.index()])].into_iter().chain(qwirkle);
    Some(
        opening.chain(turn.fired.iter().map(|fired| named(fired, stage.names))).collect::<Vec<_>>().join(" "),
    )
}

/// The position for somebody who cannot see the picture, in the notation that is typed.
pub(super) fn in_words(view: &View<Qwirkle>) -> Vec<String> {
    let scene = &view.scene;
    let list = |title: &str, items: Vec<String>| {
        (!items.is_empty()).then(|| format!("{title}: {}", items.join(" ")))
    };
    let tiles =
        list("Board", scene.board.iter().map(|placed| format!("{}@{}", placed.tile, placed.cell)).collect());
    let power_ups = list(
        "Power-ups",
        scene.power_ups.iter().map(|up| format!("{}@{}", up.kind.name(), up.cell)).collect(),
    );
    let hand = list("Hand", scene.hand.iter().map(ToString::to_string).collect());
    let mut kinds = scene.hand.clone();
    kinds.dedup();
    let fits = kinds.into_iter().filter(|_| is_own_turn(view)).filter_map(|tile| {
        list(&format!("  {tile} fits on"), cells_for(tile, view).iter().map(ToString::to_string).collect())
    });
    [tiles, power_ups, hand].into_iter().flatten().chain(fits).collect()
}

/// The legal actions. Of the many swaps and wild placements there is an example each.
pub(super) fn moves(view: &View<Qwirkle>) -> Vec<String> {
    let of_kind = |is_kind: fn(&Action) -> bool| view.legal.iter().filter(move |action| is_kind(action));
    let plain: Vec<_> = of_kind(|action| !matches!(action, Action::Swap(_) | Action::Wild(..)))
        .map(ToString::to_string)
        .collect();
    let wild = of_kind(|action| matches!(action, Action::Wild(..))).next();
    let size = |action: &&Action| if let Action::Swap(tiles) = action { tiles.iter().count() } else { 0 };
    let swaps = of_kind(|action| matches!(action, Action::Swap(_)));
    let most = swaps.clone().map(|swap| size(&swap)).max().unwrap_or(0);
    let swap = swaps.min_by_key(|swap| size(swap).abs_diff(2));
    [
        (!plain.is_empty()).then(|| plain.join(" ")),
        wild.map(|wild| format!("Put any tile on any empty cell, as in {wild}")),
        swap.map(|swap| format!("Swap up to {} of your choice, as in {swap}", counted(most, "tile"))),
    ]
    .into_iter()
    .flatten()
    .collect()
}
