//! `parlour review`

use std::io::{Write, stdout};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use parlour_coach::english::whole_percent;
use parlour_coach::{Mark, Review, Reviewer, Turn};
use parlour_core::{Participant, Record, Stop};
use parlour_sitting::{Command, Holder, Refusal};
use parlour_store::Store;
use parlour_tui::StoredGame;

use crate::flags::Shared;
use crate::game_to_study::GameToStudy;

const BAR_WIDTH: usize = 20;
/// A turn with this much luck gets its words, whatever its mark.
const GREAT_LUCK: f64 = 15.0;

/// Review a game: the winning chances, each turn's mark, the turning point, and what to learn
///
/// Takes a stored game, a record file, or moves played elsewhere: `parlour review four 4453`.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameToStudy,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let game = args.game.load(shared)?;
    // Where tiles are hidden only the viewer's own turns are judged, which tells them no more than a hint.
    game.ask(Command::Study).or_else(|error| match error.downcast_ref() {
        Some(Refusal::Secret) => game.ask(Command::Hint),
        _ => Err(error),
    })?;
    let student = game.stored.as_ref().and_then(StoredGame::student);
    let (viewer, record) = (game.viewer(), game.record);
    let reviewer =
        Reviewer { seat: viewer, sees_all: game.stored.is_none(), threads: shared.threads_or_all() };
    if !shared.json && !shared.terminal().is_plain() {
        return Ok(shared.terminal().review(&record, viewer, student)?);
    }
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("Reviewing {wide_bar} {pos}/{len}")?);
    let review = parlour_catalog::review(&record, reviewer, &Stop::default(), &mut |turn, total| {
        bar.set_length(total as u64);
        bar.inc(turn.is_some().into());
    });
    bar.finish_and_clear();
    let (review, mut out) = (review?, stdout().lock());
    if let Some(page) = student.and_then(|student| student.page(&record, &review)) {
        let kept =
            Store::open_default().and_then(|mut store| store.write_notebook(&Holder::owner(), &[page]));
        kept.unwrap_or_else(|error| eprintln!("warning: this review is not in your notebook: {error}"));
    }
    if shared.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&review)?)?);
    }
    write_turns(&mut out, &review)?;
    writeln!(out, "\n{}\n{}", review.basis, review.summary)?;
    if let Some(turn) = review.turning_point.map(|index| &review.turns[index]) {
        write_turning_point(&mut out, &record, &review, turn)?;
    }
    writeln!(out)?;
    review.seats.iter().try_for_each(|seat| writeln!(out, "{}: {}", seat.name, seat.words))?;
    write_lessons(&mut out, &review)
}

fn write_turns(out: &mut impl Write, review: &Review) -> Result<()> {
    let has_luck = review.turns.iter().any(|turn| turn.luck.is_some());
    let luck_column = |text: &str| if has_luck { format!("{text:>4}  ") } else { String::new() };
    writeln!(out, "Turn  Seat  {:<27}  {}Mark        Played", "Seat 1's chances", luck_column("Luck"))?;
    for turn in &review.turns {
        let Turn { number, seat, chances, .. } = turn;
        let bar = "#".repeat((chances[0] / 100.0 * BAR_WIDTH as f64).round() as usize);
        let luck =
            luck_column(&turn.luck.map(|luck| format!("{:+}", luck.round() as i32)).unwrap_or_default());
        let unmarked = if turn.opening { "opening" } else { "" };
        let mark = turn.mark.map_or_else(|| unmarked.to_owned(), |mark| mark.to_string());
        let (percent, played) = (whole_percent(chances[0]), turn.actions.join(" "));
        writeln!(
            out,
            "{number:>4}  {:>4}  {percent:>3}% |{bar:<BAR_WIDTH$}|  {luck}{mark:<10}  {played}",
            seat.number()
        )?;
        if turn.mark.is_some_and(Mark::is_fault) || turn.luck.is_some_and(|luck| luck.abs() >= GREAT_LUCK) {
            writeln!(out, "{:12}{}", "", turn.words)?;
        }
    }
    Ok(())
}

fn write_turning_point(out: &mut impl Write, record: &Record, review: &Review, turn: &Turn) -> Result<()> {
    let players: Vec<_> = review.seats.iter().map(|seat| Participant::person(&seat.name)).collect();
    let view = parlour_catalog::position(record, turn.from, &[])?.view(Some(turn.seat));
    writeln!(out, "\n{}", parlour_tui::position_text(&record.game, view, &players).trim_end())?;
    writeln!(out, "\nPlayed: {}\n{}", turn.actions.join(" "), turn.words)?;
    if let Some(better) = &turn.better {
        writeln!(out, "Better: {}\n{}", better.actions.join(" "), better.reason)?;
    }
    Ok(())
}

fn write_lessons(out: &mut impl Write, review: &Review) -> Result<()> {
    for (lesson, number) in review.lessons.iter().zip(1..) {
        let (name, turn) = (&review.seats[lesson.seat.index()].name, &review.turns[lesson.turn]);
        writeln!(out, "\nLesson {number}, for {name}: {}\n{}", lesson.title, lesson.words)?;
        writeln!(out, "Played: {}", turn.actions.join(" "))?;
        turn.better.iter().try_for_each(|better| writeln!(out, "Better: {}", better.actions.join(" ")))?;
    }
    Ok(())
}
